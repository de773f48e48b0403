"""The first page: who stands where."""

from functools import cached_property

from msgspec import Struct

from parley.views.standings import StandingCard, standing_card
from parley.web.screen import Area, Page
from parley.world.characters import Character, cast_of

_GRID_SHOWN = 12


class _Extent(Struct):
    everything: bool = False


class OverviewArea(Area):
    name = "overview"
    pages = {"home": Page("overview/home.html", "Overview", order=10)}

    @cached_property
    def grid(self) -> tuple[list[tuple[Character, list[StandingCard]]], bool]:
        """A row for each NPC in play, and whether there are more."""
        heroes = self.screen.heroes
        most = None if self.screen.query(_Extent).everything else len(heroes) + _GRID_SHOWN + 1
        npcs = [each for each in cast_of(self.store, "", True, most) if not each.hero]
        shown = npcs if most is None else npcs[:_GRID_SHOWN]
        rows = [(npc, [standing_card(self.store, npc, hero) for hero in heroes]) for npc in shown]
        return rows, len(shown) < len(npcs)
