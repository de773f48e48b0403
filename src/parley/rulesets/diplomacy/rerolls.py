"""What a Conviction point could do for a check."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

import msgspec
from msgspec import Struct

from parley.diplomacy import BargainResult, BefriendResult, Grade, OpposedResult, Outcome
from parley.diplomacy import bargaining as bargain_rules
from parley.diplomacy import befriending as befriend_rules
from parley.diplomacy.checks import Check
from parley.engine.reports import CheckReport
from parley.odds.opposed import reroll_chance
from parley.odds.weights import rerolls_of
from parley.storage import journal
from parley.storage.changes import changes_of
from parley.storage.settings import Settings
from parley.storage.store import Store
from parley.table import HouseRules, Ladder

T = TypeVar("T")


class Hope(Struct, frozen=True):
    """The chance that a reroll betters a failure, and the best `aim` that it has any chance of."""

    chance: Fraction = Fraction()
    aim: str = ""


_BARGAIN_AIMS = {
    Outcome.ACCEPTED: "to turn it",
    Outcome.COUNTER_OFFER: "for a counter-offer",
    Outcome.REFUSED: "to keep talks open",
}
_BEFRIENDING_AIMS = {Grade.SUCCESS: "to turn it", Grade.FAILURE: "to make it a plain failure"}


def hope_of_bargain(result: BargainResult, check: Check, house: HouseRules) -> Hope | None:
    """None for a check that succeeded, here and below."""
    if result.outcome is Outcome.ACCEPTED:
        return None

    def outcome(new: Check) -> Outcome:
        return bargain_rules.judged(result, new, house).outcome

    return _hope(check, outcome, result.outcome, list(Outcome), _BARGAIN_AIMS)


def hope_of_befriending(result: BefriendResult, check: Check, house: HouseRules) -> Hope | None:
    if result.grade.succeeded:
        return None

    def grade(new: Check) -> Grade:
        return befriend_rules.judged(result, new, house).grade

    return _hope(check, grade, result.grade, list(Grade), _BEFRIENDING_AIMS)


def hope_of_side(result: OpposedResult, side: int) -> Hope | None:
    return None if side == result.winner else Hope(reroll_chance(result, side), "to turn it")


def _hope(
    check: Check, judge: Callable[[Check], T], now: T, ranked: list[T], aims: dict[T, str]
) -> Hope:
    """`ranked` has every result, the best first."""
    results = [judge(new) for new in rerolls_of(check)]
    for wanted, aim in aims.items():
        reached = sum(ranked.index(each) <= ranked.index(wanted) for each in results)
        if reached and ranked.index(wanted) < ranked.index(now):
            return Hope(Fraction(reached, len(results)), aim)
    return Hope()


def ladders_changed_since(store: Store, check: CheckReport) -> bool:
    """A check is in the words of its ladders, so it cannot be judged again under others."""
    for record in journal.records_after(store, check.entry):
        for change in changes_of(store, record.id):
            if change.table == Settings.table and change.before:
                then = msgspec.json.decode(change.before, type=Settings).house
                return _ladders(then) != _ladders(store.settings.house)
    return False


def _ladders(house: HouseRules) -> tuple[Ladder, Ladder]:
    return house.relationship_ladder, house.deal_ladder
