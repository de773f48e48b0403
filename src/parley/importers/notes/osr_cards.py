"""OSR+ character cards and sheets, pasted as text."""

import re
from collections.abc import Sequence
from typing import Any

from parley.errors import BadInputError
from parley.social_combat import Attribute

_EDGE = r"(\([AD]\)|[⮝⮟])?"
_ATTRIBUTE = re.compile(
    rf"(?<![\w(])(M|D|S|Mighty|Deft|Smart) ?:? ?([+-]?\d{{1,3}})\b ?{_EDGE}", re.IGNORECASE
)
_EDGES = {"(A)": "advantage", "⮝": "advantage", "(D)": "disadvantage", "⮟": "disadvantage"}


def has_attributes(line: str) -> bool:
    if not _ATTRIBUTE.match(line):
        return False
    return len({word[0].upper() for word, *_ in _ATTRIBUTE.findall(line)}) == len(Attribute)


def opens(line: str) -> bool:
    return has_attributes(line) or bool(re.match(r"Mighty ?:? ?[+-]?\d", line))


def _attributes(lines: Sequence[str]) -> list[tuple[str, str, str]]:
    """A card has all three on one line; the site's sheet spells out one a line."""
    spelt = (line for line in lines if re.match("mighty|deft|smart", line, re.IGNORECASE))
    return _ATTRIBUTE.findall(next(filter(has_attributes, lines), None) or " ".join(spelt))


def is_sheet(lines: Sequence[str]) -> bool:
    return len(_attributes(lines)) >= len(Attribute)


def fields_of(lines: Sequence[str]) -> dict[str, Any]:
    by_letter = {attribute[0]: attribute for attribute in Attribute}
    fields: dict[str, Any] = {"advantage": (), "disadvantage": ()}
    for word, value, edge in _attributes(lines):
        attribute = by_letter[word[0].lower()]
        if fields.setdefault(attribute.value, int(value)) != int(value):
            raise BadInputError(f"It gives {attribute.title()} twice. Paste one sheet at a time.")
        if edge:
            fields[_EDGES[edge.upper()]] += (attribute,)
    if any(attribute not in fields for attribute in Attribute):
        raise BadInputError("It lacks one of M, D and S.")
    listed = next(
        (line[6:].lstrip(": ") for line in lines if line.lower().startswith("skills")), ""
    )
    # A skill's number is its attribute plus the usual 2, so only the name is news.
    skills = (
        re.sub(rf" ?(?:[+-]\d+)? ?{_EDGE}$", "", skill.strip()) for skill in listed.split(",")
    )
    return fields | {"skills": tuple(filter(None, skills))}
