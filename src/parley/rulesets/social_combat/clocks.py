"""Starting, setting and abandoning clocks."""

from typing import ClassVar

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.errors import BadInputError, RuleError
from parley.rulesets.social_combat.approaches import best_on
from parley.rulesets.social_combat.choosing import OnClock, opponent
from parley.rulesets.social_combat.opening import Matchup, Opening, window_line
from parley.rulesets.social_combat.races import sides_of
from parley.rulesets.social_combat.reports import ClockReport
from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.saving import (
    check_no_twins,
    check_running,
    clock_report,
    open_sides,
    save_sides,
)
from parley.rulesets.social_combat.warnings import clock_warning
from parley.social_combat import Clock
from parley.social_combat.races import check_race
from parley.storage.store import Store
from parley.table import Span, limits
from parley.world import names
from parley.world.characters import Character, check_present, meet


class StartClock(Opening, frozen=True, kw_only=True):
    """Start a clock for a hero or the `party`.

    The defense is rolled on the opponent's `attribute` (by default its highest) unless typed.
    `successes` is a number or dice such as `1d6`. `progress` carries over a paper clock. Each of
    the `rivals`, hero or NPC, gets a like clock against the same defense, and the first full wins.
    """

    kind: ClassVar[str] = "clock/start"
    aside: ClassVar[bool] = True
    rivals: tuple[str, ...] = ()

    def apply(self, turn: Turn) -> ClockReport:
        store = turn.store
        heroes, npc = names.heroes(store, self.hero), opponent(store, self.npc)
        rivals = self._rivals(store, heroes, npc)
        check_present(*heroes, npc, *rivals)
        hero = None if names.is_party(store, self.hero) else heroes[0].id
        dice = turn.dice(self.roll, self.seed)
        defense, lines = self.defense_of(self.defender(npc), "Defense", dice, turn.settings.house)
        sides = [hero, *(rival.id for rival in rivals)]
        matchups = [Matchup(side, npc.id, defense) for side in sides]
        row = open_sides(turn, self.new_clocks(matchups, dice))[0]
        meet(turn, *heroes, npc, *rivals)
        best = best_on(store, row)
        warning = clock_warning(store, row, best.chance) if best else ""
        summary = "Started a race: {race}." if rivals else "Started a clock: {clock}."
        return clock_report(turn, row.id, summary, [*lines, window_line(row.clock)], warning)

    def _rivals(self, store: Store, heroes: list[Character], npc: Character) -> list[Character]:
        if self.rivals:
            check_race(1 + len(self.rivals))
        rivals: list[Character] = []
        for name in self.rivals:
            rival = names.character(store, name)
            if rival == npc:
                raise BadInputError(
                    f"{npc.name} is the one to be won over, and cannot be a rival too.",
                    "To have them argue back, start a debate",
                )
            if rival in (*heroes, *rivals):
                raise BadInputError(f"{rival.name} is in this race already.", "Name another rival")
            rivals.append(rival)
        return rivals


class SetClock(OnClock, frozen=True, kw_only=True):
    """Set any of a clock's counts. A `limit` of 0 lifts the limit on tries.

    In a race all but the progress is set for every side, except that a debate has two defenses.
    """

    kind: ClassVar[str] = "clock/set"
    progress: int | None = None
    size: int | None = None
    window: str | None = None
    limit: int | None = None
    new_goal: str | None = None
    defense: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> ClockReport:
        row = self.chosen_clock(turn.store)
        if self.defense not in (None, row.defense):
            fixed = RuleError("fixed_defense", "A social defense never changes once it is set.")
            turn.enforce([fixed], self.force)
        sides = [self._edited(side, row) for side in sides_of(turn.store, row)]
        check_no_twins(turn, save_sides(turn, sides))
        return clock_report(turn, row.id, "Set the clock: {clock}.")

    def _edited(self, side: SavedClock, chosen: SavedClock) -> SavedClock:
        clock, held = self._reshaped(side.clock), side.held and self._reshaped(side.held)
        if self.progress is not None and side.id == chosen.id:
            # A progress that the GM types owes nothing to any try, so none is left to hold back.
            clock, held = replace(clock, progress=self.progress), None
        side = replace(side, clock=clock, held=held)
        if self.new_goal is not None:
            side = replace(side, goal=limits.short(self.new_goal, "A goal", limits.NAME))
        if self.defense is not None and side.npc == chosen.npc:
            side = replace(side, defense=limits.within(self.defense, "The defense"))
        return side

    def _reshaped(self, clock: Clock) -> Clock:
        size = clock.size if self.size is None else self.size
        return replace(
            clock,
            size=size,
            progress=min(size, clock.progress),
            window=clock.window if self.window is None else Span.parse(self.window),
            limit=clock.limit if self.limit is None else self.limit or None,
        )


class AbandonClock(OnClock, frozen=True):
    """End a clock unwon. Its rivals race on, but a debate ends for both sides."""

    kind: ClassVar[str] = "clock/abandon"

    def apply(self, turn: Turn) -> ClockReport:
        row = self.chosen_clock(turn.store)
        check_running(turn, row)
        abandon(turn, row)
        summary = "Abandoned the debate: {race}." if row.debate else "Abandoned the clock: {clock}."
        return clock_report(turn, row.id, summary)


def abandon(turn: Turn, row: SavedClock) -> None:
    def given_up(side: SavedClock) -> SavedClock:
        held = side.held and replace(side.held, abandoned=True)
        return replace(side, clock=replace(side.clock, abandoned=True), held=held)

    sides = sides_of(turn.store, row)
    save_sides(turn, [given_up(s) if row.debate or s.id == row.id else s for s in sides])
