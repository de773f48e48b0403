"""The parts of a Diplomacy check as integer weights, found by playing every face."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product

from parley.diplomacy.checks import D20, Check, Speaker, aid_from, roll_check, spend_conviction
from parley.diplomacy.lies import Lie, tell
from parley.table.dice import TypedDice
from parley.table.house import HouseRules


def unaided_checks(speaker: Speaker) -> list[Check]:
    """The check for each face, all equally likely. They are alike where no die is rolled."""
    return [roll_check(speaker, TypedDice([face])) for face in D20]


def unaided_totals(speaker: Speaker) -> list[int]:
    """The totals of `unaided_checks`, lowest first. No face of the d20 does more than add."""
    lowest = roll_check(speaker, TypedDice([min(D20)]))
    return [lowest.total + (face - lowest.die if lowest.die else 0) for face in D20]


def aid_weights(speaker: Speaker, house: HouseRules) -> Mapping[int, int]:
    """What all the helpers give together."""
    weights: Mapping[int, int] = {0: 1}
    for helper in speaker.helpers:
        weights = _sums(weights, Counter(aid_from(face + helper.bonus, house) for face in D20))
    return weights


def total_weights(speaker: Speaker, house: HouseRules) -> Counter[int]:
    return _sums(Counter(unaided_totals(speaker)), aid_weights(speaker, house))


def lie_weights(lie: Lie | None, house: HouseRules) -> Counter[bool]:
    """Whether the lie holds. With no lie there is nothing to catch."""
    if lie is None:
        return Counter({True: 1})
    return Counter(tell(lie, TypedDice(faces), house).held for faces in product(D20, D20))


def conviction_chance(check: Check, succeeds: Callable[[Check], bool]) -> Fraction:
    """The chance that the check `succeeds` once a Conviction point is spent on it."""
    return Fraction(sum(map(succeeds, rerolls_of(check))), len(D20))


def rerolls_of(check: Check) -> list[Check]:
    return [spend_conviction(check, TypedDice([face]), force=True) for face in D20]


def _sums(left: Mapping[int, int], right: Mapping[int, int]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for (a, a_weight), (b, b_weight) in product(left.items(), right.items()):
        sums[a + b] += a_weight * b_weight
    return sums
