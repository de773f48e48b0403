"""Diplomacy on the GM screen."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from parley.engine.follow_ups import Step
from parley.rulesets.diplomacy.counter_offers import OfferCard, offer_card
from parley.rulesets.diplomacy.follow_ups import offer_steps
from parley.rulesets.diplomacy.rows import Offer
from parley.web.screen import Area, Page, Tab

_OFFERS_SHOWN = 2


class _Offers(Struct):
    offers: bool = False


class DiplomacyArea(Area):
    name = "diplomacy"
    pages = {"negotiate": Page("diplomacy/negotiate.html", checks=("opposed",))}
    panels = {"side": "diplomacy/side.html"}

    @cached_property
    def is_played(self) -> bool:
        """Whether the party plays Diplomacy; until it has stats, it might play anything."""
        heroes = self.screen.heroes
        return any(h.plays_diplomacy for h in heroes) or not any(h.attributes for h in heroes)

    def tabs(self) -> Iterator[Tab]:
        screen = self.screen
        if not (
            screen.heroes and self.is_played and all(m.plays_diplomacy for m in screen.members)
        ):
            return
        yield Tab("bargain", "Bargain", 10, "diplomacy/bargain.html", checks=("bargain",))
        if screen.view != "group":
            yield Tab("befriend", "Befriend", 20, "diplomacy/befriend.html", checks=("befriend",))
            yield Tab(
                "negotiate", "Negotiate", 30, link=screen.link("negotiate", id=screen.place.id)
            )
        yield Tab("advice", "Advice", 50, "diplomacy/advice.html")

    @cached_property
    def offers(self) -> list[OfferCard]:
        """The latest first."""
        limit = None if self.screen.query(_Offers).offers else _OFFERS_SHOWN
        return [offer_card(self.store, o) for o in self.store.find(Offer, order="-id", limit=limit)]

    @cached_property
    def open_offers(self) -> int:
        return self.store.count(Offer)

    def offer_steps(self, offer: OfferCard) -> list[Step]:
        return offer_steps(self.store.get(Offer, offer.id))
