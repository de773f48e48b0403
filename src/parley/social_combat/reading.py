"""Reading someone: Deft or Smart against their Deft. All of it is a ruling."""

from parley.social_combat.checks import TryResult
from parley.table.games import Attribute
from parley.table.terms import Term

READING_ATTRIBUTES = (Attribute.DEFT, Attribute.SMART)


def reading_difficulty(deft: int) -> tuple[Term, ...]:
    """The terms whose sum is the Difficulty of reading an NPC with this Deft."""
    return Term("base", 4), Term("Deft", deft)


def facts_read(result: TryResult) -> int:
    """How many wants or fears a check learns."""
    if not result.success:
        return 0
    return 2 if result.critical_success else 1
