"""Groups on the GM screen."""

from collections.abc import Iterator
from functools import cached_property

from parley.storage.conditions import containing
from parley.table.words import fold
from parley.web.screen import Area, Page, Tab
from parley.world.groups import Group, GroupCard, group_card


class FactionsArea(Area):
    name = "factions"
    pages = {"group": Page("cast/npc.html")}

    def tabs(self) -> Iterator[Tab]:
        if self.screen.view == "group":
            yield Tab("edit", "Edit", 90, "factions/edit.html")

    @cached_property
    def found(self) -> list[Group]:
        """Those that match the search."""
        return self.store.find(Group, key=containing(fold(self.screen.place.q)), order="key")

    def card(self, group: Group) -> GroupCard:
        return group_card(self.store, group)
