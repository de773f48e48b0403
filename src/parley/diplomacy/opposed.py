"""Opposed checks: a negotiation, or two advocates before a judge."""

from collections.abc import Sequence

from msgspec import Struct

from parley.diplomacy.checks import Check, Speaker, roll_check, taking_prohibitions
from parley.errors import BadInputError, enforce
from parley.table import limits
from parley.table.dice import Dice
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import sum_of


class OpposedResult(Struct, frozen=True):
    """`winner` is an index into `checks`. Each tie-break maps the tied indexes to their dice."""

    checks: tuple[Check, ...]
    winner: int
    tie_breaks: tuple[dict[int, int], ...] = ()


def check_sides(count: int) -> None:
    if count < 2:
        raise BadInputError("An opposed check needs two or more sides.")
    limits.within(count, "The number of sides", 2, limits.CROWD)


def rank(check: Check) -> tuple[int, int]:
    """Ruling: the total counts first, then the bonus with its modifiers."""
    return check.total, check.bonus + sum_of(check.added)


def negotiate(
    speakers: Sequence[Speaker], dice: Dice, *, house: HouseRules = STANDARD, force: bool = False
) -> OpposedResult:
    """Everyone rolls Diplomacy, and the highest total has the advantage."""
    check_sides(len(speakers))
    for speaker in speakers:
        enforce(taking_prohibitions(speaker, False, house), force)
    names = [speaker.name or f"side {n}" for n, speaker in enumerate(speakers, 1)]
    checks = [
        roll_check(speaker, dice, purpose=f"{name}'s Diplomacy die")
        for speaker, name in zip(speakers, names, strict=True)
    ]
    return decided(checks, names, dice)


def leaders(checks: Sequence[Check]) -> list[int]:
    best = max(map(rank, checks))
    return [n for n, check in enumerate(checks) if rank(check) == best]


def decided(checks: Sequence[Check], names: Sequence[str], dice: Dice) -> OpposedResult:
    """Who wins with these checks."""
    tied, tie_breaks = leaders(checks), []
    # Ruling: sides that are still tied roll again. Their bonuses are equal, so the dice decide.
    while len(tied) > 1:
        faces = {n: dice.roll(20, f"{names[n]}'s die to break the tie") for n in tied}
        tie_breaks.append(faces)
        tied = [n for n, face in faces.items() if face == max(faces.values())]
    return OpposedResult(tuple(checks), tied[0], tuple(tie_breaks))
