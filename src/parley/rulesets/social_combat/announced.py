"""A clock as far as its tries have been told.

Each try that is told moves it by that try's own step. While any was never told it comes to no
ending, so nothing that the players see of it can betray how that one went, or prove untrue. An
ending that they heard stands until they are told of its correction, whatever is tried meanwhile.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.rulesets.social_combat.clocks import SavedClock, Visibility, characters_in
from parley.social_combat import Clock, ClockState
from parley.storage.store import Store
from parley.table import Moment
from parley.world.secrecy.news import News, tell, untell
from parley.world.secrecy.sightings import STRUCK, Sighting

_ENDINGS = {
    ClockState.WON: (" won ", " over"),
    ClockState.LOST: (" lost the contest for ", ""),
    ClockState.OUT_OF_TRIES: (" ran out of time with ", ""),
}


_DEBATE_ENDINGS = {
    ClockState.WON: (" won the debate with ", ""),
    ClockState.LOST: (" lost the debate with ", ""),
    ClockState.OUT_OF_TRIES: (" ran out of time in the debate with ", ""),
}


class AnnouncedClock(Struct, frozen=True):
    """`awaited` is whether the players know of a try that the clock does not yet show."""

    clock: Clock
    awaited: bool


def _tries_since_told(store: Store, row: SavedClock) -> list[Sighting]:
    """Oldest first."""
    if row.told is None:
        return []
    count, tries = row.clock.tries - row.told.tries, []
    for each in store.each(Sighting, clock=row.id, order="-id"):
        # A try that is struck out counts for the players until they are told so.
        if each.outcome != STRUCK and (count := count - 1) < 0:
            break
        if each.as_told != STRUCK:
            tries.append(each)
    return tries[::-1]


def unannounced_tries(store: Store, row: SavedClock) -> list[Sighting]:
    return [each for each in _tries_since_told(store, row) if each.is_untold]


def announced_clock(store: Store, row: SavedClock) -> AnnouncedClock:
    """The clock with no sign of any other side of its race."""
    tries = _tries_since_told(store, row)
    if row.told is None or not any(each.is_untold for each in tries):
        return AnnouncedClock(replace(row.clock, lost=False), awaited=False)
    clock, heard = row.told, [each for each in tries if each.as_told]
    for each in heard:
        clock = clock.after(each.as_told.endswith("success"), Moment(each.scene, each.seconds))
    awaited = any(each.dice and not (each.announced or each.secret) for each in tries)
    may_have_ended = any(each.heard for each in heard) and heard == tries[: len(heard)]
    return AnnouncedClock(
        replace(clock, lost=False) if may_have_ended else _undecided(clock), awaited
    )


def _undecided(clock: Clock) -> Clock:
    """A smaller size or limit ends no clock for the players while a try may have changed how."""
    clock = replace(clock, progress=min(clock.progress, clock.size - 1), lost=False)
    return replace(clock, limit=None) if clock.state is ClockState.OUT_OF_TRIES else clock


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
    store, race = turn.store, announced_race(turn.store, sides)
    won = [s for s, told in zip(sides, race, strict=True) if told.clock.state is ClockState.WON]
    for side, told in zip(sides, race, strict=True):
        if is_seen_in_full(store, side):
            deciding = won[0] if won and told.clock.state is ClockState.LOST else side
            _tell_ending(turn, side, told.clock.state, _deciding_try(store, deciding))


def _deciding_try(store: Store, row: SavedClock) -> int | None:
    """The sighting of the try that left the clock as it is, unless the GM has set it since."""
    tries = store.each(Sighting, clock=row.id, order="-id") if row.told else ()
    last = next((each for each in tries if each.as_told != STRUCK), None)
    return last.id if last and last.announced else None


def _tell_ending(turn: Turn, row: SavedClock, state: ClockState, sighting: int | None) -> None:
    *side, opponent = characters_in(turn.store, row)
    for ending, (verb, rest) in (_DEBATE_ENDINGS if row.debate else _ENDINGS).items():
        key = f"clock {row.id} {ending}"
        if ending is not state:
            untell(turn, key)
        elif not turn.store.count(News, key=key):
            rest += f": “{row.goal}”." if row.goal else "."
            tell(turn, side or "The party", verb, opponent, rest, key=key, sighting=sighting)
