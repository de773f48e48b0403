"""What the players see, what they have not been told, and what a control would give them."""

from functools import cached_property

from fastapi import APIRouter, Response

from parley.errors import NotFoundError
from parley.rulesets import RULEBOOK
from parley.rulesets.diplomacy.bargain.counter_offers import CounterOffer, offer_card
from parley.rulesets.diplomacy.bargain.talks import Offer
from parley.table.words import listed
from parley.web.api.wire import Body, as_json, decoded
from parley.web.pages.screen import Area
from parley.web.pages.stage import Stage, stage_of
from parley.web.serving.site import TheSite
from parley.world.cast.seen_npcs import seen_npcs
from parley.world.presence import InScene, check_on_display
from parley.world.secrecy.known import Known
from parley.world.secrecy.rolls import SeenRoll
from parley.world.secrecy.untold import Untold, untold
from parley.world.timeline import seen_scene_title

router = APIRouter(include_in_schema=False)

_AT_THE_SIDE, _MOST_UNTOLD = 4, 20
_MOST_SENTENCES = 6


@router.post("/gm/glimpse/{kind:path}")
def glimpse(site: TheSite, kind: str, body: Body) -> Response:
    """What an action would give the players. It is not played."""
    if (action := RULEBOOK.actions.get(kind)) is None:
        raise NotFoundError("There is no such action.")
    with site.opened() as campaign:
        told = campaign.preview(decoded(body, action))
    rest = len(told) - _MOST_SENTENCES
    words = [*told[:_MOST_SENTENCES], *([f"And {rest} more."] if rest > 0 else [])]
    return as_json({"words": words})


class TellingArea(Area):
    name = "telling"
    routers = (router,)
    at_the_side = _AT_THE_SIDE

    @cached_property
    def untold(self) -> tuple[list[Untold], bool]:
        """The last so many, and whether there are more."""
        most = _MOST_UNTOLD if self.screen.place.telling else _AT_THE_SIDE
        found = untold(self.store, RULEBOOK, most + 1)
        return found[-most:], len(found) > most

    def in_brief(self, each: Untold) -> str:
        """A counter-offer's text is the refusal that "tell all" gives, but here the GM chooses."""
        first = each.ways[0].action
        offer = isinstance(first, CounterOffer) and self.store.first(Offer, id=first.number)
        if not offer:
            return each.text
        card = offer_card(self.store, offer)
        about = f" about {card.about}" if card.about else ""
        return f"{listed(card.npcs)}’s answer to {card.hero}{about}"

    @cached_property
    def _known(self) -> Known:
        return Known(self.store)

    @cached_property
    def present(self) -> tuple[str, ...]:
        return InScene().seen(self._known)

    @property
    def scene_title(self) -> str:
        return seen_scene_title(self.store, self.screen.settings.now.scene)

    @cached_property
    def last_check(self) -> tuple[SeenRoll, ...]:
        return check_on_display(self._known)

    @cached_property
    def stage(self) -> Stage:
        return stage_of(seen_npcs(self._known).values(), self.present, self.last_check)
