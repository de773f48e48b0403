"""How reasons and deeds move an NPC. All of it is a ruling, built from the printed ±2 and steps."""

from collections.abc import Iterable

from parley.diplomacy.befriending import Friendship
from parley.table.house import HouseRules
from parley.table.words import Word


class Connection(Word):
    """How a deed reaches an NPC from someone whom it pleases or angers."""

    NAMED = "named"
    """The NPC is named, or is in a named group."""
    ALLY = "ally"
    """The NPC is in an ally of a named group."""
    RIVAL = "rival"
    """The NPC is in a rival of a named group."""


class Shift(Word):
    """What something that a hero did makes of an NPC's regard."""

    STEP_UP = "step-up"
    REASON_FOR = "reason-for"
    NONE = "none"
    REASON_AGAINST = "reason-against"
    STEP_DOWN = "step-down"


_ORDINARY = {Connection.NAMED: 1, Connection.ALLY: 0, Connection.RIVAL: 0}
_GREAT = {Connection.NAMED: 2, Connection.ALLY: 1, Connection.RIVAL: -1}


def deed_points(connection: Connection, pleases: bool, great: bool) -> int:
    """What one naming or one tie adds to an NPC's sum. Plus is pleased."""
    points = (_GREAT if great else _ORDINARY)[connection]
    return points if pleases else -points


def deed_shift(points: Iterable[int]) -> Shift:
    """What a deed does to an NPC, given the points of each naming and tie that reaches it."""
    total = sum(points)
    if abs(total) >= 2:
        return Shift.STEP_UP if total > 0 else Shift.STEP_DOWN
    return {1: Shift.REASON_FOR, 0: Shift.NONE, -1: Shift.REASON_AGAINST}[total]


def shifted(friendship: Friendship, shift: Shift, house: HouseRules) -> Friendship:
    """A step clears the counts and keeps the last try's ±2. A reason leaves all this alone."""
    ladder = house.relationship_ladder
    if shift is Shift.STEP_UP:
        return Friendship(ladder.better(friendship.relationship), last=friendship.last)
    if shift is Shift.STEP_DOWN:
        return Friendship(ladder.worse(friendship.relationship), last=friendship.last)
    return friendship
