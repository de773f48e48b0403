"""Starting, setting and abandoning clocks."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Line, optional_lines, sum_line
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import ConflictError, Remedy, RuleError
from parley.rulesets.social_combat.approaches import approach_of, best_on
from parley.rulesets.social_combat.choosing import HeroAndOpponent, OnClock, opponent
from parley.rulesets.social_combat.reports import ClockReport
from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.warnings import clock_warning
from parley.rulesets.social_combat.wording import clock_line, thrown, title_of, window_words
from parley.social_combat import Attribute, Clock
from parley.social_combat.clocks import roll_size
from parley.social_combat.defense import roll_defense
from parley.storage.conditions import other_than
from parley.table import Span, limits
from parley.table.dice import Dice
from parley.table.terms import Term
from parley.table.words import fold
from parley.world import names
from parley.world.characters import Character, Withdrawn, meet
from parley.world.timeline.scenes import TimeMovedOn


class StartClock(HeroAndOpponent, frozen=True, kw_only=True):
    """Open an encounter for a hero or the `party`.

    The defense is rolled on the opponent's `attribute` (by default its highest) unless typed.
    `successes` is a number or dice such as `1d6`. `progress` carries over a paper clock.
    """

    kind: ClassVar[str] = "clock/start"
    goal: str = ""
    attribute: str | None = None
    successes: int | str = 4
    window: str = "scene"
    defense: int | None = None
    influence: bool = True
    modifiers: tuple[str, ...] = ()
    progress: int = 0
    limit: int | None = None
    roll: Faces = None
    seed: int | None = None

    def apply(self, turn: Turn) -> ClockReport:
        store, window = turn.store, Span.parse(self.window)
        heroes, npc = names.heroes(store, self.hero), opponent(store, self.npc)
        hero = None if names.is_party(store, self.hero) else heroes[0].id
        goal = limits.short(self.goal, "A goal", limits.NAME)
        dice = turn.dice(self.roll, self.seed)
        defense, lines = self._defense(turn, npc, dice)
        clock = Clock(roll_size(self.successes, dice), self.progress, window, limit=self.limit)
        saved = SavedClock(hero=hero, npc=npc.id, defense=defense, clock=clock, goal=goal)
        saved = _put(turn, saved, clock)
        meet(turn, *heroes, npc)
        best = best_on(store, saved)
        warning = clock_warning(store, saved, best.chance) if best else ""
        lines.append(Line("Window", f"one try every {str(window).removeprefix('1 ')}"))
        return _report(turn, saved, "Started a clock", lines, warning)

    def _defense(self, turn: Turn, npc: Character, dice: Dice) -> tuple[int, list[Line]]:
        has = npc.attributes
        highest = max(has, key=has.__getitem__, default=Attribute.MIGHTY)
        attribute = Attribute(self.attribute or highest)
        if self.defense is not None:
            return limits.within(self.defense, "The defense"), [Line("Defense", str(self.defense))]
        modifiers = tuple(map(Term.parse, self.modifiers))
        fitting = replace(approach_of(npc, attribute), modifiers=modifiers)
        rolled = roll_defense(fitting, dice, self.influence, turn.settings.house)
        lines = [
            Line("Dice", thrown(rolled.throw)),
            sum_line("Defense", rolled.terms),
        ]
        return rolled.value, lines


class SetClock(OnClock, frozen=True, kw_only=True):
    """Set any of a clock's counts. A `limit` of 0 lifts the limit on tries."""

    kind: ClassVar[str] = "clock/set"
    progress: int | None = None
    size: int | None = None
    window: str | None = None
    limit: int | None = None
    new_goal: str | None = None
    defense: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> ClockReport:
        saved = self.saved_clock(turn.store)
        old = saved.clock
        size = old.size if self.size is None else self.size
        clock = Clock(
            size,
            min(size, old.progress) if self.progress is None else self.progress,
            Span.parse(self.window) if self.window else old.window,
            old.tries,
            old.limit if self.limit is None else self.limit or None,
            old.last_try,
            old.abandoned,
        )
        if self.new_goal is not None:
            saved = replace(saved, goal=limits.short(self.new_goal, "A goal", limits.NAME))
        if self.defense is not None and self.defense != saved.defense:
            fixed = RuleError("fixed_defense", "A social defense never changes once it is set.")
            turn.enforce([fixed], self.force)
            saved = replace(saved, defense=limits.within(self.defense, "The defense"))
        return _report(turn, _put(turn, saved, clock), "Set the clock")


class AbandonClock(OnClock, frozen=True):
    """End an encounter unwon."""

    kind: ClassVar[str] = "clock/abandon"

    def apply(self, turn: Turn) -> ClockReport:
        saved = self.saved_clock(turn.store)
        check_running(turn, saved)
        saved = _put(turn, saved, replace(saved.clock, abandoned=True))
        return _report(turn, saved, "Abandoned the clock")


def check_running(turn: Turn, saved: SavedClock) -> None:
    if not saved.running:
        state = window_words(saved.clock, turn.settings.now)
        raise ConflictError(
            f"That clock has ended, {state}: {title_of(turn.store, saved)}.",
            "Start another",
            remedy=Remedy("clock/start", asks=("hero", "npc")),
        )


def _put(turn: Turn, saved: SavedClock, clock: Clock) -> SavedClock:
    held = saved.held if clock == saved.clock else None
    saved = replace(saved.with_clock(clock), held=held)
    others = turn.store.find(SavedClock, npc=saved.npc, running=True, id=other_than(saved.id))
    twins = [o for o in others if (o.hero, fold(o.goal)) == (saved.hero, fold(saved.goal))]
    if twins and saved.running:
        raise ConflictError(
            f"That clock is already running: {title_of(turn.store, twins[0])}.",
            "Give this one a goal of its own",
        )
    turn.mentions.update(n for n in (saved.hero, saved.npc) if n)
    return turn.store.put(saved)


def _report(
    turn: Turn, saved: SavedClock, verb: str, lines: Sequence[Line] = (), warning: str = ""
) -> ClockReport:
    clock = saved.clock
    return ClockReport(
        summary=f"{verb}: {title_of(turn.store, saved)}.",
        lines=(
            *lines,
            clock_line(clock, turn.settings.now),
            *optional_lines(Warning=warning),
        ),
        clock=saved.id,
        defense=saved.defense,
        size=clock.size,
        progress=clock.progress,
        state=clock.state,
        warning=warning,
    )


def abandon_clocks(turn: Turn, event: Withdrawn) -> None:
    for saved in turn.store.find(SavedClock, running=True):
        if event.character.id in (saved.hero, saved.npc):
            turn.store.put(saved.with_clock(replace(saved.clock, abandoned=True)))


def window_lines(turn: Turn, event: TimeMovedOn) -> Iterator[Line]:
    for saved in turn.store.find(SavedClock, running=True):
        yield Line(
            "Clock", f"{title_of(turn.store, saved)}: {window_words(saved.clock, event.now)}"
        )
