"""The odds of a bargain."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import prod
from typing import TypeVar

from msgspec import Struct

from parley.diplomacy import Lie, Outcome, Relationship, Speaker, Target
from parley.diplomacy.bargaining import STANCES, outcome_of, proposed, stance_of
from parley.diplomacy.checks import D20
from parley.odds.weights import (
    aid_weights,
    count_weights,
    lie_weights,
    total_weights,
    unaided_totals,
)
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import Term

_Rung = TypeVar("_Rung", bound=str)


class BargainOdds(Struct, frozen=True):
    """With a lie, `difficulty` is that of the lie holding. `stances` is None outside combat."""

    difficulty: int
    difficulty_terms: tuple[Term, ...]
    outcomes: dict[Outcome, Fraction]
    stances: dict[Relationship, Fraction] | None
    lie_holds: Fraction | None
    difficulty_if_caught: int | None


class GroupOdds(Struct, frozen=True):
    """`how_many[n]` is the chance that exactly n of the targets accept."""

    all: Fraction
    any: Fraction
    how_many: tuple[Fraction, ...]


def bargain_odds(
    target: Target,
    speaker: Speaker,
    *,
    deal: str | None = None,
    lie: Lie | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
) -> BargainOdds:
    """The chance of each outcome of `diplomacy.bargain`."""
    totals, lies = total_weights(speaker, house), lie_weights(lie, house)
    put = {held: proposed(target, deal, lie, held, combat, house) for held in (True, False)}
    outcomes = Counter(dict.fromkeys(Outcome, 0))
    stances: Counter[Relationship] = Counter()
    for held, lie_weight in lies.items():
        for total, weight in totals.items():
            margin = total - put[held].difficulty
            outcome = outcome_of(margin, put[held].deal, house)
            outcomes[outcome] += lie_weight * weight
            stances[stance_of(outcome, margin)] += lie_weight * weight
    whole = outcomes.total()
    return BargainOdds(
        put[True].difficulty,
        put[True].difficulty_terms,
        {outcome: Fraction(weight, whole) for outcome, weight in outcomes.items()},
        {stance: Fraction(stances[stance], whole) for stance in STANCES} if combat else None,
        Fraction(lies[True], lies.total()) if lie else None,
        put[False].difficulty if lie else None,
    )


def chance_against(difficulty: int, speaker: Speaker, house: HouseRules = STANDARD) -> Fraction:
    """The chance that a check succeeds against a Difficulty that is already settled."""
    totals = total_weights(speaker, house)
    hits = sum(weight for total, weight in totals.items() if house.succeeds(total - difficulty))
    return Fraction(hits, totals.total())


def group_odds(
    targets: Sequence[Target],
    speaker: Speaker,
    *,
    deal: str | None = None,
    lie: Lie | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
) -> GroupOdds:
    """How many accept in `diplomacy.bargain_with_each`.

    The lie and the aid are shared, so the answers are independent only once those are fixed.
    """
    faces, aids = _winning_faces(speaker, house), aid_weights(speaker, house)
    how_many = [0] * (len(targets) + 1)
    for held, lie_weight in lie_weights(lie, house).items():
        needs = [proposed(each, deal, lie, held, combat, house).difficulty for each in targets]
        for aid, aid_weight in aids.items():
            yeses = [faces(needed - aid) for needed in needs]
            for n, weight in enumerate(count_weights(yeses, len(D20))):
                how_many[n] += lie_weight * aid_weight * weight
    whole = sum(how_many)
    chances = tuple(Fraction(weight, whole) for weight in how_many)
    return GroupOdds(chances[-1], 1 - chances[0], chances)


def chances_by_deal(
    targets: Sequence[Target],
    speaker: Speaker,
    *,
    lie: Lie | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
) -> dict[str, Fraction]:
    """The `all` of `group_odds` on each deal, for far less work."""
    faces, aids = _winning_faces(speaker, house), aid_weights(speaker, house)
    lies = lie_weights(lie, house)

    @cache
    def all_accept(*difficulties: int) -> int:
        alike = Counter(difficulties).items()
        return sum(
            weight * prod(faces(needed - aid) ** count for needed, count in alike)
            for aid, weight in aids.items()
        )

    def weight_on(deal: str, held: bool) -> int:
        puts = (proposed(target, deal, lie, held, combat, house) for target in targets)
        return lies[held] * all_accept(*(put.difficulty for put in puts))

    whole = lies.total() * sum(aids.values()) * len(D20) ** len(targets)
    return {
        deal: Fraction(sum(weight_on(deal, held) for held in lies), whole)
        for deal in house.deal_ladder
    }


def _winning_faces(speaker: Speaker, house: HouseRules) -> Callable[[int], int]:
    """How many faces of the die succeed, with no aid, against a Difficulty."""
    totals = unaided_totals(speaker)
    return cache(lambda difficulty: sum(house.succeeds(total - difficulty) for total in totals))


def cheapest_deal(
    chances: Mapping[_Rung, Fraction], wanted: Fraction, house: HouseRules = STANDARD
) -> _Rung | None:
    """The deal that gives the least away and still reaches the wanted chance."""
    enough = [deal for deal, chance in chances.items() if chance >= wanted]
    return max(enough, key=house.deal_ladder.index, default=None)
