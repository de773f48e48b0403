"""The local network, and a public address behind a real proxy. All of it is on loopback."""

import json
import os
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from parley.campaign import Edit
from parley.errors import BadInputError
from parley.web.serving.network import Candidate, public_origin, unlikeliness
from scripts.serving import Server, token_of
from tests.helpers import patience
from tests.helpers.pictures import picture

PUBLIC = "https://table.example"
# Other loopback addresses stand in for this computer's adapters.
WITH_TWO_ADAPTERS = [
    sys.executable,
    "-c",
    "from parley.web.serving import network; from parley.cli import main;"
    "network.candidates = lambda: [network.Candidate('127.0.0.2', 'Wi-Fi'),"
    " network.Candidate('127.0.0.3', 'VirtualBox Host-Only')]; main()",
]
CADDYFILE = """{
    admin off
    skip_install_trust
    auto_https disable_redirects
    servers {
        protocols h1 h2
    }
}
https://table.localhost:%d {
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:%d {
        %s
    }
}
"""


def is_listening(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def has_its_certificate(port):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
        tls.wrap_socket(plain, server_hostname="table.localhost").close()
        return True
    return False


@contextmanager
def caddy(folder, upstream, setting):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "Caddyfile").write_text(CADDYFILE % (port, upstream(port), setting))
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    command = ["caddy", "run", "--config", "Caddyfile"]
    with subprocess.Popen(
        command, cwd=folder, env={"PATH": os.environ["PATH"]} | homes, stderr=subprocess.PIPE
    ) as proxy:
        try:
            assert any(b"certificate obtained" in line for line in proxy.stderr)
            patience.wait_until(lambda: has_its_certificate(port), "Caddy does not answer.")
            yield
        finally:
            proxy.kill()


# As nginx does when it is told nothing but where to pass requests: no mark, and no WebSockets.
BARE = """header_up Host {upstream_hostport}
        header_up -X-Forwarded-*
        header_up -Via
        header_up -Upgrade
        header_up -Connection"""


@pytest.mark.parametrize("setting", ["", BARE], ids=["usual", "bare"])
def test_players_play_through_a_proxy_with_tls(server, tmp_path, visit, setting):
    gm = visit(f"{server.gm_url}&view=players")

    def go_online(port):
        gm.unfold("Play online")
        offered = int(gm("#online code").inner_text().rpartition(":")[2])
        gm.fill({"Public address": f"https://table.localhost:{port}/"})
        gm.press("Use this address")
        return server.port if setting else offered

    with caddy(tmp_path, go_online, setting):
        links = server.gm.get("/api/links").json()
        public = links["player_url"].partition("/player")[0]
        gm.shows("#player-address", "https://table.localhost")
        player = visit(links["player_url"], ignore_https_errors=True)
        phone = visit(links["seats"]["Mira"], ignore_https_errors=True)
        server.play("reveal/npc", npc="Voss")
        player.shows("#view", "Captain Voss")
        phone.shows("body", "Captain Voss")
        server.play("call", kind="bargain", body={"hero": "Mira", "npc": "Voss"}, say="Your move")
        phone.shows("#seat", "Your move")
        expect(phone("#stale")).to_be_hidden()
        status = "([path, options]) => fetch(path, options).then(answer => answer.status)"
        proposal = {"method": "POST", "body": json.dumps({"npc": "Voss", "text": "I cook"})}
        proposal["headers"] = {"Idempotency-Key": "one"}
        path = f"/api/seat/propose?token={token_of(links['seats']['Mira'])}"
        assert phone.page.evaluate(status, [path, proposal]) == 200
        token = token_of(server.gm_url)
        for verb, path in [("GET", "/api/log"), ("GET", "/shelf"), ("POST", "/api/scene")]:
            assert phone.page.evaluate(status, [f"{path}?token={token}", {"method": verb}]) == 403
        phone.page.goto(f"{public}/gm?token={token}")
        phone.shows("body", "Only the players' pages answer")
        gm.press("Go offline")
        server.play("reveal/npc", npc="Ilse")
        player.shows("#stale", "out of date")
        player.lacks("#view", "Ilse")


def test_only_the_players_routes_answer_however_the_proxy_shows_itself(book, tmp_path):
    with Server(tmp_path, "--public-url", PUBLIC) as server:
        assert server.player_url.startswith(f"{PUBLIC}/player?")
        routes = server.gm.get("/openapi.json").json()["paths"]
        closed = [
            (verb, path)
            for path, verbs in routes.items()
            for verb in verbs
            if not path.startswith(("/api/player", "/api/seat", "/api/portrait/"))
        ]
        book.play(Edit("Voss", portrait=picture()))
        unknown = f"/api/portrait/{book.card('Voss').portrait}"
        assert server.gm.get(unknown).status_code == 200
        assert server.gm.get(unknown, headers={"Host": "table.example"}).status_code == 404
        for verb, path in [*closed, ("get", "/gm"), ("post", "/api/shelf/quit")]:
            answer = server.gm.request(verb, path, headers={"Host": "table.example"})
            assert answer.status_code == 403, path
        for sign in [
            {"Host": "TABLE.example:443"},
            {"X-Forwarded-For": "127.0.0.1"},
            {"X-Forwarded-Host": "localhost"},
            {"Forwarded": "for=127.0.0.1"},
            {"Origin": PUBLIC},
            {"Sec-Fetch-Site": "none", "Connection": "close"},
        ]:
            assert server.gm.get("/api/status", headers=sign).status_code == 403
            assert server.player.get("/api/player", headers=sign).status_code == 200
        for stranger in ({"Host": "other.example"}, {"Origin": "https://other.example"}):
            assert server.player.get("/api/player", headers=stranger).status_code == 403

        with socket.create_connection(("127.0.0.1", server.port)) as bare:
            path = f"/api/status?token={token_of(server.gm_url)}"
            bare.sendall(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n".encode())
            assert b" 403 " in bare.recv(100)

        side = f"127.0.0.1:{server.proxy_port}"
        assert server.gm.get(f"http://{side}/api/status").status_code == 403
        assert server.player.get(f"http://{side}/api/player").status_code == 200
        with pytest.raises(InvalidStatus):
            connect(
                f"ws://{side}/api/socket?token={token_of(server.gm_url)}",
                proxy=None,
                open_timeout=patience.SECONDS,
            )
        assert server.gm.get("/api/status").status_code == 200

        server.play("sharing/online", url="")
        assert not is_listening("127.0.0.1", server.proxy_port)
        assert server.gm.get("/api/status", headers={"Via": "1.1 a"}).status_code == 403


def test_sharing_is_a_switch_with_a_choice_of_addresses(book, tmp_path, visit):
    with Server(tmp_path, command=WITH_TWO_ADAPTERS) as server:
        gm = visit(f"{server.gm_url}&view=players")
        assert not is_listening("127.0.0.2", server.port)
        gm.fill({"Share with phones": True})
        gm.shows("#player-address", "127.0.0.2")
        phone = visit(gm("#player-address").inner_text())
        server.play("reveal/npc", npc="Voss")
        phone.shows("#view", "Captain Voss")

        expect(gm("#tablet svg")).to_be_hidden()
        gm.unfold("on a tablet")
        assert "Voss" in server.stranger.get(gm("#tablet code").inner_text()).text
        assert gm.serious_faults() == []

        gm.press("127.0.0.3 (VirtualBox Host-Only, probably not the Wi-Fi)")
        gm.shows("#player-address", "127.0.0.3")
        phone.shows("#stale", "Connection lost")
        assert [is_listening(f"127.0.0.{n}", server.port) for n in (2, 3)] == [False, True]
        gm.field("Share with phones").uncheck()
        gm.shows("#player-address", "127.0.0.1")
        assert not is_listening("127.0.0.3", server.port)
        assert server.post("sharing/network", address="127.0.0.9").status_code == 409


def test_after_a_restart_one_click_resumes_sharing_and_phones_carry_on(book, tmp_path, visit):
    with Server(tmp_path, command=WITH_TWO_ADAPTERS) as first:
        first.play("sharing/network", address="127.0.0.3")
        phone = visit(first.gm.get("/api/links").json()["seats"]["Mira"])
        first.play("sharing/online", url=PUBLIC)
    phone.shows("#stale", "Waiting for the GM")
    with Server(tmp_path, port=first.port, command=WITH_TWO_ADAPTERS) as server:
        assert not is_listening("127.0.0.3", server.port)
        assert not is_listening("127.0.0.1", server.proxy_port)
        gm = visit(server.gm_url)
        gm.shows("#resume", f"shared with this network and at {PUBLIC}.")
        gm.press("Resume sharing")
        expect(gm("#resume")).to_have_count(0)
        server.play("reveal/npc", npc="Voss")
        phone.shows("#view", "Captain Voss")
        expect(phone("#stale")).to_be_hidden()
        assert server.player.get(f"http://127.0.0.1:{server.proxy_port}/api/player").is_success
    with Server(tmp_path, command=WITH_TWO_ADAPTERS) as server:
        server.play("sharing/resume", on=False)
        page = server.gm.get("/gm?view=players").text
        assert "Resume sharing" not in page and f'value="{PUBLIC}"' in page
        assert not is_listening("127.0.0.3", server.port)


def test_the_theme_can_be_switched_where_storage_is_blocked(server, visit):
    player = visit("about:blank", theme="dark")
    player.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })"
    )
    player.page.goto(server.player_url)
    expect(player("html")).to_have_attribute("data-theme", "dark")
    player("[data-theme-switch]").first.dispatch_event("click")
    expect(player("html")).to_have_attribute("data-theme", "light")


def test_the_switch_also_shuts_out_a_network_that_the_flag_let_in(book, tmp_path):
    with Server(tmp_path, "--lan", command=WITH_TWO_ADAPTERS) as server:
        address = server.player_url.replace("/player", "/api/player/socket").replace("http", "ws")
        with connect(address, proxy=None, open_timeout=patience.SECONDS) as phone:
            assert "Mira" in phone.recv()
            server.play("sharing/network", on=False)
            server.play("reveal/npc", npc="Voss")
            assert "Voss" not in "".join(phone)
        assert (
            server.player.get(server.player_url, headers={"Host": "localhost"}).status_code == 403
        )


def test_the_wifi_comes_before_virtual_networks():
    wifi = Candidate("10.0.0.7", "Intel(R) Wi-Fi 6 AX201")
    others = [Candidate("192.168.56.1", "Ethernet 2"), Candidate("192.168.9.2", "tun0")]
    assert min([*others, wifi], key=unlikeliness) == wifi


def test_a_public_address_is_read_as_people_type_it():
    for typed in ("table.example", " HTTPS://Table.Example:443/ "):
        assert public_origin(typed) == PUBLIC
    assert public_origin("https://tävling.example:8443") == "https://xn--tvling-bua.example:8443"
    for typed in ("http://a.example", f"{PUBLIC}/parley", f"{PUBLIC}:x", "https://a; b", "u@a"):
        with pytest.raises(BadInputError):
            public_origin(typed)
