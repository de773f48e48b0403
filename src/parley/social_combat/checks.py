"""A hero's check against a social defense, and the fate points spent on it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from parley.errors import BadInputError, RuleError, enforce
from parley.social_combat.d6 import Edge, Throw, is_critical_failure, throw
from parley.table import limits
from parley.table.dice import Dice, points_spent
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import Term, check_modifiers, sum_of

SKILL_BONUS = 2


class Tag(Struct, frozen=True):
    """A story tag (+2) or a weakness tag (−2). A roll takes one."""

    name: str
    weakness: bool = False


class Approach(Struct, frozen=True):
    """How a hero goes about a try.

    `helpers` give advantage or, where the GM can `count_help`, +1 each. `total` is a sum called
    out at the table: it stands in for the dice, the attribute and the skill.
    """

    bonus: int
    attribute: str = "bonus"
    skill: str = ""
    advantage: bool = False
    disadvantage: bool = False
    modifiers: tuple[Term, ...] = ()
    helpers: int = 0
    count_help: bool = False
    tag: Tag | None = None
    total: int | None = None

    def __post_init__(self) -> None:
        limits.within(self.bonus, "The bonus")
        limits.within(self.helpers, "The number of helpers", 0, limits.CROWD)
        limits.within(self.total or 0, "The total", -2 * limits.STAT, 2 * limits.STAT)
        check_modifiers(self.added)

    @property
    def edge(self) -> Edge:
        helped = self.helpers > 0 and not self.count_help
        return Edge.of(self.advantage or helped, self.disadvantage)

    @property
    def own(self) -> tuple[Term, ...]:
        skill = [Term(self.skill, SKILL_BONUS)] if self.skill else []
        return Term(self.attribute, self.bonus), *skill

    @property
    def added(self) -> tuple[Term, ...]:
        terms = list(self.modifiers)
        if self.helpers and self.count_help:
            terms.append(Term("help", self.helpers))
        if self.tag:
            terms.append(Term(self.tag.name, -2 if self.tag.weakness else 2))
        return tuple(terms)


class TryResult(Struct, frozen=True, kw_only=True):
    """A check as it fell. `own` is what the player can add up; `added` is the rest."""

    defense: int
    own: tuple[Term, ...]
    added: tuple[Term, ...]
    throw: Throw | None = None
    fate: tuple[Throw, ...] = ()
    total: int = 0
    success: bool = False
    critical_success: bool = False
    critical_failure: bool = False


def try_check(
    approach: Approach, defense: int, dice: Dice, house: HouseRules = STANDARD
) -> TryResult:
    """d6 + attribute + skill + modifiers, against a social defense."""
    thrown = None
    if approach.total is None:
        thrown = throw(dice, approach.edge, house, "the hero's die")
        own = (Term("on the d6", thrown.value), *approach.own)
    else:
        own = (Term("called out", approach.total),)
    result = _judged(TryResult(defense=defense, own=own, added=approach.added, throw=thrown), house)
    for point, bought in points_spent(dice):
        if point.forced or not result.critical_failure:
            result = spend_fate(result, bought, house, force=True)
    return result


def fate_prohibitions(result: TryResult) -> Iterator[RuleError]:
    if result.critical_failure:
        yield RuleError("fate_on_critical_failure", "No fate point undoes a critical failure.")


def spend_fate(
    result: TryResult, dice: Dice, house: HouseRules = STANDARD, force: bool = False
) -> TryResult:
    """Buy one more die and add it. A 6 chains, and a 1 is confirmed."""
    enforce(fate_prohibitions(result), force)
    if len(result.fate) >= limits.STAT:
        raise BadInputError(f"A check takes at most {limits.STAT} fate points.")
    bought = throw(dice, Edge.NONE, house, "the die bought with fate")
    own = (*result.own, Term("from fate", bought.value))
    return _judged(replace(result, own=own, fate=(*result.fate, bought)), house)


def _judged(result: TryResult, house: HouseRules) -> TryResult:
    total = sum_of(result.own) + sum_of(result.added)
    latest = result.fate[-1] if result.fate else result.throw
    botched = latest is not None and is_critical_failure(latest.confirming)
    success = not botched and house.succeeds(total - result.defense)
    exploded = bool(result.fate or (result.throw and result.throw.explosions))
    return replace(
        result,
        total=total,
        success=success,
        critical_success=success and exploded and not house.plain_d6,
        critical_failure=botched,
    )
