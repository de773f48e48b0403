"""Listening on a port."""

import errno
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import uvicorn

from parley.campaign import Campaign
from parley.errors import ConflictError
from parley.web.app import create_app
from parley.web.site import LOOPBACK, Site


def run(
    path: Path | None,
    folder: Path,
    *,
    port: int,
    lan: bool,
    new_links: bool,
    ready: Callable[[str, str], None],
) -> None:
    """Serve until interrupted. With no `path`, the page offers to start a campaign in `folder`."""
    if path:
        Campaign.open(path).close()
    with _listening("0.0.0.0" if lan else LOOPBACK, port) as listener:
        site = Site(path, folder, listener.getsockname()[1], _lan_address() if lan else None)
        if new_links:
            site.revoke("gm", "player", "seat")
        # The access log would hold the tokens.
        config = uvicorn.Config(
            create_app(site),
            access_log=False,
            log_level="warning",
            proxy_headers=False,
            ws="websockets-sansio",
            # Pages send nothing on their sockets, and compression costs memory for each one.
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        ready(site.gm_url, site.player_url)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=512)
    except OSError as fault:
        busy = fault.errno == errno.EADDRINUSE
        why = "another program is using it" if busy else os.strerror(fault.errno or 0).lower()
        raise ConflictError(
            f"Cannot listen on port {port}: {why}.", "Choose another", "parley serve --port N"
        ) from None
    # Connections inherit this. Without it each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _lan_address() -> str:
    """This machine's address as a phone would reach it; home networks come first."""
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [a for a in found if not (ip_address(a).is_loopback or ip_address(a).is_link_local)]
    usable.sort(key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))
    return usable[0] if usable else LOOPBACK
