"""Routes that read the campaign, or concern the server itself."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from msgspec import Struct

from parley.campaign import Campaign
from parley.campaign.streaming import streamed
from parley.engine.entries import Entry
from parley.engine.requests import checked_request
from parley.views.characters import Card, Profile
from parley.views.journal import JournalFilter
from parley.views.players import PlayerView
from parley.views.recaps import recap_sections, recap_title
from parley.views.recaps.shapes import Recap, RecapChoice
from parley.views.status import Status
from parley.web.openapi import shapes
from parley.web.site import TheSite
from parley.web.spooling import as_text, json_list, spooled
from parley.web.wire import as_json, encoded
from parley.world.groups import GroupCard

router = APIRouter(prefix="/api")
Count = Annotated[int | None, Query(ge=0, le=10**12)]


@router.get("/status", openapi_extra=shapes(Status))
def status(site: TheSite) -> Response:
    """Time, heroes, running clocks and open counter-offers."""
    with site.opened() as campaign:
        return as_json(campaign.status())


@router.get("/characters", openapi_extra=shapes(list[Profile]))
def characters(site: TheSite, search: str = "", met: bool = False, limit: Count = None) -> Response:
    """Heroes, then NPCs already met, then the rest."""
    with site.opened() as campaign:
        return as_json(campaign.characters(search, met=met, limit=limit))


@router.get("/character", openapi_extra=shapes(Card))
def character(site: TheSite, name: str, history: Count = 10) -> Response:
    """One character's card."""
    with site.opened() as campaign:
        return as_json(campaign.card(name, history))


@router.get("/groups", openapi_extra=shapes(list[GroupCard]))
def groups(site: TheSite) -> Response:
    """The saved groups."""
    with site.opened() as campaign:
        return as_json(campaign.groups())


@router.get("/log", openapi_extra=shapes(list[Entry]))
def log(
    site: TheSite,
    limit: Count = None,
    about: str | None = None,
    undone: bool = False,
    before: Count = None,
    search: str = "",
    kind: str = "",
    days: Count = None,
    first_scene: Count = None,
    last_scene: Count = None,
    last_night: bool = False,
) -> Response:
    """The journal, oldest first: the last `limit` of the entries that meet every condition."""
    wanted = JournalFilter(
        about=about,
        undone=undone,
        before=before,
        search=search,
        kind=kind,
        days=days,
        first_scene=first_scene,
        last_scene=last_scene,
        last_night=last_night,
    )
    write = as_text(lambda campaign: json_list(campaign.entries(wanted, limit)))
    return spooled(site, write, "application/json")


@router.get("/recap", openapi_extra=shapes(Recap))
def recap(
    site: TheSite,
    first: int = 1,
    last: int | None = None,
    players: bool = False,
    last_night: bool = False,
    dice: bool = False,
) -> Response:
    """The story so far and what is still open. Without `players`, it has the GM's secrets."""
    choice = checked_request(RecapChoice(first, last, players, last_night, dice))

    def parts(campaign: Campaign) -> Iterator[str]:
        yield f'{{"title":{encoded(campaign.read(recap_title))},"sections":'
        yield from json_list(streamed(campaign, lambda store: recap_sections(store, choice)))
        yield ',"is_cut_short":false}'

    return spooled(site, as_text(parts), "application/json")


class NextStep(Struct):
    """`chance` is that of a point turning a failure, or null."""

    label: str
    kind: str
    body: Any
    chance: Fraction | None


@router.get("/steps", openapi_extra=shapes(list[NextStep]))
def steps(site: TheSite) -> Response:
    """What follows from the latest check: post each `body` to /api/`kind`."""
    with site.opened() as campaign:
        offered = campaign.next_steps()
    return as_json([NextStep(s.label, s.action.kind, s.action, s.chance) for s in offered])


@router.get("/player", openapi_extra=shapes(PlayerView))
def player(site: TheSite) -> Response:
    """All that the players may know."""
    with site.opened() as campaign:
        return as_json(campaign.player_view())
