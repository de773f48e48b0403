"""Storing the clocks of a race together, and reporting how they then stand."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from parley.engine.reports import Line, optional_lines
from parley.engine.turn import Turn
from parley.errors import ConflictError, Remedy
from parley.rulesets.social_combat.announced import tell_endings
from parley.rulesets.social_combat.clocks import (
    SavedClock,
    next_side,
    race_title,
    schedule_words,
    side_name,
    sides_of,
    title_of,
    window_words,
)
from parley.rulesets.social_combat.reports import ClockReport
from parley.social_combat import ClockState, settle_race
from parley.table.words import fold, listed, pips


def save_sides(turn: Turn, sides: Sequence[SavedClock]) -> list[SavedClock]:
    """Store every side, with all but a winner lost, or with none lost if there is no winner."""
    store = turn.store
    full = [side_name(store, side) for side in sides if side.clock.state is ClockState.WON]
    if len(full) > 1:
        raise ConflictError(
            f"That would fill the clocks of {listed(full)}, and a race has one winner.",
            "Set the progress of the others back first",
        )
    clocks = settle_race([side.clock for side in sides])
    stored = [store.put(side.with_clock(clock)) for side, clock in zip(sides, clocks, strict=True)]
    tell_endings(turn, stored)
    return stored


def open_sides(turn: Turn, sides: Sequence[SavedClock]) -> list[SavedClock]:
    """Store new clocks. Two or more are a race."""
    rows = [turn.store.put(side) for side in sides]
    race = rows[0].id if len(rows) > 1 else None
    rows = save_sides(turn, [replace(row, race=race) for row in rows])
    check_no_twins(turn, rows)
    return rows


def check_no_twins(turn: Turn, sides: Sequence[SavedClock]) -> None:
    """Running clocks of one side against one opponent are told apart by their goals."""
    for row in sides:
        for other in turn.store.find(SavedClock, npc=row.npc, running=True):
            alike = other.hero == row.hero and fold(other.goal) == fold(row.goal)
            if row.running and alike and other.id != row.id:
                raise ConflictError(
                    f"That clock is already running: {title_of(turn.store, other)}.",
                    "Give this one a goal of its own",
                )


def check_running(turn: Turn, row: SavedClock) -> None:
    if not row.running:
        state = window_words(row.clock, turn.settings.now)
        raise ConflictError(
            f"That clock has ended, {state}: {title_of(turn.store, row)}.",
            "Start another",
            remedy=Remedy("clock/start", asks=("hero", "npc")),
        )


def standing_lines(turn: Turn, row: SavedClock) -> Iterator[Line]:
    """The clock, or each of its race and whose turn it is, once the action's time has passed."""
    store, now = turn.store, turn.ends_at
    sides = sides_of(store, row)
    for side in sides:
        count, when = pips(side.clock.progress, side.clock.size), schedule_words(store, side, now)
        yield Line(side_name(store, side) if row.race else "Clock", f"{count}; {when}")
    if row.race and (following := next_side(store, sides, now)):
        yield Line("Next to try", side_name(store, following))


def is_standing_line(line: Line) -> bool:
    """Whether it is one of those. A side's is stored under any name, so its count marks it."""
    return line.label == "Next to try" or bool(re.match(r"[●○ ]*\d+ of \d+;", line.text))


def clock_report(
    turn: Turn,
    clock: int,
    summary: str,
    lines: Sequence[Line] = (),
    warning: str = "",
) -> ClockReport:
    """`summary` has `{clock}` for the clock's title, or `{race}` for its whole race's."""
    store = turn.store
    row = store.get(SavedClock, clock)
    sides = sides_of(store, row)
    turn.mentions.update(n for side in sides for n in side.characters)
    return ClockReport(
        summary=summary.format(clock=title_of(store, row), race=race_title(store, sides)),
        lines=(*lines, *standing_lines(turn, row), *optional_lines(Warning=warning)),
        clock=row.id,
        defense=row.defense,
        size=row.clock.size,
        progress=row.clock.progress,
        state=row.clock.state,
        warning=warning,
        clocks=tuple(side.id for side in sides),
        defenses=tuple(side.defense for side in sides),
    )
