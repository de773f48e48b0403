"""A server's life, from its first request to its last."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from parley.web.app import create_app
from parley.web.serving import network
from parley.web.serving.host import Host
from parley.web.serving.network import LOOPBACK, Network
from parley.web.serving.ports import configured, listening
from parley.web.serving.resuming import remember
from parley.web.serving.site import Site
from parley.web.shelf.folder import Shelf


def run(
    path: Path | None,
    folder: Path,
    *,
    port: int,
    lan: bool,
    new_links: bool,
    public_url: str,
    ready: Callable[[Site], None],
) -> None:
    """Serve until interrupted. With no `path`, the page offers to start a campaign in `folder`."""
    with listening("0.0.0.0" if lan else LOOPBACK, port) as listener:
        addresses = Network(listener.getsockname()[1], everywhere=lan)
        if lan:
            addresses.lan = next((each.address for each in network.candidates()), LOOPBACK)
        site = Site(path, Shelf(path.parent if path else folder), addresses)
        if new_links:
            site.revoke("gm", "player", "seats")
        serve(site, listener, ready, public_url)


def serve(
    site: Site, listener: socket.socket, ready: Callable[[Site], None], public_url: str = ""
) -> None:
    """Until interrupted, or the GM quits."""

    async def live() -> None:
        host = Host(site, create_app)
        if public_url:
            await host.publish(public_url)
        if site.network.lan:
            remember(site.shelf.folder, lan=site.network.lan)
        site.begin()
        await _MainServer(host, ready).serve([listener])

    # Each row that SQLite reads gives up the interpreter. While long odds are computed, a
    # player's request would wait the usual 5 ms to get it back, hundreds of times.
    sys.setswitchinterval(0.0002)
    with suppress(KeyboardInterrupt):
        asyncio.run(live())


class _MainServer(uvicorn.Server):
    def __init__(self, host: Host, ready: Callable[[Site], None]) -> None:
        super().__init__(configured(host))
        self._host, self._ready = host, ready

    async def main_loop(self) -> None:
        """It is ready only now that a signal would stop it in good order.

        Until the loop begins, some versions of uvicorn stop without calling `shutdown`.
        """
        self._ready(self._host.site)
        await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._host.quitting.is_set()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Done here, since uvicorn goes on to die of the signal that stopped it."""
        await asyncio.gather(super().shutdown(sockets), self._host.doors.close())
        self._host.site.close()
