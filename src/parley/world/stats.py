"""A character's stats, in words."""

from collections.abc import Iterator

from parley.engine.reports import Line, optional_lines
from parley.social_combat import Attribute
from parley.table.house import HouseRules
from parley.table.terms import signed
from parley.world.characters import STAT_NAMES, Character


def pool_words(conviction: int | None, fate: int | None, house: HouseRules) -> str:
    return f"Conviction {conviction}, fate {fate}" if house.conviction else f"fate {fate}"


def stat_lines(character: Character, house: HouseRules) -> Iterator[Line]:
    d20 = [
        f"{name} {value if stat == 'level' else signed(value)}"
        for stat, name in STAT_NAMES.items()
        if stat not in tuple(Attribute) and (value := character.bonus(stat)) is not None
    ]
    edges = {"advantage": character.advantage, "disadvantage": character.disadvantage}
    d6 = [
        f"{each.title()} {value}" + "".join(f" ({edge})" for edge in edges if each in edges[edge])
        for each, value in character.attributes.items()
    ]
    yield from optional_lines(
        Stats=", ".join(d20),
        Attributes=", ".join(d6),
        Skills=", ".join(character.skills),
        Points=pool_words(character.conviction, character.fate, house) if character.hero else "",
        Attitude="" if character.hero else character.attitude,
        Derived="; ".join(character.derived),
    )
