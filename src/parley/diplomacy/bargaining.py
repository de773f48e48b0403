"""Bargaining, at peace and in combat."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy.checks import Check, Speaker, roll_aid, roll_check, taking_prohibitions
from parley.diplomacy.difficulty import Target, bargain_difficulty
from parley.diplomacy.lies import Lie, LieResult, tell
from parley.diplomacy.scales import Deal, Relationship
from parley.errors import BadInputError
from parley.table.dice import Dice
from parley.table.house import STANDARD, HouseRules
from parley.table.prohibitions import enforce
from parley.table.terms import Term, sum_of
from parley.table.words import Word

CAUGHT_LYING = Term("caught lying", 2)


class Outcome(Word):
    ACCEPTED = "accepted"
    COUNTER_OFFER = "counter-offer"
    REFUSED = "refused"
    TALKS_OVER = "talks-over"


class BargainResult(Struct, frozen=True, kw_only=True):
    """One check of a bargain. `deal` is the one that the check used, true or claimed.

    `check`, `total` and `margin` are None where the GM awarded the outcome.
    """

    difficulty: int
    difficulty_terms: tuple[Term, ...]
    deal: Deal
    combat: bool = False
    lie: LieResult | None = None
    check: Check | None = None
    total: int | None = None
    margin: int | None = None
    outcome: Outcome = Outcome.REFUSED
    counter_offer: Deal | None = None
    stance: Relationship | None = None


def outcome_of(margin: int, deal: Deal, house: HouseRules) -> Outcome:
    if house.succeeds(margin):
        return Outcome.ACCEPTED
    if margin <= -10:
        return Outcome.TALKS_OVER
    # Ruling: a fantastic deal has no better step to counter with.
    if margin >= -5 and deal is not Deal.FANTASTIC:
        return Outcome.COUNTER_OFFER
    return Outcome.REFUSED


def stance_of(outcome: Outcome, margin: int) -> Relationship:
    """How an opponent stands for the rest of the fight (ruling)."""
    if outcome is not Outcome.ACCEPTED:
        return Relationship.ENEMY
    return Relationship.ALLY if margin > 10 else Relationship.INDIFFERENT


def proposed(
    target: Target, deal: Deal, lie: Lie | None, held: bool, combat: bool, house: HouseRules
) -> BargainResult:
    """A bargain before its Diplomacy die: a lie that held uses the claim, a caught one adds 2."""
    deal = Deal(lie.claim if lie and lie.claim and held else deal)
    terms = bargain_difficulty(target, deal, combat, house)
    if lie and not held:
        terms = (*terms, CAUGHT_LYING)
    return BargainResult(difficulty=sum_of(terms), difficulty_terms=terms, deal=deal, combat=combat)


def judged(result: BargainResult, check: Check, house: HouseRules) -> BargainResult:
    """The bargain as this check decides it, in place of any earlier check."""
    margin = check.total - result.difficulty
    result = replace(result, check=check, total=check.total, margin=margin)
    return awarded(result, outcome_of(margin, result.deal, house))


def awarded(result: BargainResult, outcome: Outcome) -> BargainResult:
    countered = outcome is Outcome.COUNTER_OFFER
    if countered and result.deal is Deal.FANTASTIC:
        raise BadInputError("A fantastic deal has no better step to counter with.")
    return replace(
        result,
        outcome=outcome,
        counter_offer=result.deal.better if countered else None,
        stance=stance_of(outcome, result.margin or 0) if result.combat else None,
    )


def bargain(
    target: Target,
    speaker: Speaker,
    dice: Dice,
    *,
    deal: Deal = Deal.EVEN,
    lie: Lie | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
) -> BargainResult:
    """Put a deal to one target, or to a group that acts as one (see `as_one`)."""
    return bargain_with_each(
        [target], speaker, dice, deal=deal, lie=lie, combat=combat, house=house
    )[0]


def bargain_with_each(
    targets: Sequence[Target],
    speaker: Speaker,
    dice: Dice,
    *,
    deal: Deal = Deal.EVEN,
    lie: Lie | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
    force: bool = False,
) -> tuple[BargainResult, ...]:
    """Put a deal to targets who each decide alone: one lie, one round of aid, a die for each."""
    enforce(taking_prohibitions(speaker, combat), force)
    if speaker.total is not None and len(targets) > 1:
        raise BadInputError(
            "Those who decide alone each get a die of their own, so one total will not do.",
            "Give a die for each, or bargain with them one by one",
        )
    told = tell(lie, dice, house) if lie else None
    aid = roll_aid(speaker, dice, house)
    results = []
    for target in targets:
        put = replace(proposed(target, deal, lie, not told or told.held, combat, house), lie=told)
        purpose = f"the Diplomacy die against {target.name}" if target.name else ""
        results.append(judged(put, roll_check(speaker, dice, aid, purpose), house))
    return tuple(results)
