"""Server-sent events: telling open pages of a change, whoever made it."""

import asyncio
import json
import threading
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from parley.campaign import Campaign, journal
from parley.errors import ParleyError
from parley.web.guard import role_of, token_of
from parley.web.rendering import render
from parley.web.site import Site

router = APIRouter(prefix="/api")
_POLL_SECONDS = 0.25
_PING_SECONDS = 5
_BACKLOG = 200
# No event has an id: a player could count the gaps.
_PING = ServerSentEvent("alive", event="ping")
Inbox = asyncio.Queue[bytes | None]


class Watch:
    """The GM's pages get each new revision; the players' get their view, only when it differs."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._lock = threading.Lock()
        self._revision = ""
        self._seen: dict[str, bytes] = {}
        self._told: dict[str, bytes] = {}
        self._news: deque[tuple[str, bytes]] = deque()
        self._inboxes: dict[Inbox, tuple[str, str]] = {}
        self._polling: asyncio.Task[None] | None = None

    def look(self, book: Campaign) -> None:
        """Note any change, for `tell`. This blocks, so it runs in a thread."""
        if not self._inboxes:
            return
        # A fault here must not turn an action that was saved into an error.
        with self._lock, suppress(ParleyError):
            if (revision := book.read(journal.revision)) == self._revision:
                return
            view = render("player_view.html", view=book.player_view())
            self._revision = revision
            for topic, data in (("revision", revision), ("view", view)):
                event = ServerSentEvent(json.dumps(data), event=topic, retry=1000).encode()
                if event != self._seen.get(topic):
                    self._seen[topic] = event
                    self._news.append((topic, event))

    async def tell(self) -> None:
        """Pass on the news. A stream ends if its token is revoked, or it has stopped reading."""
        for inbox, (_, token) in list(self._inboxes.items()):
            if not role_of(self._site, token) or inbox.qsize() > _BACKLOG:
                del self._inboxes[inbox]
                inbox.put_nowait(None)
        while self._news:
            topic, event = self._news.popleft()
            self._told[topic] = event
            for inbox, (wanted, _) in self._inboxes.items():
                if wanted == topic:
                    inbox.put_nowait(event)

    async def stream(self, topic: str, token: str) -> AsyncIterator[bytes]:
        inbox: Inbox = asyncio.Queue()
        try:
            # Catch up before listening, so that no earlier state is sent: it may be hidden by now.
            self._inboxes[inbox] = "", token
            await self._catch_up()
            if inbox in self._inboxes:
                self._inboxes[inbox] = topic, token
                inbox.put_nowait(self._told.get(topic, _PING.encode()))
            if not self._polling or self._polling.done():
                self._polling = asyncio.create_task(self._poll())
            while event := await inbox.get():
                yield event
        finally:
            self._inboxes.pop(inbox, None)

    async def _poll(self) -> None:
        """The command line and other programs write to the file without a word to the server."""
        while self._inboxes:
            await asyncio.sleep(_POLL_SECONDS)
            await self._catch_up()

    async def _catch_up(self) -> None:
        def look() -> None:
            with suppress(ParleyError), self._site.opened() as book:
                self.look(book)

        await run_in_threadpool(look)
        await self.tell()


def _events(request: Request, topic: str) -> Response:
    stream = request.app.state.watch.stream(topic, token_of(request))
    return EventSourceResponse(stream, ping=_PING_SECONDS, ping_message_factory=lambda: _PING)


@router.get("/events", response_class=EventSourceResponse)
async def gm_events(request: Request) -> Response:
    """A `revision` event now, and after each change."""
    return _events(request, "revision")


@router.get("/player/events", response_class=EventSourceResponse)
async def player_events(request: Request) -> Response:
    """A `view` event, HTML in a JSON string, now and whenever the players' view changes."""
    return _events(request, "view")
