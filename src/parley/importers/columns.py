"""What a spreadsheet's headings mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from parley.errors import BadInputError
from parley.importers import details
from parley.importers.numbers import SIX, SKILL_NAMES, tidy
from parley.table.words import listed
from parley.world.importing.marks import HEADING

NAME_ABROAD = "nombre|nome|nom|navn|namn|naam|név|nimi|imię|jméno|имя|ім я|名前|名字|姓名|이름"
# Charakter is a temperament too, and PNG a picture, so neither heads the names.
NPC_ABROAD = "personaje|personagem|personnage|personaggio|персонаж|pnj|nsc"
_SYNONYMS = {
    "name": "name|npc name|character name|creature name|monster name|full name"
    f"|npc|character|creature|monster|who|canonical name|person|{NAME_ABROAD}|{NPC_ABROAD}|names",
    "id": "id|npc id",
    "hero": "hero|is hero|pc|is pc|player character",
    "level": "level|lvl|lv|lev|character level|total level|npc level|ecl"
    "|nivel|nível|niveau|livello|stufe",
    "hd": "hd|hit dice|hit die|hitdice",
    "cr": "cr|challenge|challenge rating",
    "str": "str|strength",
    "dex": "dex|dexterity",
    "con": "con|constitution",
    "int": "int|intelligence",
    "wis": "wisdom|wis|sabiduría|sabedoria|sagesse|saggezza|weisheit",
    "cha": "charisma|cha|chr|carisma|charisme",
    "abilities": "abilities|ability|stats|attributes|ability stats",
    **SKILL_NAMES,
    "diplomacy": SKILL_NAMES["diplomacy"] + "|dip|diplo|persuade",
    "skills": "skills|skill",
    "attitude": "attitude|starting attitude|disposition|relationship|stance",
    "mighty": "mighty",
    "deft": "deft",
    "smart": "smart",
    "advantage": "advantage",
    "disadvantage": "disadvantage",
    "groups": "groups|group|factions|faction",
    **details.HEADINGS,
    "mark": HEADING.lower(),
    "note": "notes|note|gm notes|comments|comment|remarks|description",
}
# For each heading, its field and its rank: of two headings for one field, the earlier wins.
_FIELDS = {
    word: (field, n)
    for field, words in _SYNONYMS.items()
    for n, word in enumerate(words.split("|"))
}
_NAME_OF = re.compile(
    r"(?:pc|char|hero|villain)(?: s)? name|(?:what (?:is|s) your )?(?:npc|character) s name"
    r"|(?:name|nom|nome|nombre)"
    r" (?:of the|of|du|des?|del|do) (?:npc|character|pn?j|nsc|charakters|personn?a[gj]\w+)"
)
_KINDS = {
    "mod": True,
    "mods": True,
    "modifier": True,
    "modifiers": True,
    "bonus": True,
    "score": False,
    "scores": False,
}
_TOWARD = re.compile(
    r"(?:towards?|(?:relationship|attitude) (?:to|towards?|with)) +(.+)", re.IGNORECASE | re.DOTALL
)
_TO_THE_PARTY = re.compile(
    r"(?:(?:relationship|attitude) (?:to|towards?|with)|towards?) (?:the )?(?:party|pcs)"
)
_MAY_BE_A_HEADING = re.compile(r"(?i)toward|relationship|attitude|\D{1,60}$")
TOWARD = "toward:"


class Column(NamedTuple):
    """`is_modifier` is None unless the heading says `mod` or `score`."""

    at: int
    heading: str
    is_modifier: bool | None
    rank: int


@lru_cache(maxsize=4096)
def words_of(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading[:300])
    return " ".join(re.sub(r"[\W_]+", " ", tidy(spaced)).split())


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> tuple[str, bool | None, int] | None:
    words = words_of(heading).split()
    kind = _KINDS[words.pop()] if len(words) > 1 and words[-1] in _KINDS else None
    found = _FIELDS.get(" ".join(words))
    if not found and _NAME_OF.fullmatch(" ".join(words)):
        found = "name", len(_FIELDS)
    if not found and tuple(words[-len(SIX) :]) == SIX:
        return _meaning(" ".join(words[: -len(SIX)]) or "abilities")
    return (found[0], kind, found[1]) if found else None


def mapped(pairs: Sequence[str]) -> dict[str, str]:
    """Read `Savvy=wisdom`, either way round, into a heading's words and what to read it as."""
    mapping = {}
    for pair in pairs:
        heading, _, field = pair.rpartition("=")
        if not _meaning(field):
            heading, field = field, heading
        if not heading or not _meaning(field):
            fields = listed((words.split("|")[0] for words in _SYNONYMS.values()), "or")
            raise BadInputError(
                f"“{pair}” does not map a column.", f"Write HEADING=FIELD, with {fields}"
            )
        mapping[words_of(heading)] = field
    return mapping


def columns_of(header: Sequence[str], mapping: dict[str, str]) -> dict[str, list[Column]]:
    """The columns for each field, the one to read first. A hero's column is `toward:NAME`."""
    columns: dict[str, list[Column]] = {}
    is_export = HEADING in header
    for at, heading in enumerate(header):
        # While the header is looked for, most cells are data.
        if not mapping and not _MAY_BE_A_HEADING.match(heading.strip()):
            continue
        chosen = mapping.get(words_of(heading)) if mapping else None
        # In Parley's own grid, a column is always one hero's.
        if not chosen and not is_export and _TO_THE_PARTY.fullmatch(words_of(heading)):
            chosen = "attitude"
        if not chosen and (toward := _TOWARD.fullmatch(heading.strip())):
            columns[TOWARD + toward[1]] = [Column(at, heading, None, 0)]
        elif heading and (meaning := _meaning(chosen or heading)):
            field, is_modifier, rank = meaning
            columns.setdefault(field, []).append(
                Column(at, heading, is_modifier, -1 if chosen else rank)
            )
    # With no other column for the name, PC holds it if it comes first or after the player's.
    if "name" not in columns and "hero" in columns and len(columns) > 1:
        before = header[: columns["hero"][0].at]
        if all(words_of(each).startswith("player") for each in before):
            columns["name"] = columns.pop("hero")
    for same in columns.values():
        same.sort(key=lambda column: (column.rank >= 0, not column.is_modifier, column.rank))
    return columns


def unmatched(header: Sequence[str], mapping: dict[str, str]) -> list[str]:
    present = set(map(words_of, header))
    return [heading for heading in mapping if heading not in present]
