"""The odds of a Social Combat check, and of filling a clock."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from msgspec import Struct

from parley.social_combat import Approach, Edge, TryResult
from parley.social_combat.clocks import check_size, moved
from parley.social_combat.d6 import (
    CONFIRMING_DICE,
    D6,
    explodes,
    is_critical_failure,
    needs_confirming,
)
from parley.table import limits
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import sum_of

_CONFIRMATIONS = [is_critical_failure(faces) for faces in product(D6, repeat=CONFIRMING_DICE)]
_SURVIVES = _CONFIRMATIONS.count(False), len(_CONFIRMATIONS)
# In how many ways each face is the one that is kept.
_KEPT = {edge: Counter(map(edge.keep, product(D6, repeat=edge.dice))) for edge in Edge}


class ClockOdds(Struct, frozen=True):
    """`won` is the chance by the last window, and `curve[n]` that by window n, as a float.

    `mean_windows` supposes no end to the tries, and is None if the clock can never fill.
    `median_windows` is None unless it falls within the windows asked about.
    """

    won: Fraction
    mean_windows: Fraction | None
    median_windows: int | None
    curve: list[float]


def check_chance(approach: Approach, defense: int, house: HouseRules = STANDARD) -> Fraction:
    """The chance that `social_combat.try_check` succeeds."""
    bonus = sum_of(approach.own) + sum_of(approach.added)
    return _throw_chance(bonus - defense, approach.edge, house)


def critical_chance(approach: Approach, defense: int, house: HouseRules = STANDARD) -> Fraction:
    """The chance that it is a critical success: the kept die explodes, and the total succeeds."""
    margin, edge = sum_of(approach.own) + sum_of(approach.added) - defense, approach.edge
    kept = list(_KEPT[edge].elements())
    won = (Fraction(*_explosion_weight(margin + f, house)) for f in kept if explodes(f, house))
    return sum(won, Fraction()) / len(kept)


def fate_chance(result: TryResult, house: HouseRules = STANDARD) -> Fraction:
    """The chance that the check is a success once one more fate point is spent on it."""
    if result.critical_failure:
        return Fraction()
    return _throw_chance(result.total - result.defense, Edge.NONE, house)


def _throw_chance(margin: int, edge: Edge, house: HouseRules) -> Fraction:
    """The chance of success, given the margin before the die is added."""
    hits, whole = 0, 1
    for face, weight in _KEPT[edge].items():
        if explodes(face, house):
            won, of = _explosion_weight(margin + face, house)
        elif house.succeeds(margin + face):
            won, of = _SURVIVES if needs_confirming(face, house) else (1, 1)
        else:
            continue
        hits, whole = hits * of + weight * won * whole, whole * of
    return Fraction(hits, whole * len(D6) ** edge.dice)


def _explosion_weight(margin: int, house: HouseRules) -> tuple[int, int]:
    """Explosions only add, so once the lowest face would do, the whole endless tail succeeds."""
    failing, whole = 0, 1
    while not house.succeeds(margin + min(D6)):
        whole *= len(D6)
        stops = sum(not explodes(f, house) and not house.succeeds(margin + f) for f in D6)
        failing = failing * len(D6) + stops
        margin += max(D6)
    return whole - failing, whole


def clock_odds(check: Fraction, size: int, windows: int, progress: int = 0) -> ClockOdds:
    """The odds of filling a clock with one try a window, each with the chance `check`."""
    check_size(size)
    limits.within(progress, "The clock's progress", 0, size)
    limits.within(windows, "The number of windows", 0, limits.HORIZON)
    won, scale, whole = int(progress == size), 1, check.denominator
    curve, median = [float(won)], 0 if won else None
    for window, won in enumerate(won_weights(check, size, windows, progress), 1):
        scale *= whole
        curve.append(won / scale)
        if median is None and curve[-1] >= 0.5 and 2 * won >= scale:
            median = window
    return ClockOdds(Fraction(won, scale), _mean(check, size, progress), median, curve)


def won_weights(check: Fraction, size: int, tries: int, progress: int) -> Iterator[int]:
    """The weight of having won by each try. That of try t is over `check.denominator ** t`."""
    hit, whole = check.numerator, check.denominator
    miss = whole - hit
    steps = [(at, moved(at, True), moved(at, False)) for at in range(size)]
    weights = [int(at == progress) for at in range(size + 1)]
    for left in range(tries, 0, -1):
        onward = [0] * (size + 1)
        onward[size] = weights[size] * whole
        # A step too far from the end to reach it in time needs no weight.
        for at, forward, back in steps if left >= size else steps[size - left :]:
            if weight := weights[at]:
                onward[forward] += weight * hit
                onward[back] += weight * miss
        weights = onward
        yield weights[size]


def _mean(check: Fraction, size: int, progress: int) -> Fraction | None:
    """The sum of the mean tries to climb each step, which include climbing back after a miss."""
    if not check and progress < size:
        return None
    hit, whole = check.numerator or 1, check.denominator
    # Each climb divides by the chance once more, so all of them are integers over this.
    scale = hit**size
    climbs: list[int] = []
    for at in range(size):
        climbs.append((whole * scale + (whole - hit) * sum(climbs[moved(at, False) :])) // hit)
    return Fraction(sum(climbs[progress:]), scale)


def largest_clock(check: Fraction, windows: int, wanted: Fraction) -> int:
    """The largest clock won with the wanted chance within so many windows, or 0 if none is.

    Every smaller clock fits too.
    """

    def too_big(size: int) -> bool:
        return clock_odds(check, size, windows).won < wanted

    # Doubling first keeps a hopeless check, whose fractions are long, away from large clocks.
    reach = 1
    while reach < limits.CLOCK and not too_big(reach):
        reach *= 2
    fits = reach // 2
    return fits + bisect_left(range(fits + 1, min(reach, limits.CLOCK) + 1), True, key=too_big)
