"""The opponent's social defense, rolled once for the whole encounter."""

from msgspec import Struct

from parley.social_combat.checks import SKILL_BONUS, Approach
from parley.social_combat.d6 import Throw, throw
from parley.table.dice import Dice
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import Term, sum_of


class Defense(Struct, frozen=True):
    value: int
    terms: tuple[Term, ...]
    throw: Throw


def roll_defense(
    opponent: Approach, dice: Dice, influence: bool = True, house: HouseRules = STANDARD
) -> Defense:
    """d6 + the attribute that fits the opponent's personality + 2 for Influence."""
    # Ruling: the die explodes, and cannot critically fail.
    thrown = throw(dice, opponent.edge, house, "the defense die", can_fail=False)
    terms = (
        Term("on the d6", thrown.value),
        *opponent.own,
        *([Term("Influence", SKILL_BONUS)] if influence else []),
        *opponent.added,
    )
    return Defense(sum_of(terms), terms, thrown)
