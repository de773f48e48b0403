"""Which way a request came, and whether Parley answers there."""

import re

from starlette.requests import HTTPConnection

from parley.web.network import Network
from parley.web.problems import Refusal

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "x-original-host", "via", "cf-")


def is_from_outside(connection: HTTPConnection, network: Network) -> bool:
    """Whether it came by the public address. Raises `Refusal` for a way that is not open.

    A proxy's headers are never believed. They only show that there is one, which narrows what
    answers, so forging them gains nothing.
    """
    host, origin = connection.headers.get("host", "").lower(), connection.headers.get("origin")
    address, port = connection.scope["server"]
    public = (network.public_url or "").removeprefix("https://")
    is_own_name = network.answers_to(_name_in(host))
    is_public_name = bool(public) and (
        host == public or (_name_in(host) == _name_in(public) and not is_own_name)
    )
    if not network.listens_on(address):
        raise Refusal("forbidden", "Parley is not shared with this network.", "Ask the GM")
    if not (is_own_name or is_public_name):
        raise Refusal(
            "forbidden", "Parley does not answer to that name.", "Use the address it printed"
        )
    allowed = (network.public_url, None if is_public_name else f"http://{host}")
    if origin is not None and origin.lower() not in allowed:
        raise Refusal("forbidden", "Requests from other sites are refused.")
    is_proxied = port != network.port or any(
        name.startswith(_PROXY_HEADERS) for name in connection.headers
    )
    if not public:
        if is_proxied:
            raise Refusal(
                "forbidden",
                "That came through a proxy, and Parley has no public address.",
                "The GM can give it one on the Players page",
            )
        return False
    # Left to itself, nginx adds no header and gives Parley's own name, but it speaks HTTP/1.0.
    is_old = connection.scope.get("http_version") == "1.0"
    return is_public_name or is_proxied or is_old or origin == network.public_url


def socket_sources(connection: HTTPConnection, network: Network) -> list[str]:
    """For the content policy: not every Safari counts a socket to the page's host as 'self'."""
    host = connection.headers.get("host", "")
    own = [f"ws://{host}"] if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", host) else []
    return own + ([network.public_url.replace("https", "wss", 1)] if network.public_url else [])


def _name_in(host: str) -> str:
    return re.sub(r":\d*$", "", host).strip("[]")
