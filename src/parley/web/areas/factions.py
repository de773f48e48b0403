"""Groups, their ties and their deeds on the GM screen."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from parley.table import limits
from parley.table.words import fold, some_of
from parley.web.pages.pictures import FactionMap, faction_map
from parley.web.pages.screen import Area, Page, Tab
from parley.world.characters import Character, cast_of
from parley.world.factions.cards import DeedCard, Faction, deed_cards, factions
from parley.world.factions.deeds import deeds_of
from parley.world.factions.past_deeds import unsettled_deeds
from parley.world.groups import Bond, Group, GroupCard, group_card, groups_of, ties_of

# Past so many names, a form takes them as lines of text in place of ticks.
_MOST_TICKS = 40
_MEMBERS_SHOWN = 30


class _Extent(Struct):
    everything: bool = False


class Member(NamedTuple):
    """`shown` is whether the membership is; players must also know the NPC and the group."""

    npc: Character
    leads: bool
    shown: bool


class Tied(NamedTuple):
    id: int
    name: str
    bond: Bond
    shown: bool


class DeedOffer(NamedTuple):
    number: int
    text: str
    whom: str


class FactionsArea(Area):
    name = "factions"
    pages = {
        "group": Page("cast/talk.html"),
        "factions": Page("factions/page.html", "Factions", order=30),
        "deeds": Page("factions/deeds.html", under="factions"),
    }

    def tabs(self) -> Iterator[Tab]:
        if isinstance(group := self.screen.subject, Group):
            takes_no_check = not 0 < len(group.members) <= limits.CROWD
            yield Tab("faction", "Members", 45, "factions/faction.html", urgent=takes_no_check)
            yield Tab("edit", "Edit", 90, "factions/form.html")

    @cached_property
    def names(self) -> list[str]:
        return [group.name for group in self.store.each(Group, order="key")]

    def card(self, group: Group) -> GroupCard:
        return group_card(self.store, group)

    def groups_of(self, npc: Character) -> list[Group]:
        return groups_of(self.store, npc)

    def ticks(self, members: tuple[str, ...] = ()) -> list[str]:
        """The NPCs to offer as ticks, these members first; none if they would be too many."""
        most = _MOST_TICKS + len(self.screen.heroes) + 1
        in_play = cast_of(self.store, "", met=True, limit=most) + self.screen.masks
        names = list(dict.fromkeys([*members, *(each.name for each in in_play if not each.hero)]))
        if len(names) <= _MOST_TICKS:
            return names
        return list(members) if len(members) <= _MOST_TICKS else []

    def members(self, group: Group) -> tuple[list[Member], bool]:
        """Those to list, and whether there are more."""
        everything = self.screen.query(_Extent).everything
        ids = group.members if everything else group.members[:_MEMBERS_SHOWN]
        shown = set(group.shown_members)
        listed = [Member(self.store.get(Character, n), n == group.leader, n in shown) for n in ids]
        return listed, len(ids) < len(group.members)

    def ties(self, group: Group) -> list[Tied]:
        others = ((self.store.get(Group, t.other(group)), t) for t in ties_of(self.store, group))
        tied = (Tied(other.id, other.name, tie.bond, tie.shown) for other, tie in others)
        return sorted(tied, key=lambda each: (each.bond, fold(each.name)))

    def deeds(self, group: Group | None = None) -> list[DeedCard]:
        return deed_cards(self.store, deeds_of(self.store, group) if group else None)

    @cached_property
    def offers(self) -> list[DeedOffer]:
        """The past deeds that could count for the screen's subject or, with none, for anyone."""
        offers, subject = unsettled_deeds(self.store), self.screen.subject
        if subject:
            ids = set(subject.members) if isinstance(subject, Group) else {subject.id}
            offers = [each.only(ids) for each in offers]
        return [
            DeedOffer(each.deed.id, each.deed.text, some_of([c.name for c in each.everyone]))
            for each in offers
            if each.everyone
        ]

    @cached_property
    def all(self) -> list[Faction]:
        return factions(self.store)

    @cached_property
    def map(self) -> FactionMap:
        return faction_map(self.all, self.store.settings.house.relationship_ladder)
