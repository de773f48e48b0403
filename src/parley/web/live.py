"""Keeping pages and programs up to date: watching the file, and telling each socket of changes."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from fastapi import Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool

from parley.campaign import Campaign
from parley.errors import ParleyError
from parley.storage import journal
from parley.web.serving.guard import role_of, token_of
from parley.web.serving.site import Site

# The command line and other programs write to the file without a word to the server.
_GLANCE_SECONDS = 0.08
# Some disks keep a file's time only roughly, so it is opened this often whatever a glance shows.
_LOOK_SECONDS = 1
_BACKLOG = 200
_log = logging.getLogger(__name__)
PING_SECONDS = 5


class Event(NamedTuple):
    name: str
    data: str


UNREADABLE = Event("unreadable", "")


class Topic(NamedTuple):
    """One view of the campaign. It is drawn once for all who listen to an equal topic."""

    event: str
    draw: Callable[[Campaign], str]


def revision_of(campaign: Campaign) -> str:
    return campaign.read(journal.revision)


# This one is not drawn: it is `Site.stamp`, which marks a change.
STAMP = Topic("stamp", revision_of)


@dataclass(eq=False)
class _Listener:
    topic: Topic
    token: str
    inbox: asyncio.Queue[Event | None] = field(default_factory=asyncio.Queue)
    last_told: Event | None = None


class Watch:
    """No view is cached: a listener is sent only what was drawn after it began to listen."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._listeners: set[_Listener] = set()
        self._stamp = ""
        self._last_fault = ""
        self._looking = asyncio.Lock()
        self._joined = asyncio.Event()
        self._polling: asyncio.Task[None] | None = None

    @contextmanager
    def listening(self, topic: Topic, token: str) -> Iterator[asyncio.Queue[Event | None]]:
        """A queue of the topic's events, the present state first. None ends it."""
        listener = _Listener(topic, token)
        self._listeners.add(listener)
        self._joined.set()
        if not self._polling or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            yield listener.inbox
        finally:
            self._listeners.discard(listener)

    async def tell(self) -> None:
        """Look at the campaign now, and tell each listener whose view differs from its last."""
        async with self._looking:
            listeners = list(self._listeners)
            topics = {each.topic for each in listeners}
            owed = {each.topic for each in listeners if each.last_told in (None, UNREADABLE)}
            events = await run_in_threadpool(self._draw, topics, owed) if topics else {}
            for listener in listeners:
                self._deliver(listener, events.get(listener.topic))

    def _deliver(self, listener: _Listener, event: Event | None) -> None:
        revoked = not role_of(self._site, listener.token)
        if revoked or listener.inbox.qsize() > _BACKLOG:
            self._listeners.discard(listener)
            listener.inbox.put_nowait(None)
        elif event and event != listener.last_told:
            listener.last_told = event
            listener.inbox.put_nowait(event)

    async def _poll(self) -> None:
        while self._listeners:
            self._joined.clear()
            traces = await run_in_threadpool(self._site.traces)
            await self.tell()
            for _ in range(round(_LOOK_SECONDS / _GLANCE_SECONDS)):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._joined.wait(), _GLANCE_SECONDS)
                if self._joined.is_set() or traces != await run_in_threadpool(self._site.traces):
                    break

    def _draw(self, topics: set[Topic], owed: set[Topic]) -> dict[Topic, Event]:
        """Every topic if the campaign has changed, and otherwise those that are owed."""
        if self._site.path is None:
            return {}
        with self._surviving_faults(), self._site.opened() as campaign:
            stamp = self._site.stamp(revision_of(campaign))
            events = dict.fromkeys(owed if stamp == self._stamp else topics, UNREADABLE)
            self._stamp = stamp
            for topic in events:
                with self._surviving_faults():
                    data = stamp if topic is STAMP else topic.draw(campaign)
                    events[topic] = Event(topic.event, data)
            # Read after the drawing, so that nothing made after a revocation goes to its token.
            self._site.read_tokens()
            return events
        return dict.fromkeys(topics, UNREADABLE)

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        """A damaged file can raise anything, and may be mended by the next look."""
        try:
            yield
        except Exception as fault:
            if not isinstance(fault, ParleyError) and repr(fault) != self._last_fault:
                self._last_fault = repr(fault)
                _log.exception("The open pages could not be brought up to date.")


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


async def serve_once(request: Request, topic: Topic) -> Response:
    """What a socket would send first, for a page whose proxy lets no socket through."""
    watch: Watch = request.app.state.watch
    with watch.listening(topic, token_of(request)) as inbox:
        event = await _next_or_ping(inbox) or UNREADABLE
    return JSONResponse({"event": event.name, "data": event.data})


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
