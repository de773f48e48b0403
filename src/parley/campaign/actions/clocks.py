"""Starting, setting and abandoning Social Combat clocks."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.campaign import counsel, names, telling
from parley.campaign.encounters import OnClock, Rivals, approach_of, opponent, title_of
from parley.campaign.records import Character, Encounter
from parley.campaign.reports import ClockReport, Line
from parley.campaign.turn import Faces, Turn
from parley.errors import ConflictError, RuleError
from parley.social_combat import Attribute, Clock, roll_defense, roll_size
from parley.table import Dice, Span, Term, limits
from parley.table.words import fold


class StartClock(Rivals, frozen=True, kw_only=True):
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
        encounter = Encounter(hero=hero, npc=npc.id, defense=defense, clock=clock, goal=goal)
        encounter = _put(turn, encounter, clock)
        turn.meet(*heroes, npc)
        best = counsel.best_on(store, encounter)
        warning = counsel.clock_warning(store, encounter, best.chance) if best else ""
        lines.append(Line("Window", f"one try every {str(window).removeprefix('1 ')}"))
        return _report(turn, encounter, "Started a clock", lines, warning)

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
            Line("Dice", telling.thrown(rolled.throw)),
            telling.sum_line("Defense", rolled.terms),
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
        encounter = self.encounter(turn.store)
        old = encounter.clock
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
            encounter = replace(encounter, goal=limits.short(self.new_goal, "A goal", limits.NAME))
        if self.defense is not None and self.defense != encounter.defense:
            fixed = RuleError("fixed_defense", "A social defense never changes once it is set.")
            turn.enforce([fixed], self.force)
            encounter = replace(encounter, defense=limits.within(self.defense, "The defense"))
        return _report(turn, _put(turn, encounter, clock), "Set the clock")


class AbandonClock(OnClock, frozen=True):
    """End an encounter unwon."""

    kind: ClassVar[str] = "clock/abandon"

    def apply(self, turn: Turn) -> ClockReport:
        encounter = self.encounter(turn.store)
        check_running(turn, encounter)
        encounter = _put(turn, encounter, replace(encounter.clock, abandoned=True))
        return _report(turn, encounter, "Abandoned the clock")


def check_running(turn: Turn, encounter: Encounter) -> None:
    if not encounter.running:
        state = telling.window_words(encounter.clock, turn.settings.now)
        raise ConflictError(
            f"That clock has ended, {state}: {title_of(turn.store, encounter)}.",
            "Start another",
            "parley clock start",
        )


def _put(turn: Turn, encounter: Encounter, clock: Clock) -> Encounter:
    held = encounter.held if clock == encounter.clock else None
    encounter = replace(encounter.with_clock(clock), held=held)
    others = turn.store.find(
        Encounter, "npc = ? AND running AND id != ?", encounter.npc, encounter.id
    )
    twins = [o for o in others if (o.hero, fold(o.goal)) == (encounter.hero, fold(encounter.goal))]
    if twins and encounter.running:
        raise ConflictError(
            f"That clock is already running: {title_of(turn.store, twins[0])}.",
            "Give this one a goal of its own",
        )
    turn.mentions.update(n for n in (encounter.hero, encounter.npc) if n)
    return turn.store.put(encounter)


def _report(
    turn: Turn, encounter: Encounter, verb: str, lines: Sequence[Line] = (), warning: str = ""
) -> ClockReport:
    clock = encounter.clock
    return ClockReport(
        summary=f"{verb}: {title_of(turn.store, encounter)}.",
        lines=(
            *lines,
            telling.clock_line(clock, turn.settings.now),
            *telling.optional(Warning=warning),
        ),
        clock=encounter.id,
        defense=encounter.defense,
        size=clock.size,
        progress=clock.progress,
        state=clock.state,
        warning=warning,
    )
