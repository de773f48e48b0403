"""Keeping one WebSocket up to date with a topic."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from parley.web.guard import token_of
from parley.web.watch import Event, Topic, Watch

PING_SECONDS = 5
# No event has an id: a player could count the gaps.
PING = Event("ping", "alive")


async def serve_socket(socket: WebSocket, topic: Topic) -> None:
    """Send the topic now and whenever it changes, until the page leaves or its token is revoked.

    Each message is JSON with `event` and `data`. A script cannot see the protocol's own pings,
    so a quiet socket is sent `ping` events.
    """
    watch: Watch = socket.app.state.watch
    await socket.accept()
    with watch.listening(topic, token_of(socket)) as inbox:
        sending = asyncio.create_task(_send_all(socket, inbox))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()


async def _send_all(socket: WebSocket, inbox: asyncio.Queue[Event | None]) -> None:
    with suppress(WebSocketDisconnect):
        while event := await _next_or_ping(inbox):
            await socket.send_json({"event": event.name, "data": event.data})
        await socket.close()


async def _next_or_ping(inbox: asyncio.Queue[Event | None]) -> Event | None:
    try:
        async with asyncio.timeout(PING_SECONDS):
            return await inbox.get()
    except TimeoutError:
        return PING
