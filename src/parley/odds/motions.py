"""The odds of calling a motion."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from parley.diplomacy import Outcome, Speaker, Voter, bargain_difficulty
from parley.diplomacy.bargaining import outcome_of
from parley.diplomacy.motions import check_voters
from parley.odds.counting import count_weights, without
from parley.odds.weights import aid_weights, unaided_weights
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import sum_of


class MotionOdds(Struct, frozen=True):
    """`chances`, `gains` and `sweeten` go by the order of the voters.

    `spread[n]` is the chance of exactly n votes for, those already cast included. `chances` are
    of each voter accepting. `gains` are what one step better a deal for each adds to `passes`,
    and `sweeten` is the first voter with the largest `gain`, or None if no step adds anything.
    Only `passes_with_counters` counts a counter-offer as a vote.
    """

    passes: Fraction
    passes_with_counters: Fraction
    spread: tuple[Fraction, ...]
    chances: tuple[Fraction, ...]
    gains: tuple[Fraction, ...]
    sweeten: int | None
    gain: Fraction


class _Answers(Struct, frozen=True):
    """The weights of one voter's answers to the die, once the aid is known."""

    accepts: int
    accepts_or_counters: int
    accepts_sweeter: int


def motion_odds(
    voters: Sequence[Voter],
    speaker: Speaker,
    needs: int,
    *,
    votes_for: int = 0,
    open_counters: int = 0,
    house: HouseRules = STANDARD,
) -> MotionOdds:
    """The odds of `diplomacy.call_motion`, on top of the `votes_for` that are already cast.

    `open_counters` are counter-offers still open from members who will not be asked again.
    The aid is shared, so the votes are independent only once it is fixed.
    """
    check_voters(len(voters))
    totals, aids = unaided_weights(speaker), aid_weights(speaker, house)
    faces, wanted = totals.total(), needs - votes_for
    asks = [_ask(voter, house) for voter in voters]
    die = _Die(totals, house)
    spread, countered = [0] * (len(voters) + 1), 0
    chances, gains = dict.fromkeys(asks, 0), dict.fromkeys(asks, 0)
    for aid, weight in aids.items():
        answers = {ask: die.answers(ask, aid) for ask in chances}
        counts = count_weights([answers[ask].accepts for ask in asks], faces)
        spread = [so_far + weight * count for so_far, count in zip(spread, counts, strict=True)]
        at_best = count_weights([answers[ask].accepts_or_counters for ask in asks], faces)
        countered += weight * sum(at_best[max(0, wanted - open_counters) :])
        # A sweeter deal matters only where the others leave the motion one vote short.
        one_short = {
            accepts: weight * without(counts, accepts, faces, wanted - 1)
            for accepts in {each.accepts for each in answers.values()}
        }
        for ask, each in answers.items():
            chances[ask] += weight * each.accepts
            gains[ask] += (each.accepts_sweeter - each.accepts) * one_short[each.accepts]
    whole, one_vote = sum(spread), aids.total() * faces
    most = max(gains.values(), default=0)
    return MotionOdds(
        Fraction(sum(spread[max(0, wanted) :]), whole),
        Fraction(countered, whole),
        (Fraction(),) * votes_for + tuple(Fraction(weight, whole) for weight in spread),
        tuple(Fraction(chances[ask], one_vote) for ask in asks),
        tuple(Fraction(gains[ask], whole) for ask in asks),
        [gains[ask] for ask in asks].index(most) if most else None,
        Fraction(most, whole),
    )


# A voter's Difficulty, and the deal that is part of it.
_Ask = tuple[int, str]


def _ask(voter: Voter, house: HouseRules) -> _Ask:
    deal = house.deal_ladder.read(voter.deal)
    return sum_of(bargain_difficulty(voter.target, deal, False, house)), deal


class _Die:
    """The speaker's unaided totals, judged once for each number that they have to reach."""

    def __init__(self, totals: Counter[int], house: HouseRules) -> None:
        self._totals, self._house = totals, house
        self._outcomes: dict[_Ask, Counter[Outcome]] = {}

    def answers(self, ask: _Ask, aid: int) -> _Answers:
        (difficulty, deal), deals = ask, self._house.deal_ladder
        sweeter = deals.better(deal)
        eased = deals.modifier(deal) - deals.modifier(sweeter)
        outcomes = self._against(difficulty - aid, deal)
        return _Answers(
            outcomes[Outcome.ACCEPTED],
            outcomes[Outcome.ACCEPTED] + outcomes[Outcome.COUNTER_OFFER],
            self._against(difficulty - aid - eased, sweeter)[Outcome.ACCEPTED],
        )

    def _against(self, needed: int, deal: str) -> Counter[Outcome]:
        if (outcomes := self._outcomes.get((needed, deal))) is None:
            outcomes = self._outcomes[needed, deal] = Counter()
            for total, weight in self._totals.items():
                outcomes[outcome_of(total - needed, deal, self._house)] += weight
        return outcomes
