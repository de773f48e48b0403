"""Bargaining, at peace and in combat."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from parley.diplomacy.checks import Check, Speaker, roll_aid, roll_check, taking_prohibitions
from parley.diplomacy.difficulty import Target, as_stranger, bargain_difficulty
from parley.diplomacy.lies import Lie, LieResult, tell
from parley.errors import BadInputError, enforce
from parley.table.dice import Dice
from parley.table.house import STANDARD, HouseRules
from parley.table.scales import Deal, Relationship
from parley.table.terms import Term, sum_of
from parley.table.words import Word, fold, listed

CAUGHT_LYING = Term("caught lying", 2)
STANCES = (Relationship.ALLY, Relationship.INDIFFERENT, Relationship.ENEMY)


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
    deal: str
    combat: bool = False
    lie: LieResult | None = None
    check: Check | None = None
    total: int | None = None
    margin: int | None = None
    outcome: Outcome = Outcome.REFUSED
    counter_offer: str | None = None
    stance: Relationship | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "deal", Deal.if_printed(self.deal))
        if self.counter_offer:
            force_setattr(self, "counter_offer", Deal.if_printed(self.counter_offer))


def outcome_of(margin: int, deal: str, house: HouseRules) -> Outcome:
    if house.succeeds(margin):
        return Outcome.ACCEPTED
    if margin <= -10:
        return Outcome.TALKS_OVER
    # Ruling: the easiest deal has no better step to counter with.
    if margin >= -5 and house.deal_ladder.index(deal) > 0:
        return Outcome.COUNTER_OFFER
    return Outcome.REFUSED


def stance_of(outcome: Outcome, margin: int) -> Relationship:
    """How an opponent stands for the rest of the fight (ruling)."""
    if outcome is not Outcome.ACCEPTED:
        return Relationship.ENEMY
    return Relationship.ALLY if margin > 10 else Relationship.INDIFFERENT


def stance_after(held: Relationship | None, won: Relationship) -> Relationship:
    """Ruling: a later plea can better the stance `held` in this fight, but never takes it back."""
    return min(held or won, won, key=STANCES.index)


def stance_on_taking_counter(held: Relationship | None) -> Relationship:
    """Ruling: a counter-offer that is taken in a fight counts as a bare success."""
    return stance_after(held, stance_of(Outcome.ACCEPTED, 0))


def read_stance(word: str) -> Relationship:
    """A stance that the GM sets. Stances have the same three words on every ladder."""
    for stance in STANCES:
        if len(fold(word)) >= 3 and stance.startswith(fold(word)):
            return stance
    raise BadInputError(f"“{word}” is no stance in a fight.", f"Use {listed(STANCES, 'or')}")


def proposed(
    target: Target, deal: str | None, lie: Lie | None, held: bool, combat: bool, house: HouseRules
) -> BargainResult:
    """A bargain before its Diplomacy die: a lie that held is the truth, a caught one adds 2."""
    if lie and lie.disguised and held:
        target = as_stranger(target, house)
    deal = house.deal_ladder.read(lie.claim if lie and lie.claim and held else deal)
    terms = bargain_difficulty(target, deal, combat, house)
    if lie and not held:
        terms = (*terms, CAUGHT_LYING)
    return BargainResult(difficulty=sum_of(terms), difficulty_terms=terms, deal=deal, combat=combat)


def judged(result: BargainResult, check: Check, house: HouseRules) -> BargainResult:
    """The bargain as this check decides it, in place of any earlier check."""
    margin = check.total - result.difficulty
    result = replace(result, check=check, total=check.total, margin=margin)
    return awarded(result, outcome_of(margin, result.deal, house), house)


def awarded(result: BargainResult, outcome: Outcome, house: HouseRules) -> BargainResult:
    countered, deals = outcome is Outcome.COUNTER_OFFER, house.deal_ladder
    if countered and result.deal == deals.easiest:
        raise BadInputError(f"The deal is {result.deal}, so it has no better step to counter with.")
    return replace(
        result,
        outcome=outcome,
        counter_offer=deals.better(result.deal) if countered else None,
        stance=stance_of(outcome, result.margin or 0) if result.combat else None,
    )


def bargain(
    target: Target,
    speaker: Speaker,
    dice: Dice,
    *,
    deal: str | None = None,
    lie: Lie | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
    force: bool = False,
) -> BargainResult:
    """Put a deal to one target, or to a group that acts as one (see `as_one`)."""
    return bargain_with_each(
        [target], speaker, dice, deal=deal, lie=lie, combat=combat, house=house, force=force
    )[0]


def bargain_with_each(
    targets: Sequence[Target],
    speaker: Speaker,
    dice: Dice,
    *,
    deal: str | None = None,
    lie: Lie | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
    force: bool = False,
) -> tuple[BargainResult, ...]:
    """Put a deal to targets who each decide alone: one lie, one round of aid, a die for each."""
    enforce(taking_prohibitions(speaker, combat, house), force)
    return put_to_each([(target, deal) for target in targets], speaker, dice, lie, combat, house)


def put_to_each(
    deals: Sequence[tuple[Target, str | None]],
    speaker: Speaker,
    dice: Dice,
    lie: Lie | None,
    combat: bool,
    house: HouseRules,
) -> tuple[BargainResult, ...]:
    """The dice of a bargain with several targets, each on a deal of its own."""
    if speaker.total is not None and len(deals) > 1:
        raise BadInputError(
            "Those who decide alone each get a die of their own, so one total will not do.",
            "Give a die for each, or bargain with them one by one",
        )
    told = tell(lie, dice, house) if lie else None
    aid = roll_aid(speaker, dice, house)
    results = []
    for target, deal in deals:
        put = replace(proposed(target, deal, lie, not told or told.held, combat, house), lie=told)
        purpose = f"the Diplomacy die against {target.name}" if target.name else ""
        results.append(judged(put, roll_check(speaker, dice, aid, purpose), house))
    return tuple(results)
