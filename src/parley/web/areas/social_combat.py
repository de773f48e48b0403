"""Social Combat on the GM screen."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from parley.rulesets.social_combat.cards import ClockCard, clock_card
from parley.rulesets.social_combat.downtime import Downtime, downtime
from parley.rulesets.social_combat.rows import SavedClock
from parley.table import Span
from parley.web.screen import Area, Screen, Tab
from parley.world.characters import Character
from parley.world.groups import Group


class ClockPlace(Struct):
    clock: int = 0
    span: str = ""
    until: int = 0
    passed: str = ""


class SocialCombatArea(Area):
    name = "social_combat"
    panels = {"side": "social_combat/side.html", "time": "social_combat/time.html"}

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        if span := screen.query(ClockPlace).span:
            until = self.store.settings.now.seconds + Span.parse(span).seconds
            screen.address |= {"span": "", "until": until}
        self.place = screen.query(ClockPlace)

    @cached_property
    def is_played(self) -> bool:
        """Whether the party plays Social Combat; until it has stats, it might play anything."""
        heroes = self.screen.heroes
        return any(h.attributes for h in heroes) or not any(h.plays_diplomacy for h in heroes)

    def tabs(self) -> Iterator[Tab]:
        talks = all(each.plays_diplomacy for each in (*self.screen.members, *self.screen.heroes))
        armed = self.opponent and (self.opponent.attributes or not talks)
        if self.screen.heroes and (self.clocks or (self.is_played and armed)):
            yield Tab("clock", "Social Combat", 40, "social_combat/clock.html", checks=("try",))

    @cached_property
    def opponent(self) -> Character | None:
        """Whose defense counts."""
        subject = self.screen.subject
        wanted = subject.leader if isinstance(subject, Group) else self.screen.place.id
        return next((each for each in self.screen.members if each.id == wanted), None)

    @cached_property
    def clocks(self) -> list[SavedClock]:
        opponent = self.opponent.id if self.opponent else 0
        return self.store.find(SavedClock, npc=opponent, order="-running -id")

    @cached_property
    def clock(self) -> SavedClock | None:
        """The clock to try: the one chosen, else a running one that this hero may try."""
        chosen = [each for each in self.clocks if each.id == self.place.clock]
        hero = self.screen.hero and self.screen.hero.id
        own = [each for each in self.clocks if each.running and each.hero in (None, hero)]
        return next(iter(chosen or own), None)

    def point_person(self, saved: SavedClock) -> Character | None:
        return self.store.get(Character, saved.hero) if saved.hero else self.screen.hero

    def saved_clock(self, clock: int) -> SavedClock:
        return self.store.get(SavedClock, clock)

    def clock_card(self, saved: SavedClock) -> ClockCard:
        return clock_card(self.store, saved)

    @property
    def in_downtime(self) -> bool:
        return bool(self.place.until)

    @cached_property
    def downtime(self) -> Downtime:
        passed = [int(n) for n in self.place.passed.split("-") if n.isdecimal() and len(n) < 19]
        return downtime(self.store, self.place.until, passed)
