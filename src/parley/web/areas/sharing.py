"""The page on which the GM lets the players in, and the routes behind it."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from starlette.background import BackgroundTask

from parley.engine.requests import Request as PlainRequest
from parley.errors import BadInputError
from parley.web.openapi import shapes
from parley.web.screen import Area, Page
from parley.web.site import SeatLink, TheSite
from parley.web.wire import Body, as_json, decoded

router = APIRouter(prefix="/api")


class Links(Struct):
    """`seats` has each hero's own address, by name."""

    gm_url: str
    player_url: str
    seats: dict[str, str]


class Revoke(PlainRequest, frozen=True):
    """The `seat` role takes the `hero` whose it is."""

    role: Literal["gm", "player", "seat"]
    hero: str | None = None


class NewCampaign(PlainRequest, frozen=True):
    title: str = "Campaign"
    demo: bool = False
    preset: str = "book"


@router.get("/links", openapi_extra=shapes(Links))
def links(site: TheSite) -> Response:
    """The GM's address, the players' and each seat's."""
    seats = []
    if site.path:
        with site.opened() as campaign:
            seats = campaign.read(site.seat_links)
    return as_json(Links(site.gm_url, site.player_url, {s.hero.name: s.url for s in seats}))


@router.post("/links/revoke", openapi_extra=shapes(Links, Revoke))
def revoke(request: Request, site: TheSite, body: Body) -> Response:
    """Give one address a new token, and end the streams that use the old one."""
    asked = decoded(body, Revoke)
    if (asked.role == "seat") != (asked.hero is not None):
        raise BadInputError("A seat is revoked by its hero's name, and no other address takes one.")
    if asked.hero is None:
        site.revoke(asked.role)
    else:
        site.revoke_seat(asked.hero)
    response = links(site)
    response.background = BackgroundTask(request.app.state.watch.tell)
    return response


@router.post("/campaign", openapi_extra=shapes(body=NewCampaign))
def start_campaign(site: TheSite, body: Body) -> Response:
    """Start a campaign, or the demo, on a server that has none."""
    asked = decoded(body, NewCampaign)
    file = site.start(asked.title, asked.demo, asked.preset).name
    return as_json({"summary": f"Started {file}.", "file": file})


class SharingArea(Area):
    name = "sharing"
    pages = {"players": Page("gm/players.html", "Players", order=70)}
    routers = (router,)

    @property
    def seats(self) -> list[SeatLink]:
        return self.screen.site.seat_links(self.store)
