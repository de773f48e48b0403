"""Motions: one topic before a group whose members each vote. All of it is a ruling."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from parley.diplomacy.bargaining import BargainResult, Outcome, put_to_each
from parley.diplomacy.checks import Speaker, taking_prohibitions
from parley.diplomacy.difficulty import Target
from parley.errors import enforce
from parley.table import limits
from parley.table.dice import Dice
from parley.table.house import STANDARD, HouseRules
from parley.table.words import Word


class Vote(Word):
    FOR = "for"
    AGAINST = "against"
    UNDECIDED = "undecided"


class MotionState(Word):
    OPEN = "open"
    PASSED = "passed"
    FAILED = "failed"


class Voter(Struct, frozen=True):
    """A member who is to be asked, and the deal as that member rates it."""

    target: Target
    deal: str | None = None


class Tally(Struct, frozen=True):
    """The votes so far, and how many the motion needs. In JSON, `votes_for` is `for`."""

    votes_for: int = field(name="for")
    against: int
    undecided: int
    needs: int

    @property
    def state(self) -> MotionState:
        if self.votes_for >= self.needs:
            return MotionState.PASSED
        if self.votes_for + self.undecided < self.needs:
            return MotionState.FAILED
        return MotionState.OPEN


def majority(members: int) -> int:
    """More than half."""
    return members // 2 + 1


def vote_of(outcome: Outcome, counter_taken: bool | None = None, against: bool = False) -> Vote:
    """The vote that a bargain casts: as the hero asks if a deal is struck, or else the other way.

    The hero argues for the motion, unless `against`. `counter_taken` is None while a counter-offer
    is open.
    """
    is_countered = outcome is Outcome.COUNTER_OFFER
    if is_countered and counter_taken is None:
        return Vote.UNDECIDED
    is_struck = counter_taken if is_countered else outcome is Outcome.ACCEPTED
    return Vote.FOR if is_struck != against else Vote.AGAINST


def tally(votes: Iterable[Vote | None], needs: int | None = None) -> Tally:
    """Count a vote, or None, for each member. Unless told otherwise, it needs a majority."""
    counts = Counter(Vote(vote or Vote.UNDECIDED) for vote in votes)
    needs = majority(counts.total()) if needs is None else needs
    return Tally(counts[Vote.FOR], counts[Vote.AGAINST], counts[Vote.UNDECIDED], needs)


def check_voters(count: int) -> None:
    limits.within(count, "The number of members to be asked at once", 0, limits.CROWD)


def call_motion(
    voters: Sequence[Voter],
    speaker: Speaker,
    dice: Dice,
    *,
    house: HouseRules = STANDARD,
    force: bool = False,
) -> tuple[BargainResult, ...]:
    """One round of aid, and then a bargain with each member in turn, on that member's deal."""
    check_voters(len(voters))
    enforce(taking_prohibitions(speaker, False, house), force)
    deals = [(voter.target, voter.deal) for voter in voters]
    return put_to_each(deals, speaker, dice, None, False, house)
