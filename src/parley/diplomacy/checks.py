"""The hero's side of a Diplomacy check: the d20, aid, taking 5 or 10, and Conviction."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from parley.errors import BadInputError, RuleError, enforce
from parley.table import limits
from parley.table.dice import Dice, points_spent
from parley.table.house import STANDARD, Aiding, HouseRules
from parley.table.terms import Term, check_modifiers, sum_of

D20 = range(1, 21)


class Aid(Struct, frozen=True):
    """A helper, with their bonus in the skill that is checked."""

    name: str
    bonus: int


class AidResult(Struct, frozen=True):
    name: str
    die: int
    total: int
    gives: int


class Speaker(Struct, frozen=True):
    """Whoever makes the check.

    `take` stands in for the die. `total` is a sum called out at the table: it stands in for
    the die and the bonus, and modifiers and aid are still added to it. `skill` names the bonus.
    """

    bonus: int
    modifiers: tuple[Term, ...] = ()
    helpers: tuple[Aid, ...] = ()
    take: int | None = None
    total: int | None = None
    name: str = ""
    skill: str = "Diplomacy"

    def __post_init__(self) -> None:
        limits.within(self.bonus, "The bonus")
        limits.within(len(self.helpers), "The number of helpers", 0, limits.CROWD)
        check_modifiers(self.modifiers)
        if self.total is not None:
            limits.within(self.total, "The total", -2 * limits.STAT, 2 * limits.STAT)
        if self.take not in (None, 5, 10):
            raise BadInputError("A hero can take 5 or take 10, and nothing else.")
        if self.take and self.total is not None:
            raise BadInputError(f"Taking {self.take} leaves no total to call out.", "Choose one")

    @property
    def rolls(self) -> bool:
        return self.take is None and self.total is None


class Check(Struct, frozen=True):
    """A check as it fell. `own` is what the player can add up; `added` is the rest."""

    total: int
    own: tuple[Term, ...]
    added: tuple[Term, ...]
    bonus: int
    die: int | None = None
    take: int | None = None
    aid: tuple[AidResult, ...] = ()
    rerolls: tuple[int, ...] = ()
    skill: str = "Diplomacy"


def taking_prohibitions(speaker: Speaker, combat: bool, house: HouseRules) -> Iterator[RuleError]:
    if speaker.take == 5 and not house.take_5:
        yield RuleError("no_take_5", "This table's house rules have no taking 5.", "Roll the die")
    if combat and speaker.take == 10:
        yield RuleError(
            "take_10_in_combat",
            "Nobody can take 10 in combat.",
            "Roll, or take 5" if house.take_5 else "Roll the die",
        )


def aid_from(total: int, house: HouseRules) -> int:
    """+2 for reaching 10; +3 for over 20, +4 for over 30, and so on, unless aid is flat."""
    if not house.succeeds(total - 10):
        return 0
    return 2 if house.aid is Aiding.FLAT else 2 + max(0, (total - 11) // 10)


def roll_aid(speaker: Speaker, dice: Dice, house: HouseRules) -> tuple[AidResult, ...]:
    results = []
    for helper in speaker.helpers:
        die = dice.roll(20, f"{helper.name}'s die to aid")
        total = die + helper.bonus
        results.append(AidResult(helper.name, die, total, aid_from(total, house)))
    return tuple(results)


def roll_check(
    speaker: Speaker, dice: Dice, aid: tuple[AidResult, ...] = (), purpose: str = ""
) -> Check:
    die = dice.roll(20, purpose or f"the {speaker.skill} die") if speaker.rolls else None
    own = own_terms(speaker, die)
    added = (*speaker.modifiers, *(Term(f"{a.name}'s aid", a.gives) for a in aid))
    total = sum_of(own) + sum_of(added)
    check = Check(total, own, added, speaker.bonus, die, speaker.take, aid, skill=speaker.skill)
    for _, bought in points_spent(dice):
        check = spend_conviction(check, bought, force=True)
    return check


def own_terms(speaker: Speaker, die: int | None) -> tuple[Term, ...]:
    if speaker.total is not None:
        return (Term("called out", speaker.total),)
    first = Term("taken", speaker.take or 0) if die is None else Term("on the d20", die)
    return first, Term(speaker.skill, speaker.bonus)


def conviction_prohibitions(check: Check, house: HouseRules) -> Iterator[RuleError]:
    if not house.conviction:
        yield RuleError("no_conviction", "This table's house rules have no Conviction.")
    if check.rerolls:
        yield RuleError("one_conviction", "Only one Conviction point may be spent on a check.")


def spend_conviction(
    check: Check, dice: Dice, force: bool = False, house: HouseRules = STANDARD
) -> Check:
    """Reroll the d20. A reroll of 1 to 10 gains 10, and the better of the two stands."""
    if check.take:
        raise BadInputError(f"Conviction rerolls a die, and taking {check.take} rolls none.")
    enforce(conviction_prohibitions(check, house), force)
    face = dice.roll(20, "the Conviction reroll")
    low = [Term("for a low reroll", 10)] if face <= 10 else []
    again = (Term("on the reroll", face), *low, Term(check.skill, check.bonus))
    own = max(check.own, again, key=sum_of)
    return replace(
        check, total=sum_of(own) + sum_of(check.added), own=own, rerolls=(*check.rerolls, face)
    )
