"""Integer weights: of the parts of a Diplomacy check, and of how many answers are yes."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product

from parley.diplomacy.checks import (
    D20,
    Check,
    Speaker,
    aid_from,
    own_terms,
    roll_check,
    spend_conviction,
)
from parley.diplomacy.lies import Lie, tell
from parley.table.dice import TypedDice
from parley.table.house import HouseRules
from parley.table.terms import sum_of


def unaided_checks(speaker: Speaker) -> list[Check]:
    """The check for each face, all equally likely. They are alike where no die is rolled."""
    return [roll_check(speaker, TypedDice([face])) for face in D20]


def unaided_totals(speaker: Speaker) -> list[int]:
    """The totals of `unaided_checks`, lowest first. No face of the d20 does more than add."""
    lowest = sum_of((*own_terms(speaker, D20[0] if speaker.rolls else None), *speaker.modifiers))
    return list(range(lowest, lowest + len(D20))) if speaker.rolls else [lowest] * len(D20)


def aid_weights(speaker: Speaker, house: HouseRules) -> Mapping[int, int]:
    """What all the helpers give together."""
    weights: Mapping[int, int] = {0: 1}
    for helper in speaker.helpers:
        weights = _sums(weights, Counter(aid_from(face + helper.bonus, house) for face in D20))
    return weights


def total_weights(speaker: Speaker, house: HouseRules) -> Counter[int]:
    totals = Counter(unaided_totals(speaker))
    return _sums(totals, aid_weights(speaker, house)) if speaker.helpers else totals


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


def count_weights(yeses: Sequence[int], whole: int) -> list[int]:
    """The weight of each number of yeses, given each answer's weight of yes out of `whole`."""
    # The weights are the coefficients of a product of (no + yes × x). With x a power of two that
    # no weight reaches, the whole polynomial is one integer, and each factor one multiplication.
    size = (whole ** len(yeses)).bit_length() // 8 + 1
    packed = 1
    for yes in yeses:
        packed = packed * (whole - yes) + (packed * yes << 8 * size)
    raw = packed.to_bytes(size * (len(yeses) + 1), "little")
    return [int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size)]


def without(counts: Sequence[int], yes: int, whole: int, wanted: int) -> int:
    """The weight of exactly so many yeses, once one answer is divided out of the `counts`."""
    if not 0 <= wanted < len(counts) - 1:
        return 0
    if yes == whole:
        return counts[wanted + 1] // whole
    weight, no = 0, whole - yes
    for count in counts[: wanted + 1]:
        weight = (count - weight * yes) // no
    return weight
