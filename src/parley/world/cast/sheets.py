"""A character's stats, as the GM gives them."""

from typing import Any

from msgspec import UNSET, UnsetType

from parley.engine.requests import Request
from parley.social_combat import Attribute
from parley.table import Ladder, limits
from parley.table.house import STANDARD
from parley.table.words import fold
from parley.world.characters import STAT_NAMES

Stat = int | None | UnsetType
POOLS = {"conviction": "The number of Conviction points", "fate": "The number of fate points"}


class Named(Request, frozen=True):
    name: str


class Sheet(Named, frozen=True, kw_only=True):
    """A character's stats, as modifiers. What is not given stays; None empties a stat."""

    hero: bool | UnsetType = UNSET
    level: Stat = UNSET
    wisdom: Stat = UNSET
    charisma: Stat = UNSET
    diplomacy: Stat = UNSET
    bluff: Stat = UNSET
    sense_motive: Stat = UNSET
    attitude: str | UnsetType = UNSET
    mighty: Stat = UNSET
    deft: Stat = UNSET
    smart: Stat = UNSET
    skills: tuple[str, ...] | UnsetType = UNSET
    advantage: tuple[str, ...] | UnsetType = UNSET
    disadvantage: tuple[str, ...] | UnsetType = UNSET
    conviction: int | UnsetType = UNSET
    fate: int | UnsetType = UNSET
    note: str | UnsetType = UNSET

    def values(self, ladder: Ladder = STANDARD.relationship_ladder) -> dict[str, Any]:
        """The given fields, checked and in their stored form."""
        fields = (field for field in Sheet.__struct_fields__ if field != "name")
        given = {field: value for field in fields if (value := getattr(self, field)) is not UNSET}
        for field, value in given.items():
            if field in STAT_NAMES and value is not None:
                limits.within(value, f"The value for {STAT_NAMES[field]}")
            elif field in POOLS:
                limits.within(value, POOLS[field], 0)
            elif field == "attitude":
                given[field] = ladder.read(value)
            elif field == "note":
                given[field] = limits.short(value, "A note")
            elif field == "skills":
                limits.within(len(value), "The number of skills", 0, limits.CROWD)
                skills = (limits.short(skill, "A skill", limits.NAME) for skill in value)
                given[field] = tuple({fold(skill): skill for skill in skills if skill}.values())
            elif field in ("advantage", "disadvantage"):
                given[field] = tuple(dict.fromkeys(map(Attribute, value)))
        return given
