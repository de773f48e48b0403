"""The odds of calling a motion."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from parley.diplomacy import Outcome, Speaker, Voter, bargain_difficulty
from parley.diplomacy.bargaining import outcome_of
from parley.diplomacy.checks import D20
from parley.diplomacy.motions import check_voters
from parley.odds.weights import aid_weights, count_weights, unaided_totals, without
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import sum_of

# From the best margin that ends the talks to the worst that always succeeds.
_MARGINS = range(-10, 2)


class MotionOdds(Struct, frozen=True):
    """`chances`, `gains` and `sweeten` go by the order of the voters.

    `spread[n]` is the chance of exactly n votes for, those already cast included. `chances` are
    of each voter accepting. `gains` are how far one step better a deal for each moves `passes` the
    hero's way, and `sweeten` is the first voter with the largest `gain`, or None if no step helps.
    Every counter-offer is taken in `passes_with_counters`, and declined in the rest.
    """

    passes: Fraction
    passes_with_counters: Fraction
    spread: tuple[Fraction, ...]
    chances: tuple[Fraction, ...]
    gains: tuple[Fraction, ...]
    sweeten: int | None
    gain: Fraction


def passing_chance(
    voters: Sequence[Voter],
    speaker: Speaker,
    needs: int,
    *,
    votes_for: int = 0,
    against: bool = False,
    house: HouseRules = STANDARD,
) -> Fraction:
    """The `passes` of `motion_odds`, for less work."""
    call = _Call(voters, speaker, house)
    return _at_least(needs - votes_for, _votes_for(call.spread(call.to_accept()), against))


def motion_odds(
    voters: Sequence[Voter],
    speaker: Speaker,
    needs: int,
    *,
    votes_for: int = 0,
    open_counters: int = 0,
    against: bool = False,
    house: HouseRules = STANDARD,
) -> MotionOdds:
    """The odds of `diplomacy.call_motion`, on top of the `votes_for` that are already cast.

    The hero argues for the motion, unless `against`. `open_counters` is what taking the
    counter-offers that are still open adds to `votes_for`. It is negative for those
    that were made to a hero who argued against.
    """
    call, wanted, deals = _Call(voters, speaker, house), needs - votes_for, house.deal_ladder
    to_accept = call.to_accept()
    to_accept_sweeter = [
        needed - deals.modifier(voter.deal) + deals.modifier(deals.better(voter.deal))
        for needed, voter in zip(to_accept, voters, strict=True)
    ]
    spread = _votes_for(call.spread(to_accept), against)
    countered = _votes_for(call.spread(call.to_counter()), against)
    whole = sum(spread)
    deals_to_win = len(voters) - wanted + 1 if against else wanted
    gains = call.gains(to_accept, to_accept_sweeter, deals_to_win)
    most = max(gains, default=0)
    chances = {needed: call.chance(needed) for needed in set(to_accept)}
    return MotionOdds(
        _at_least(wanted, spread),
        _at_least(wanted - open_counters, countered),
        (Fraction(),) * votes_for + tuple(Fraction(weight, whole) for weight in spread),
        tuple(chances[needed] for needed in to_accept),
        tuple(Fraction(gain, whole) for gain in gains),
        gains.index(most) if most else None,
        Fraction(most, whole),
    )


def _votes_for(deals_struck: list[int], against: bool) -> list[int]:
    """Against a motion, each deal that is struck is one vote fewer for it."""
    return deals_struck[::-1] if against else deals_struck


def _at_least(votes: int, spread: list[int]) -> Fraction:
    return Fraction(sum(spread[max(0, votes) :]), sum(spread))


def _difficulties(voters: Sequence[Voter], house: HouseRules) -> list[int]:
    """Level and Wisdom do no more than add, so voters who are otherwise alike share the rest."""
    rests: dict[tuple[str, int, str | None], int] = {}
    difficulties = []
    for voter in voters:
        target = voter.target
        own, alike = (
            target.level + target.wisdom,
            (target.relationship, target.inclination, voter.deal),
        )
        if alike not in rests:
            rests[alike] = sum_of(bargain_difficulty(target, voter.deal, False, house)) - own
        difficulties.append(own + rests[alike])
    return difficulties


class _Call:
    """One speaker asking each voter, who is known here by the total that wins its vote.

    The aid is shared, so the votes are independent only once it is fixed.
    """

    def __init__(self, voters: Sequence[Voter], speaker: Speaker, house: HouseRules) -> None:
        check_voters(len(voters))
        self._house, self._voters = house, voters
        self._totals, self._aids = unaided_totals(speaker), aid_weights(speaker, house)
        self._difficulties = _difficulties(voters, house)

    def to_accept(self) -> list[int]:
        least_margin = 0 if self._house.succeeds(0) else 1
        return [difficulty + least_margin for difficulty in self._difficulties]

    def to_counter(self) -> list[int]:
        deals = [voter.deal for voter in self._voters]
        margins = {deal: self._least_margin_to_counter(deal) for deal in set(deals)}
        pairs = zip(self._difficulties, deals, strict=True)
        return [difficulty + margins[deal] for difficulty, deal in pairs]

    def chance(self, needed: int) -> Fraction:
        hits = sum(weight * self._faces(needed - aid) for aid, weight in self._aids.items())
        return Fraction(hits, sum(self._aids.values()) * len(D20))

    def spread(self, needs: list[int]) -> list[int]:
        """The weight of each number of deals struck."""
        spread = [0] * (len(needs) + 1)
        for aid, weight in self._aids.items():
            for votes, count in enumerate(self._counts(needs, aid)):
                spread[votes] += weight * count
        return spread

    def gains(self, needs: list[int], eased: list[int], wanted: int) -> list[int]:
        """The weight that easing each need adds to that of striking the wanted deals."""
        easings = list(zip(needs, eased, strict=True))
        gains = dict.fromkeys(easings, 0)
        for aid, weight in self._aids.items():
            counts = self._counts(needs, aid)
            for needed, easier in gains:
                faces = self._faces(needed - aid)
                # The further faces matter only where the others leave the hero one deal short.
                if further := self._faces(easier - aid) - faces:
                    one_short = without(counts, faces, len(D20), wanted - 1)
                    gains[needed, easier] += weight * further * one_short
        return [gains[easing] for easing in easings]

    def _least_margin_to_counter(self, deal: str | None) -> int:
        rung, hopeful = (
            self._house.deal_ladder.read(deal),
            (Outcome.ACCEPTED, Outcome.COUNTER_OFFER),
        )
        first = bisect_left(
            _MARGINS, True, key=lambda m: outcome_of(m, rung, self._house) in hopeful
        )
        return _MARGINS[first]

    def _counts(self, needs: list[int], aid: int) -> list[int]:
        return count_weights([self._faces(needed - aid) for needed in needs], len(D20))

    def _faces(self, needed: int) -> int:
        """How many faces of the die reach a total."""
        return len(D20) - bisect_left(self._totals, needed)
