"""What the GM screen's templates read. Each part is fetched only if a template asks for it."""

from functools import cached_property
from typing import Any, Literal
from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import asdict, replace

from parley.campaign import gm_view, journal, steps
from parley.campaign.downtime import Downtime, downtime
from parley.campaign.records import Character, Encounter, Group, Sighting
from parley.campaign.reports import sightings_of
from parley.campaign.store import Store
from parley.diplomacy import Relationship
from parley.table import Span
from parley.web.site import Site

CAST_SHOWN = 30
GRID_SHOWN = 12
JOURNAL_PAGE = 50
OFFERS_SHOWN = 2
View = Literal[
    "home",
    "character",
    "group",
    "negotiate",
    "new",
    "time",
    "journal",
    "import",
    "players",
    "table",
]
_TABS = {
    "bargain": "Bargain",
    "befriend": "Befriend",
    "clock": "Social Combat",
    "advice": "Advice",
    "standing": "Standing",
    "edit": "Edit",
}


class Place(Struct, frozen=True):
    """Where the GM is on the screen. All of it is in the address, so Back and reload work."""

    view: View = "home"
    id: int = 0
    hero: int = 0
    tab: str = ""
    clock: int = 0
    q: str = ""
    name: str = ""
    everything: bool = False
    offers: bool = False
    before: int = 0
    span: str = ""
    until: int = 0
    passed: str = ""


class Screen:
    def __init__(self, site: Site, store: Store, place: Place) -> None:
        self.site, self._store = site, store
        if place.span:
            until = store.settings.now.seconds + Span.parse(place.span).seconds
            place = replace(place, span="", until=until)
        self.place = place

    def link(self, view: View, **where: object) -> str:
        """The address of another view, with the same hero in the spotlight."""
        query = {"view": view, "hero": self.place.hero, **where, "token": self.site.tokens.gm}
        return "?" + urlencode({key: value for key, value in query.items() if value})

    def here(self, **changes: Any) -> str:
        where: dict[str, Any] = asdict(self.place) | {"q": ""} | changes
        return self.link(**where)

    @cached_property
    def view(self) -> View:
        """An address may outlive its subject."""
        gone = self.place.view in ("character", "group") and not self.subject
        return "home" if gone else self.place.view

    @cached_property
    def revision(self) -> str:
        return journal.revision(self._store)

    @cached_property
    def status(self) -> gm_view.Status:
        return gm_view.status(self._store, None if self.place.offers else OFFERS_SHOWN)

    @cached_property
    def open_offers(self) -> int:
        return int(self._store.value("SELECT count(*) FROM offers"))

    @cached_property
    def heroes(self) -> list[Character]:
        return self._store.heroes()

    @cached_property
    def diplomacy(self) -> bool:
        """Whether the party plays Diplomacy; until it has stats, it might play either."""
        fits = any(hero.plays_diplomacy for hero in self.heroes)
        return fits or not any(hero.attributes for hero in self.heroes)

    @cached_property
    def social_combat(self) -> bool:
        fits = any(hero.attributes for hero in self.heroes)
        return fits or not any(hero.plays_diplomacy for hero in self.heroes)

    @cached_property
    def cast(self) -> tuple[list[Character], bool]:
        """Those who match the search, and whether there are more."""
        found = gm_view.cast(self._store, self.place.q, met=False, limit=CAST_SHOWN + 1)
        return found[:CAST_SHOWN], len(found) > CAST_SHOWN

    @cached_property
    def in_play(self) -> list[Character]:
        """Everyone to offer in a list of choices: those met, and the subject."""
        met = gm_view.cast(self._store, "", met=True, limit=300)
        return met + [each for each in self.members if each not in met]

    @cached_property
    def groups(self) -> list[Group]:
        return self._store.find(
            Group, "instr(key, ?) ORDER BY key", self.place.q.casefold().strip()
        )

    @cached_property
    def grid(self) -> tuple[list[tuple[Character, list[gm_view.StandingCard]]], bool]:
        most = None if self.place.everything else len(self.heroes) + GRID_SHOWN + 1
        npcs = [each for each in gm_view.cast(self._store, "", True, most) if not each.hero]
        shown = npcs if most is None else npcs[:GRID_SHOWN]
        rows = [(npc, [self.standing(npc, hero) for hero in self.heroes]) for npc in shown]
        return rows, len(shown) < len(npcs)

    @cached_property
    def subject(self) -> Character | Group | None:
        if self.place.view == "group":
            return self._store.first(Group, "id = ?", self.place.id)
        return self._store.first(Character, "id = ? AND removed = 0", self.place.id)

    @cached_property
    def members(self) -> list[Character]:
        if isinstance(self.subject, Group):
            return [self._store.get(Character, n) for n in self.subject.members]
        return [self.subject] if self.subject else []

    @cached_property
    def opponent(self) -> Character | None:
        """Whose defense counts in Social Combat."""
        wanted = self.subject.leader if isinstance(self.subject, Group) else self.place.id
        return next((each for each in self.members if each.id == wanted), None)

    @cached_property
    def tabs(self) -> dict[str, str]:
        """Only the rule sets that both sides have stats for."""
        talks = self.diplomacy and all(each.plays_diplomacy for each in self.members)
        armed = self.opponent and (self.opponent.attributes or not talks)
        offered = {
            "bargain": talks,
            "befriend": talks and self.place.view != "group",
            "clock": self.clocks or (self.social_combat and armed),
            "advice": talks,
            "standing": self.diplomacy,
        }
        played = {tab for tab in _TABS if self.heroes and offered.get(tab)}
        return {tab: title for tab, title in _TABS.items() if tab in played or tab == "edit"}

    @cached_property
    def tab(self) -> str:
        return self.place.tab if self.place.tab in self.tabs else next(iter(self.tabs))

    @cached_property
    def hero(self) -> Character | None:
        chosen = [hero for hero in self.heroes if hero.id == self.place.hero]
        return next(iter(chosen or self.heroes), None)

    @cached_property
    def clocks(self) -> list[Encounter]:
        opponent = self.opponent and self.opponent.id
        return self._store.find(Encounter, "npc = ? ORDER BY running DESC, id DESC", opponent)

    @cached_property
    def clock(self) -> Encounter | None:
        """The clock to try: the one chosen, else a running one that this hero may try."""
        chosen = [each for each in self.clocks if each.id == self.place.clock]
        hero = self.hero and self.hero.id
        own = [each for each in self.clocks if each.running and each.hero in (None, hero)]
        return next(iter(chosen or own), None)

    def point_person(self, encounter: Encounter) -> Character | None:
        return self._store.get(Character, encounter.hero) if encounter.hero else self.hero

    def encounter(self, clock: int) -> Encounter:
        return self._store.get(Encounter, clock)

    def clock_card(self, encounter: Encounter) -> gm_view.ClockCard:
        return gm_view.clock_card(self._store, encounter)

    def card(self, character: Character) -> gm_view.Card:
        return gm_view.card(self._store, character, history=10)

    def group_card(self, group: Group) -> gm_view.GroupCard:
        return gm_view.group_card(self._store, group)

    def standing(self, npc: Character, hero: Character) -> gm_view.StandingCard:
        return gm_view.standing_card(self._store, npc, hero)

    def over_time(self, npc: Character, hero: Character) -> list[tuple[int, Relationship]]:
        return gm_view.standing_over_time(self._store, npc, hero)

    def offer_steps(self, offer: gm_view.OfferCard) -> list[steps.Step]:
        return steps.offer_steps(offer.id, offer.made)

    @cached_property
    def outcome(self) -> tuple[journal.Entry, list[steps.Step]] | None:
        """The latest check and its next steps, while it is news and belongs in this view."""
        if (check := journal.check_at(self._store)) is None:
            return None
        [entry] = journal.entries(self._store, 1, before=check.entry + 1)
        npcs = {n for s in sightings_of(check) for n in self._store.get(Sighting, s).npcs}
        if self.view in ("character", "group"):
            concerns = entry.report["check_kind"] == self.tab.replace("clock", "try")
            concerns &= any(each.id in npcs for each in self.members)
        else:
            kind = {"negotiate": "opposed", "time": "try"}.get(self.view)
            concerns = kind in (None, entry.report["check_kind"])
        stale = entry.scene != self.status.scene and journal.has_moved_on(self._store, check)
        if stale or not concerns:
            return None
        return entry, steps.next_steps(self._store)

    @cached_property
    def recent(self) -> list[journal.Entry]:
        return journal.entries(self._store, 8)[::-1]

    @cached_property
    def to_redo(self) -> journal.Entry | None:
        return journal.to_redo(self._store)

    @cached_property
    def journal_page(self) -> tuple[list[journal.Entry], bool]:
        found = journal.entries(
            self._store,
            JOURNAL_PAGE + 1,
            about=self.place.id or None,
            undone=self.place.everything,
            before=self.place.before or None,
        )[::-1]
        return found[:JOURNAL_PAGE], len(found) > JOURNAL_PAGE

    def can_announce(self, entry: journal.Entry) -> bool:
        check = journal.check_at(self._store, entry.id)
        return check is not None and steps.can_announce(self._store, check)

    @cached_property
    def downtime(self) -> Downtime:
        passed = [int(n) for n in self.place.passed.split("-") if n.isdecimal() and len(n) < 19]
        return downtime(self._store, self.place.until, passed)
