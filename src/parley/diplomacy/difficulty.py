"""The Difficulty of a Diplomacy check, term by term."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from parley.errors import BadInputError
from parley.table import limits
from parley.table.house import STANDARD, HouseRules
from parley.table.scales import Relationship
from parley.table.terms import Term
from parley.table.words import fold


class Target(Struct, frozen=True):
    """Whoever is being persuaded, as they stand to one hero.

    `relationship` is a rung of the ladder of whichever house rules the check is made under.
    So is `attitude`, which is how they treat a stranger: by default, with indifference.
    """

    level: int
    wisdom: int
    relationship: str = Relationship.INDIFFERENT
    inclination: int = 0
    name: str = ""
    attitude: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.relationship, Relationship):
            printed = Relationship.if_printed(fold(self.relationship))
            if isinstance(printed, Relationship):
                force_setattr(self, "relationship", printed)
        limits.within(self.level, "The level")
        limits.within(self.wisdom, "Wisdom")
        check_inclination(self.inclination)


def check_inclination(inclination: int) -> int:
    if inclination not in (-2, 0, 2):
        raise BadInputError(
            "Liking or disliking has three values.", "Use -2 (toward the hero), 0 or +2 (against)"
        )
    return inclination


def inclination_from(reasons_for: int, reasons_against: int) -> int:
    """What an NPC's reasons add to a Difficulty: −2 if more are for, +2 if more are against."""
    if reasons_for == reasons_against:
        return 0
    return -2 if reasons_for > reasons_against else +2


def as_stranger(target: Target, house: HouseRules = STANDARD) -> Target:
    """Ruling: a hero whose disguise holds meets the starting attitude, and no inclination."""
    attitude = house.relationship_ladder.read(target.attitude)
    return replace(target, relationship=attitude, inclination=0)


def as_one(
    members: Sequence[Target],
    leader: Target | None = None,
    combat: bool = False,
    house: HouseRules = STANDARD,
) -> Target:
    """A group that acts as one: under a leader or, with none, by consensus."""
    if not members:
        raise BadInputError("A group needs a member.")
    # Ruling: a consensus goes by the least friendly member.
    voice = leader or max(members, key=lambda m: _regard(m, combat, house).value + m.inclination)
    strangers = [as_stranger(each, house) for each in ([leader] if leader else members)]
    return replace(
        voice,
        attitude=max(strangers, key=lambda m: _regard(m, False, house).value).relationship,
        level=max(member.level for member in members),
        wisdom=max(member.wisdom for member in members),
    )


def bargain_difficulty(
    target: Target, deal: str | None = None, combat: bool = False, house: HouseRules = STANDARD
) -> tuple[Term, ...]:
    """The terms whose sum is the Difficulty of a bargain."""
    terms = _terms(house.bargain_base, target, combat, deal, house)
    return (*terms, Term("in combat", 10)) if combat else terms


def befriend_difficulty(
    target: Target, deal: str | None = None, house: HouseRules = STANDARD
) -> tuple[Term, ...]:
    """The terms whose sum is the Difficulty of befriending."""
    return _terms(house.befriend_base, target, False, deal, house)


def _regard(target: Target, combat: bool, house: HouseRules) -> Term:
    ladder = house.relationship_ladder
    rung = ladder.rung(ladder.enemy if combat else target.relationship)
    return Term(str(rung.name), rung.modifier)


def _terms(
    base: int, target: Target, combat: bool, deal: str | None, house: HouseRules
) -> tuple[Term, ...]:
    offered = house.deal_ladder.rung(deal)
    return (
        Term("base", base),
        Term("level", target.level),
        Term("Wisdom", target.wisdom),
        _regard(target, combat, house),
        *([Term("inclination", target.inclination)] if target.inclination else []),
        Term(f"{offered.name} deal", offered.modifier),
    )
