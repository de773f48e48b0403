"""Rivals and debates: several clocks, of which the first to fill wins. All of it is a ruling."""

from collections.abc import Sequence

from msgspec.structs import replace

from parley.errors import BadInputError, LimitError
from parley.social_combat.clocks import Clock, ClockState
from parley.table.time import Moment

MOST_SIDES = 10


def check_race(sides: int) -> None:
    if sides < 2:
        raise BadInputError("A race needs two or more sides.")
    if sides > MOST_SIDES:
        raise LimitError(
            f"A race has {sides:,} sides here, and the limit is {MOST_SIDES}.", "Leave some out"
        )


def race_winner(clocks: Sequence[Clock]) -> int | None:
    """The index of the side whose clock has filled, if one has."""
    return next((n for n, clock in enumerate(clocks) if clock.state is ClockState.WON), None)


def settle_race(clocks: Sequence[Clock]) -> tuple[Clock, ...]:
    """The clocks after any of them has changed: all but the winner's are lost, or none is."""
    winner = race_winner(clocks)
    return tuple(
        replace(clock, lost=winner is not None and n != winner) for n, clock in enumerate(clocks)
    )


def whose_turn(clocks: Sequence[Clock], now: Moment) -> int | None:
    """The index of the side that tries next, or None if the race is over.

    It is the first named of those whose window is open or, if none is, opens soonest.
    """
    waits = [
        (opens.seconds, opens.scene, n)
        for n, clock in enumerate(settle_race(clocks))
        if clock.state is ClockState.RUNNING
        for opens in [clock.next_window(now)]
    ]
    return min(waits)[-1] if waits else None


def windows_to_wait(clocks: Sequence[Clock], now: Moment) -> list[int]:
    """How many windows go by before each side's next try, if the sides try in their order.

    The present window is the one in which the side whose turn it is tries.
    """
    first = whose_turn(clocks, now)
    if first is None:
        return [0] * len(clocks)
    start, waits = clocks[first].next_window(now), []
    for place, clock in enumerate(clocks):
        opens, window = clock.next_window(now), clock.window
        if window.seconds:
            whole, part = divmod(opens.seconds - start.seconds, window.seconds)
        else:
            whole, part = divmod(opens.scene - start.scene, window.count)
        # A side named earlier whose window opens later has missed its place in that window.
        waits.append(max(0, whole + (place < first and part > 0)))
    return waits
