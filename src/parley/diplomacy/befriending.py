"""Befriending: successes and failures that add up to a change of relationship."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from parley.diplomacy.checks import Check, Speaker, roll_aid, roll_check, taking_prohibitions
from parley.diplomacy.difficulty import Target, befriend_difficulty
from parley.diplomacy.lies import Lie, LieResult, tell
from parley.errors import Remedy, RuleError, enforce
from parley.table.dice import Dice
from parley.table.house import STANDARD, HouseRules
from parley.table.scales import Relationship
from parley.table.terms import Term, sum_of
from parley.table.time import HOUR, Span
from parley.table.words import Word


class Grade(Word):
    """What one try counts as."""

    DOUBLE = "double"
    SUCCESS = "success"
    FAILURE = "failure"
    FALL = "fall"

    @property
    def succeeded(self) -> bool:
        return self in _SUCCESSES


# How many successes each grade counts as.
_SUCCESSES = {Grade.DOUBLE: 2, Grade.SUCCESS: 1}


class Friendship(Struct, frozen=True):
    """Where befriending stands. `last` is whether the last try succeeded, if there was one."""

    relationship: str = Relationship.INDIFFERENT
    successes: int = 0
    failures: int = 0
    last: bool | None = None

    def __post_init__(self) -> None:
        if type(self.relationship) is str:
            force_setattr(self, "relationship", Relationship.if_printed(self.relationship))

    @property
    def momentum(self) -> int:
        """The ±2 that the last try gives the next."""
        return 0 if self.last is None else 2 if self.last else -2

    @property
    def is_clear(self) -> bool:
        return not (self.successes or self.failures)

    def after(self, grade: Grade, house: HouseRules = STANDARD) -> "Friendship":
        """A count that a lowered threshold has left too high stays until it is next added to."""
        # Ruling: any rise or fall clears both counts, and a success too many is lost.
        if gained := _SUCCESSES.get(grade):
            successes = self.successes + gained
            if successes >= house.befriend_successes:
                return Friendship(house.relationship_ladder.better(self.relationship), last=True)
            return Friendship(self.relationship, successes, self.failures, True)
        if grade is Grade.FALL or self.failures + 1 >= house.befriend_failures:
            return Friendship(house.relationship_ladder.worse(self.relationship), last=False)
        return Friendship(self.relationship, self.successes, self.failures + 1, False)


class BefriendResult(Struct, frozen=True, kw_only=True):
    """One try. `check`, `total` and `margin` are None where the GM awarded the grade."""

    difficulty: int
    difficulty_terms: tuple[Term, ...]
    before: Friendship
    after: Friendship
    grade: Grade = Grade.FAILURE
    lie: LieResult | None = None
    check: Check | None = None
    total: int | None = None
    margin: int | None = None


def grade_of(margin: int, house: HouseRules, caught: bool = False) -> Grade:
    # Ruling: false pretenses seen through are one ordinary failure, whatever the total.
    if caught:
        return Grade.FAILURE
    if house.succeeds(margin):
        return Grade.DOUBLE if margin > 10 else Grade.SUCCESS
    return Grade.FALL if margin < -10 else Grade.FAILURE


def closest_already(who: str, house: HouseRules) -> str:
    """The sentence that says why someone on the easiest rung cannot be befriended."""
    rung = house.relationship_ladder.easiest
    standing = "an intimate" if rung == Relationship.INTIMATE else f"at “{rung}”"
    return f"{who} is already {standing}, and cannot be closer."


def starting_from(target: Target, friendship: Friendship | None, house: HouseRules) -> Friendship:
    """The counts so far, on the target's rung."""
    rung = house.relationship_ladder.read(target.relationship)
    so_far = friendship or Friendship()
    return Friendship(rung, so_far.successes, so_far.failures, so_far.last)


def befriending_prohibitions(
    target: Target, combat: bool, duration: Span | None, house: HouseRules
) -> Iterator[RuleError]:
    if house.relationship_ladder.index(target.relationship) == 0:
        yield RuleError("already_intimate", closest_already(target.name or "The target", house))
    if combat:
        yield RuleError(
            "befriend_in_combat",
            "Nobody can be befriended in combat, and a fight lasts until its scene ends.",
            "Start the next scene",
            remedy=Remedy("scene"),
        )
    if duration and 0 < duration.seconds < HOUR:
        yield RuleError(
            "an_hour_together", "Befriending needs at least an hour together.", "Give it longer"
        )


def courted(
    target: Target, friendship: Friendship | None, deal: str | None, house: HouseRules
) -> BefriendResult:
    """A try before its dice."""
    before = starting_from(target, friendship, house)
    terms = befriend_difficulty(target, deal, house)
    return BefriendResult(
        difficulty=sum_of(terms), difficulty_terms=terms, before=before, after=before
    )


def judged(result: BefriendResult, check: Check, house: HouseRules) -> BefriendResult:
    """The try as this check decides it, in place of any earlier check."""
    margin = check.total - result.difficulty
    grade = grade_of(margin, house, caught=bool(result.lie and not result.lie.held))
    return awarded(replace(result, check=check, total=check.total, margin=margin), grade, house)


def awarded(result: BefriendResult, grade: Grade, house: HouseRules) -> BefriendResult:
    return replace(result, grade=grade, after=result.before.after(grade, house))


def befriend(
    target: Target,
    speaker: Speaker,
    dice: Dice,
    *,
    friendship: Friendship | None = None,
    deal: str | None = None,
    lie: Lie | None = None,
    house: HouseRules = STANDARD,
    force: bool = False,
) -> BefriendResult:
    """One try. `friendship` brings the counts so far; `target` brings the relationship."""
    enforce(befriending_prohibitions(target, False, None, house), force)
    enforce(taking_prohibitions(speaker, False, house), force)
    result = courted(target, friendship, deal, house)
    told = tell(lie, dice, house) if lie else None
    check = roll_check(speaker, dice, roll_aid(speaker, dice, house))
    if momentum := result.before.momentum:
        added = (*check.added, Term("from the last try", momentum))
        check = replace(check, total=check.total + momentum, added=added)
    return judged(replace(result, lie=told), check, house)
