"""A clock as far as its tries have been announced.

This is worked out from the announced tries and the GM's own edits alone, so nothing that happens
to a clock can betray how an unannounced try went.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.rulesets.social_combat.races import characters_in
from parley.rulesets.social_combat.rows import SavedClock, Visibility
from parley.social_combat import Clock, ClockState
from parley.storage.store import Store
from parley.table import Moment
from parley.world.news import News, tell, untell
from parley.world.sightings import Sighting

_ENDINGS = {
    ClockState.WON: (" won ", " over"),
    ClockState.LOST: (" lost the contest for ", ""),
    ClockState.OUT_OF_TRIES: (" ran out of time with ", ""),
}


class AnnouncedClock(Struct, frozen=True):
    """`awaited` is whether the players have seen dice whose outcome they have not been told."""

    clock: Clock
    awaited: bool


def held_tries(store: Store, row: SavedClock) -> list[Sighting]:
    """The tries that `row.held` leaves out, oldest first."""
    if row.held is None:
        return []
    count = row.clock.tries - row.held.tries
    return store.find(Sighting, clock=row.id, order="-id", limit=count)[::-1]


def unannounced_tries(store: Store, row: SavedClock) -> list[Sighting]:
    return [each for each in held_tries(store, row) if not each.announced]


def announced_clock(store: Store, row: SavedClock) -> AnnouncedClock:
    """The clock with no sign of any other side of its race."""
    tries = held_tries(store, row)
    if row.held is None or all(each.announced for each in tries):
        return AnnouncedClock(replace(row.clock, lost=False), awaited=False)
    clock = row.held
    for each in tries:
        if each.announced:
            # Only the last try's time is kept, and an earlier one is later than the held clock's.
            when = row.clock.last_try if each is tries[-1] else clock.last_try
            clock = replace(clock.after(each.outcome.endswith("success"), Moment()), last_try=when)
    awaited = any(each.dice and not each.announced for each in tries)
    return AnnouncedClock(replace(clock, lost=False), awaited)


def announced_race(store: Store, sides: Sequence[SavedClock]) -> list[AnnouncedClock]:
    """Each side's clock. One is lost only if the players can see the clock that has won."""
    told = [announced_clock(store, side) for side in sides]
    decided = any(
        each.clock.state is ClockState.WON and is_seen_in_full(store, side)
        for side, each in zip(sides, told, strict=True)
    )
    return [replace(each, clock=replace(each.clock, lost=decided)) for each in told]


def is_seen(store: Store, row: SavedClock) -> bool:
    """Whether the clock is shown, and the players know everyone in it."""
    if row.shown is Visibility.HIDDEN:
        return False
    everyone = characters_in(store, row)
    return all((each.hero or each.known) and not each.removed for each in everyone)


def is_seen_in_full(store: Store, row: SavedClock) -> bool:
    return row.shown is Visibility.FULL and is_seen(store, row)


def tell_endings(turn: Turn, sides: Sequence[SavedClock]) -> None:
    """Keep the players' recap in step with the endings that they can see."""
    for side, told in zip(sides, announced_race(turn.store, sides), strict=True):
        if is_seen_in_full(turn.store, side):
            _tell_ending(turn, side, told.clock.state)


def _tell_ending(turn: Turn, row: SavedClock, state: ClockState) -> None:
    *side, opponent = characters_in(turn.store, row)
    for ending, (verb, rest) in _ENDINGS.items():
        key = f"clock {row.id} {ending}"
        if ending is not state:
            untell(turn, key)
        elif not turn.store.count(News, key=key):
            goal = f": “{row.goal}”." if row.goal else "."
            tell(turn, side[0] if side else "The party", verb, opponent, rest + goal, key=key)
