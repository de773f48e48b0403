"""A real `parley serve`, for the tests, the benchmarks and the screenshot."""

import json
import os
import re
import ssl
import subprocess
import sys
import uuid
from urllib.parse import parse_qs, urlsplit

import httpx

PARLEY = [sys.executable, "-m", "parley"]


class Server:
    """Serves the campaign in `folder`, on a free loopback port, and keeps its tokens there."""

    # The tests have a quicker way.
    start = staticmethod(subprocess.Popen)

    def __init__(self, folder, *flags, port=0, command=PARLEY):
        env = os.environ | {"PARLEY_STATE": str(folder / "state"), "PARLEY_CAMPAIGN": ""}
        serve = [*command, "serve", "--port", str(port), "--no-browser", "--json", *flags]
        self.process = self.start(serve, cwd=folder, env=env, stdout=subprocess.PIPE)
        urls = json.loads(self.process.stdout.readline())
        self.gm_url, self.player_url = urls["gm_url"], urls["player_url"]
        self.proxy_port = urls.get("proxy_port")
        self.port = urlsplit(self.gm_url).port
        self.address = f"http://127.0.0.1:{self.port}"
        self.gm, self.player, self.stranger = map(self.client, (self.gm_url, self.player_url, ""))

    def client(self, url):
        return client_at(self.address, url)

    def post(self, kind, /, key=None, **body):
        headers = {"Idempotency-Key": key or uuid.uuid4().hex}
        return self.gm.post(f"/api/{kind}", json=body, headers=headers)

    def play(self, kind, /, **body):
        response = self.post(kind, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def stop(self):
        self.process.terminate()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def client_at(address, url=""):
    """It sends the token that `url` has."""
    return httpx.Client(
        base_url=address,
        headers={"Authorization": f"Bearer {token_of(url)}"} if url else {},
        trust_env=False,
        timeout=60,
        # It trusts no certificate: there are none on loopback, and loading the usual ones is slow.
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        # Well before the server drops an idle connection, which a request might otherwise cross.
        limits=httpx.Limits(keepalive_expiry=1),
    )


def static_of(client):
    """The address under which this server has its scripts and styles."""
    return re.search(r"/static/\w+", client.get("/").text)[0]


def fonts_of(client):
    """Fetch each font that the styles name."""
    static = static_of(client)
    names = re.findall(r"url\((fonts/[^)]+)\)", client.get(f"{static}/base.css").text)
    assert names, "The styles name no font."
    return [client.get(f"{static}/{name}").raise_for_status().content for name in names]


def token_of(url):
    return parse_qs(urlsplit(url).query)["token"][0]
