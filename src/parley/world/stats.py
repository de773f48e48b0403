"""A character's stats, in words."""

from collections.abc import Iterator

from parley.engine.reports import Line, optional_lines
from parley.social_combat import Attribute
from parley.table.terms import signed
from parley.world.characters import STAT_NAMES, Character


def stat_lines(character: Character) -> Iterator[Line]:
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
    pools = f"Conviction {character.conviction}, fate {character.fate}"
    yield from optional_lines(
        Stats=", ".join(d20),
        Attributes=", ".join(d6),
        Skills=", ".join(character.skills),
        Points=pools if character.hero else "",
        Attitude="" if character.hero else character.attitude,
        Derived="; ".join(character.derived),
    )
