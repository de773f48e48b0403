"""The odds of an opposed check."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from msgspec import Struct

from parley.diplomacy import OpposedResult, Speaker
from parley.diplomacy.checks import D20
from parley.diplomacy.opposed import check_sides, leaders, rank
from parley.odds.weights import rerolls_of, unaided_checks


class OpposedOdds(Struct, frozen=True):
    """`wins` has every tie resolved. `tie` is the chance that the top total is shared at first."""

    wins: tuple[Fraction, ...]
    tie: Fraction


def opposed_odds(speakers: Sequence[Speaker]) -> OpposedOdds:
    """Each side's chance in `diplomacy.negotiate`."""
    check_sides(len(speakers))
    sides = [[rank(check) for check in unaided_checks(speaker)] for speaker in speakers]
    whole = len(D20) ** len(sides)
    wins, outright = [], 0
    for n, side in enumerate(sides):
        rivals = sides[:n] + sides[n + 1 :]
        wins.append(sum((_share(mine, rivals) for mine in side), Fraction()) / whole)
        for total, _ in side:
            outright += prod(sum(theirs < total for theirs, _ in rival) for rival in rivals)
    return OpposedOdds(tuple(wins), 1 - Fraction(outright, whole))


def reroll_chance(result: OpposedResult, side: int) -> Fraction:
    """The chance that a side wins once a Conviction point is spent on its die."""
    chance, checks = Fraction(), list(result.checks)
    for again in rerolls_of(result.checks[side]):
        checks[side] = again
        if (tied := leaders(checks)) == leaders(result.checks):
            chance += side == result.winner
        elif side in tied:
            chance += Fraction(1, len(tied))
    return chance / len(D20)


def _share(mine: tuple[int, int], rivals: Sequence[list[tuple[int, int]]]) -> Fraction:
    """The weight of winning with this rank. Among k + 1 tied sides the rerolls favour nobody."""
    by_ties = [1]
    for rival in rivals:
        below, level = sum(theirs < mine for theirs in rival), rival.count(mine)
        if level:
            pairs = zip([*by_ties, 0], [0, *by_ties], strict=True)
            by_ties = [a * below + b * level for a, b in pairs]
        else:
            by_ties = [a * below for a in by_ties]
    return sum((Fraction(weight, k + 1) for k, weight in enumerate(by_ties)), Fraction())
