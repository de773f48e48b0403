"""The routes that keep a page or a program up to date: WebSockets, and server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from sse_starlette import EventSourceResponse, ServerSentEvent

from parley.campaign import Campaign
from parley.web.guard import token_of
from parley.web.player_page import player_page_content
from parley.web.watch import STAMP, UNREADABLE, Event, Topic, Watch, revision_of

router = APIRouter(prefix="/api")
_PING_SECONDS = 5
# No event has an id: a player could count the gaps.
_PING = Event("ping", "alive")


def _player_view(campaign: Campaign) -> str:
    return player_page_content(campaign.player_view())


REVISION = Topic("revision", revision_of)
PLAYER_VIEW = Topic("view", _player_view)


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
        async with asyncio.timeout(_PING_SECONDS):
            return await inbox.get()
    except TimeoutError:
        return _PING


@router.websocket("/socket")
async def gm_socket(socket: WebSocket) -> None:
    await serve_socket(socket, STAMP)


@router.websocket("/player/socket")
async def player_socket(socket: WebSocket) -> None:
    await serve_socket(socket, PLAYER_VIEW)


def _event_stream(request: Request, topic: Topic) -> Response:
    watch: Watch = request.app.state.watch

    async def events() -> AsyncIterator[ServerSentEvent]:
        with watch.listening(topic, token_of(request)) as inbox:
            while event := await inbox.get():
                if event != UNREADABLE:
                    yield ServerSentEvent(json.dumps(event.data), event=event.name, retry=1000)

    ping = ServerSentEvent(_PING.data, event=_PING.name)
    return EventSourceResponse(events(), ping=_PING_SECONDS, ping_message_factory=lambda: ping)


@router.get("/events", response_class=EventSourceResponse)
async def gm_events(request: Request) -> Response:
    """A `revision` event now, and after each change."""
    return _event_stream(request, REVISION)


@router.get("/player/events", response_class=EventSourceResponse)
async def player_events(request: Request) -> Response:
    """A `view` event, HTML in a JSON string, now and whenever the players' view changes."""
    return _event_stream(request, PLAYER_VIEW)
