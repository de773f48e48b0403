"""Where the GM is on the screen, and what every part of it reads.

Each property is fetched only if a template asks for it.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, TypeVar
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter
from msgspec import Struct

from parley.engine.entries import Entry, entry_of
from parley.engine.requests import malformed
from parley.errors import BadInputError
from parley.storage import journal
from parley.storage.rows import Settings
from parley.storage.store import Store
from parley.table import HouseRules
from parley.table.games import Game
from parley.views.journal import entries
from parley.views.outcomes import OutcomeCard, outcome_card
from parley.web.serving.site import Site
from parley.world.characters import Character, cast_of, game_of, masks_in, party_of, pools_in
from parley.world.groups import Group
from parley.world.timeline import scene_title

S = TypeVar("S", bound=Struct)
_CHOICES_SHOWN = 300
_RECENT_ENTRIES = 8
_PASSING = ("q", "seen", "check", "telling", "middle")
# The tab for each kind of check. One of a rule set from outside Parley is shown on Tonight.
_TABS = {
    "bargain": "bargain",
    "befriend": "befriend",
    "try": "clock",
    "opposed": "negotiate",
    "read": "read",
    "read/d6": "read",
    "offer": "offer",
}


@lru_cache(maxsize=2000)
def _field(key: str, value: str) -> str:
    """A page has dozens of links, with much the same fields."""
    return urlencode({key: value})


class Place(Struct, frozen=True):
    """All of it is in the address, so Back and reload work. `q` is the search.

    A check made since the entry `seen` takes the place of its form, as does the one in `check`.
    `telling` is set while the dialog that tells all is open, and `middle` leaves the sides out.
    """

    view: str = "home"
    id: int = 0
    hero: int = 0
    tab: str = ""
    q: str = ""
    seen: int = 0
    check: int = 0
    telling: bool = False
    middle: bool = False


class Page(Struct, frozen=True):
    """One with a `title` is in the bar at the top, at its `order`, and others are `under` one.

    The outcome card shows there after a check of one of the kinds in `checks`.
    """

    template: str
    title: str = ""
    order: int = 0
    under: str = ""
    checks: tuple[str, ...] = ()


class Tab(Struct, frozen=True):
    """A tab of an NPC's or a group's page. Those from an `order` of 50 on are under More.

    The page opens on the first tab that is `urgent`, or else on the first of all.
    """

    name: str
    title: str
    order: int
    template: str
    checks: tuple[str, ...] = ()
    urgent: bool = False

    @property
    def is_under_more(self) -> bool:
        return self.order >= 50


class Area:
    """What one rule set, or one part of the world, adds to the screen.

    Templates know it by its `name`.
    """

    name: ClassVar[str]
    pages: ClassVar[Mapping[str, Page]] = {}
    routers: ClassVar[Sequence[APIRouter]] = ()

    def __init__(self, screen: "Screen") -> None:
        self.screen, self.store = screen, screen.store

    def tabs(self) -> Iterator[Tab]:
        """Those that it offers for the screen's subject."""
        yield from ()


class Screen:
    def __init__(
        self, site: Site, store: Store, address: Mapping[str, str], areas: Sequence[type[Area]]
    ) -> None:
        self.site, self.store = site, store
        self.address: dict[str, object] = dict(address)
        self.place = self.query(Place)
        self.pages = {name: page for area in areas for name, page in area.pages.items()}
        if self.place.view not in self.pages:
            raise BadInputError("That address names no page of Parley's.")
        self.areas = {area.name: area(self) for area in areas}

    def query(self, shape: type[S]) -> S:
        """The fields of the address that `shape` names."""
        try:
            return msgspec.convert(self.address, shape, strict=False)
        except msgspec.ValidationError as fault:
            raise BadInputError(f"That address is malformed. {malformed(fault).message}") from None

    def link(self, view: str, **where: object) -> str:
        """The address of another view, with the same hero in the spotlight."""
        seen = self.latest.id if self.latest else 0
        query = {"view": view, "hero": self.place.hero, "seen": seen, **where}
        query["token"] = self.site.tokens.gm
        return "?" + "&".join(_field(key, str(value)) for key, value in query.items() if value)

    def portrait(self, face: Character) -> str:
        """Where its picture is, if it has one."""
        address = face.portrait_address
        return address and f"/api/portrait/{address}?{urlencode({'token': self.site.tokens.gm})}"

    def here(self, **changes: object) -> str:
        """This view with changes, and with its form in place of any outcome."""
        where = {k: v for k, v in self.address.items() if k not in _PASSING} | changes
        return self.link(str(where.pop("view", self.place.view)), **where)

    @property
    def own_address(self) -> str:
        return self.here(seen=self.place.seen, check=self.place.check)

    def link_to_check(self, card: OutcomeCard) -> str:
        """A check of several NPCs opens on the first."""
        if (tab := _TABS.get(card.kind)) is None:
            return self.link("home", check=card.entry.id)
        party = [hero.id for hero in self.heroes]
        hero = next((each for each in card.heroes if each in party), self.place.hero)
        npc = next((each for each in card.npcs if each not in party), None)
        if npc is None:
            return self.link("negotiate", hero=hero, check=card.entry.id)
        return self.link("character", id=npc, hero=hero, tab=tab, check=card.entry.id)

    @cached_property
    def view(self) -> str:
        """An address may outlive its subject."""
        gone = self.place.view in ("character", "group") and not self.subject
        return "home" if gone else self.place.view

    @property
    def page(self) -> Page:
        return self.pages[self.view]

    @property
    def top_bar(self) -> dict[str, str]:
        ordered = sorted(self.pages.items(), key=lambda item: item[1].order)
        return {view: page.title for view, page in ordered if page.title}

    @cached_property
    def revision(self) -> str:
        return journal.revision(self.store)

    @property
    def stamp(self) -> str:
        return self.site.stamp(self.revision)

    @cached_property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def house(self) -> HouseRules:
        return self.settings.house

    @cached_property
    def game(self) -> Game:
        return game_of(self.store)

    @property
    def pools(self) -> dict[str, str]:
        return pools_in(self.house, self.game)

    @property
    def scene_title(self) -> str:
        return scene_title(self.store, self.settings.now.scene)

    @cached_property
    def heroes(self) -> list[Character]:
        return party_of(self.store)

    @cached_property
    def hero(self) -> Character | None:
        """The one in the spotlight: by default the first added, whom no newcomer displaces."""
        chosen = [hero for hero in self.heroes if hero.id == self.place.hero]
        return min(chosen or self.heroes, key=lambda hero: hero.id, default=None)

    @cached_property
    def subject(self) -> Character | Group | None:
        if self.place.view == "group":
            return self.store.first(Group, id=self.place.id)
        if self.place.view != "character":
            return None
        return self.store.first(Character, id=self.place.id, removed=False)

    @cached_property
    def members(self) -> list[Character]:
        """The subject or, of a group, those in it."""
        if isinstance(self.subject, Group):
            return [self.store.get(Character, n) for n in self.subject.members]
        return [self.subject] if self.subject else []

    @cached_property
    def masks(self) -> list[Character]:
        return masks_in(self.store)

    @cached_property
    def in_play(self) -> list[Character]:
        """Everyone to offer in a list of choices: those met, and the subject."""
        met = cast_of(self.store, "", met=True, limit=_CHOICES_SHOWN) + self.masks
        return met + [each for each in self.members if each not in met]

    @cached_property
    def tabs(self) -> list[Tab]:
        offered = (tab for area in self.areas.values() for tab in area.tabs())
        return sorted(offered, key=lambda tab: tab.order)

    @cached_property
    def tab(self) -> Tab:
        chosen = [tab for tab in self.tabs if tab.name == self.place.tab]
        return (chosen or [tab for tab in self.tabs if tab.urgent] or self.tabs)[0]

    @cached_property
    def open_checks(self) -> dict[int, OutcomeCard]:
        """By entry: the latest check, and the speaker's own if another has rolled since."""
        if (latest := outcome_card(self.store)) is None:
            return {}
        by_another = self.hero and self.hero.id not in latest.heroes
        own = outcome_card(self.store, self.hero.id) if self.hero and by_another else None
        return {card.entry.id: card for card in (latest, own) if card}

    @cached_property
    def _card(self) -> OutcomeCard | None:
        members = {each.id for each in self.members}
        for entry, card in self.open_checks.items():
            is_here = not self.subject or members.intersection(card.npcs)
            if is_here and (entry > self.place.seen or entry == self.place.check):
                return card
        return None

    @property
    def outcome_card(self) -> OutcomeCard | None:
        """The check that stands in place of this view's form."""
        if self.view == "home":
            return self._card if self._card and self._card.kind not in _TABS else None
        kinds = self.tab.checks if self.view in ("character", "group") else self.page.checks
        return self._card if kinds and self._card and self._card.kind in kinds else None

    @property
    def outcome_at(self) -> str:
        """Where to see a check that has just been rolled, if this view has no place for it."""
        card = self.latest and self.open_checks.get(self.latest.id)
        return self.link_to_check(card) if card and card != self.outcome_card else ""

    @property
    def latest(self) -> Entry | None:
        return self.recent[0] if self.recent else None

    @cached_property
    def recent(self) -> list[Entry]:
        return entries(self.store, _RECENT_ENTRIES)[::-1]

    @cached_property
    def to_redo(self) -> Entry | None:
        record = journal.to_redo(self.store)
        return entry_of(record) if record else None
