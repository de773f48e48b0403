"""OSR+ character cards, pasted as text."""

import re
from collections.abc import Sequence

from parley.errors import BadInputError
from parley.importers.drafts import Draft
from parley.social_combat import Attribute

_EDGE = r"(\([AD]\)|[⮝⮟])?"
_ATTRIBUTE = re.compile(
    rf"(?<![\w(])(M|D|S|Mighty|Deft|Smart) ?:? ?([+-]?\d{{1,3}})\b ?{_EDGE}", re.IGNORECASE
)
_EDGES = {"(A)": "advantage", "⮝": "advantage", "(D)": "disadvantage", "⮟": "disadvantage"}
CLASS_LINE = re.compile(r"\(L ?: ?\d", re.IGNORECASE)


def has_attributes(line: str) -> bool:
    return bool(_ATTRIBUTE.match(line)) and len(_ATTRIBUTE.findall(line)) >= len(Attribute)


def draft_of(name: str, lines: Sequence[str]) -> Draft:
    by_letter = {attribute[0]: attribute for attribute in Attribute}
    draft = Draft(name, fields={"advantage": (), "disadvantage": ()})
    for word, value, edge in _ATTRIBUTE.findall(next(filter(has_attributes, lines))):
        attribute = by_letter[word[0].lower()]
        draft.fields[attribute.value] = int(value)
        if edge:
            draft.fields[_EDGES[edge.upper()]] += (attribute,)
    if any(attribute not in draft.fields for attribute in Attribute):
        raise BadInputError("It lacks one of M, D and S.")
    listed = next(
        (line[6:].lstrip(": ") for line in lines if line.lower().startswith("skills")), ""
    )
    # A skill's number is its attribute plus the usual 2, so only the name is news.
    skills = (
        re.sub(rf" ?(?:[+-]\d+)? ?{_EDGE}$", "", skill.strip()) for skill in listed.split(",")
    )
    draft.fields["skills"] = tuple(filter(None, skills))
    return draft
