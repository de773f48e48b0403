"""The Difficulty of a Diplomacy check, term by term."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from parley.diplomacy.scales import Deal, Relationship
from parley.errors import BadInputError
from parley.table import limits
from parley.table.house import STANDARD, HouseRules
from parley.table.terms import Term


class Target(Struct, frozen=True):
    """Whoever is being persuaded, as they stand to one hero."""

    level: int
    wisdom: int
    relationship: Relationship = Relationship.INDIFFERENT
    inclination: int = 0
    name: str = ""

    def __post_init__(self) -> None:
        force_setattr(self, "relationship", Relationship(self.relationship))
        limits.within(self.level, "The level")
        limits.within(self.wisdom, "Wisdom")
        check_inclination(self.inclination)


def check_inclination(inclination: int) -> int:
    if inclination not in (-2, 0, 2):
        raise BadInputError(
            "An inclination has three values.", "Use -2 (toward the hero), 0 or +2 (against)"
        )
    return inclination


def as_one(members: Sequence[Target], leader: Target | None = None, combat: bool = False) -> Target:
    """A group that acts as one: under a leader or, with none, by consensus."""
    if not members:
        raise BadInputError("A group needs a member.")
    # Ruling: a consensus goes by the least friendly member.
    voice = leader or max(members, key=lambda m: _regard(m, combat).modifier + m.inclination)
    return replace(
        voice,
        level=max(member.level for member in members),
        wisdom=max(member.wisdom for member in members),
    )


def bargain_difficulty(
    target: Target, deal: Deal = Deal.EVEN, combat: bool = False, house: HouseRules = STANDARD
) -> tuple[Term, ...]:
    """The terms whose sum is the Difficulty of a bargain."""
    terms = _terms(house.bargain_base, target, _regard(target, combat), Deal(deal))
    return (*terms, Term("in combat", 10)) if combat else terms


def befriend_difficulty(
    target: Target, deal: Deal = Deal.EVEN, house: HouseRules = STANDARD
) -> tuple[Term, ...]:
    """The terms whose sum is the Difficulty of befriending."""
    return _terms(house.befriend_base, target, target.relationship, Deal(deal))


def _regard(target: Target, combat: bool) -> Relationship:
    return Relationship.ENEMY if combat else target.relationship


def _terms(base: int, target: Target, relationship: Relationship, deal: Deal) -> tuple[Term, ...]:
    return (
        Term("base", base),
        Term("level", target.level),
        Term("Wisdom", target.wisdom),
        Term(relationship.value, relationship.modifier),
        *([Term("inclination", target.inclination)] if target.inclination else []),
        Term(f"{deal} deal", deal.modifier),
    )
