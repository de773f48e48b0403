"""The cast on the GM screen: the list, and each character's page."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from parley.views.characters import Card, card
from parley.views.standings import StandingCard, standing_card, standing_over_time
from parley.web.screen import Area, Page, Tab
from parley.world.characters import Character, cast_of

_CAST_SHOWN = 30


class _Newcomer(Struct):
    name: str = ""


class CastArea(Area):
    name = "cast"
    pages = {"character": Page("cast/character.html"), "new": Page("cast/new.html")}

    def tabs(self) -> Iterator[Tab]:
        heroes = self.screen.heroes
        if heroes and (
            any(h.plays_diplomacy for h in heroes) or not any(h.attributes for h in heroes)
        ):
            yield Tab("standing", "Standing", 60, "cast/standing.html")
        if self.screen.view == "character":
            yield Tab("edit", "Edit", 90, "cast/edit.html")

    @cached_property
    def found(self) -> tuple[list[Character], bool]:
        """Those who match the search, and whether there are more."""
        found = cast_of(self.store, self.screen.place.q, met=False, limit=_CAST_SHOWN + 1)
        return found[:_CAST_SHOWN], len(found) > _CAST_SHOWN

    @property
    def new_name(self) -> str:
        return self.screen.query(_Newcomer).name

    def card(self, character: Character) -> Card:
        return card(self.store, character, history=10)

    def standing(self, npc: Character, hero: Character) -> StandingCard:
        return standing_card(self.store, npc, hero)

    def over_time(self, npc: Character, hero: Character) -> list[tuple[int, str]]:
        return standing_over_time(self.store, npc, hero)
