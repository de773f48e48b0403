"""The door that every request and socket comes through: host, origin, token and size."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from parley.errors import ParleyError
from parley.table import limits
from parley.web.api.problems import Refusal, respond
from parley.web.serving.links import SeatToken, is_same
from parley.web.serving.network import is_from_outside, socket_sources
from parley.web.serving.site import Site

# Any route that is not named here takes the GM's token.
_PUBLIC = ("/", "/openapi.json", "/favicon.ico")
PLAYER_ROUTES = ("/player", "/api/player", "/api/player/people", "/api/player/socket")
_UPLOAD_BYTES = {
    # Its route refuses the byte too many, and names the file.
    "/api/portrait": limits.PICTURE_BYTES + 1,
    "/api/import": limits.IMPORT_BYTES,
    "/api/shelf/upload": 500_000_000,
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self';"
    " font-src 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_HEADERS = {
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cache-control": b"no-store",
}


def token_of(request: HTTPConnection) -> str:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    return bearer if scheme.lower() == "bearer" else request.query_params.get("token", "")


class WaitingError(Refusal):
    """The token is not the open campaign's. It may be another's, so its page tries again."""

    is_passing = True

    def __init__(self) -> None:
        super().__init__(
            "unauthorized",
            "Waiting for the GM to open this link's campaign.",
            "If the game is on, ask the GM for a new link",
        )


def role_of(site: Site, token: str) -> str | None:
    """By the tokens as they were last read."""
    return None if site.is_closed else site.tokens.role_of(token)


def seat_of(connection: HTTPConnection) -> int:
    """The id of the hero whose seat this is. Only a seat's token gets as far as a seat's route."""
    hero: int = connection.scope["parley.seat"]
    return hero


def is_seat_route(path: str) -> bool:
    return path in ("/seat", "/api/seat") or path.startswith("/api/seat/")


def _is_for_the_table(path: str) -> bool:
    return path in PLAYER_ROUTES or path.startswith("/api/portrait/")


def is_for_players(path: str) -> bool:
    return _is_for_the_table(path) or is_seat_route(path)


def discreet(fault: ParleyError) -> Refusal:
    """An error as a player may read it. Any but a refusal may quote the campaign."""
    if isinstance(fault, Refusal):
        return fault
    return Refusal(fault.code, "The table is not ready.", "Ask the GM")


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        doors = {"http": self._admit_request, "websocket": self._admit_socket}
        await doors.get(scope["type"], self._app)(scope, receive, send)

    async def _admit_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Browsers let any site open a socket to any host, so the origin matters most here."""
        try:
            await self._check(HTTPConnection(scope))
        except Refusal:
            return await WebSocketClose()(scope, receive, send)
        if not scope["path"].endswith("/socket"):
            return await WebSocketClose()(scope, receive, send)
        scope["parley.admitted"] = True
        return await self._app(scope, receive, self._while_admitted(scope, send))

    def _while_admitted(self, scope: Scope, send: Send) -> Send:
        """A socket is ended before the first message that it may no longer have."""
        ended = False

        async def send_if_admitted(message: Message) -> None:
            nonlocal ended
            if not ended and message["type"] == "websocket.send":
                try:
                    await self._check(HTTPConnection(scope))
                except Refusal:
                    ended = True
                    await send({"type": "websocket.close"})
            if not ended:
                await send(message)

        return send_if_admitted

    async def _admit_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, received = Request(scope), 0
        policy = " ".join([_POLICY, *socket_sources(request, self._site.network)])
        headers = _HEADERS | {b"content-security-policy": policy.encode()}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = {name for name, _ in message["headers"]}
                usual = [pair for pair in headers.items() if pair[0] not in own]
                message["headers"] = [*message["headers"], *usual]
            await send(message)

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            _check_size(scope["path"], received)
            return message

        try:
            await self._check(request)
            _check_size(scope["path"], int(request.headers.get("content-length", 0)))
        except Refusal as refusal:
            return await respond(request, refusal)(scope, receive, send_with_headers)
        return await self._app(scope, receive_counted, send_with_headers)

    async def _check(self, request: HTTPConnection) -> None:
        path = request.scope["path"]
        reads = request.scope.get("method", "GET") in ("GET", "HEAD")
        is_for_anyone = reads and (path in _PUBLIC or path.startswith("/static/"))
        if is_from_outside(request, self._site.network) and not (
            is_for_players(path) or (is_for_anyone and path != "/openapi.json")
        ):
            raise Refusal("forbidden", "Only the players' pages answer at this address.")
        is_shelf_route = path == "/shelf" or path.startswith("/api/shelf/")
        try:
            if is_shelf_route and is_same(token_of(request), self._site.shelf.token):
                return
            if not is_for_anyone:
                await self._check_token(request, path, reads)
        except ParleyError as fault:
            # If the links cannot be read, nobody is let in, and only the GM is told why.
            is_gm = role_of(self._site, token_of(request)) == "gm"
            if is_gm and not isinstance(fault, Refusal):
                raise Refusal(fault.code, fault.message, fault.fix) from None
            raise discreet(fault) from None

    async def _check_token(self, request: HTTPConnection, path: str, reads: bool) -> None:
        role = await self._role_of(request)
        if is_seat_route(path):
            if role != "seat":
                raise Refusal("forbidden", "That is for a hero's own seat.", "Use that hero's link")
        elif role != "gm" and not (reads and _is_for_the_table(path)):
            raise Refusal("forbidden", "That is for the GM.")

    async def _role_of(self, request: HTTPConnection) -> str:
        # The watcher reads the tokens once for all the sockets that are open.
        is_open = "parley.admitted" in request.scope
        token, tokens = (
            token_of(request),
            self._site.tokens if is_open else self._site.read_tokens(),
        )
        role = None if self._site.is_closed else tokens.role_of(token)
        if not token:
            raise Refusal("unauthorized", "This address has no token.", "Use the whole link")
        if any(is_same(token, old) for old in tokens.revoked):
            raise Refusal("unauthorized", "This link was revoked.", "Ask the GM for the new one")
        if role is None:
            raise WaitingError
        seat = tokens.seat_with(token)
        if seat and not await self._take_seat(request, seat):
            raise Refusal("unauthorized", "This seat has no hero now.", "Ask the GM")
        return role

    async def _take_seat(self, request: HTTPConnection, seat: SeatToken) -> bool:
        request.scope["parley.seat"] = seat.hero
        return await run_in_threadpool(self._site.has_hero_of, seat)


def _check_size(path: str, size: int) -> None:
    most = _UPLOAD_BYTES.get(path, limits.REQUEST_BYTES)
    if size > most:
        raise Refusal(
            "too_large", f"That request is past the limit of {most // 10**6} MB.", "Send less"
        )
