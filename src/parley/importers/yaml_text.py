"""YAML, read within limits, as nothing but text, lists and maps: `name: No` stays a name."""

import re
from contextlib import suppress
from typing import Any

import yaml

from parley.errors import BadInputError, LimitError

MOST_IN_A_BLOCK = 100_000
MOST_IN_A_FILE = 2_000_000
_MOST_DEPTH = 20
_MOST_ALIASES = 20
_TOO_INVOLVED = (
    f"The YAML is past the limit of {_MOST_DEPTH} levels of nesting or {_MOST_ALIASES} aliases."
)
_FRONT_MATTER = re.compile(r"\s*--- *\n(.*?)\n--- *(?:\n|$)", re.DOTALL)
# A value that starts with a wiki link, which Obsidian takes as text and YAML does not.
_LINKED = re.compile(r"^( {0,40}(?:- )?(?:\w[\w ]{0,40}: {1,9})?)(\[\[[^\[].*)", re.MULTILINE)


def load(text: str, most: int = MOST_IN_A_BLOCK) -> Any:
    # Text copied from a web page has spaces that do not break, which YAML takes for letters.
    text = text.replace("\xa0", " ")
    if len(text) > most:
        raise LimitError(f"The YAML is past the limit of {most:,} characters.")
    try:
        try:
            return _checked(text)
        except yaml.YAMLError as fault:
            # The parser reads ahead, and may meet its own limit before ours.
            if "nesting depth" in str(fault):
                raise LimitError(_TOO_INVOLVED) from None
            # Among lines that are indented with spaces, nothing says how deep a tab is.
            text = text if "\n " in text else text.expandtabs(2)
            return _checked(_LINKED.sub(_quoted, text))
    except yaml.YAMLError as fault:
        why = " ".join(str(fault).replace('in "<unicode string>",', "at").split())
        raise BadInputError(f"It is not valid YAML: {why[:200]}.") from None


def entries(text: str) -> dict[str, Any]:
    """A map. People type these by hand, so a fault in one entry does not spoil the others."""
    with suppress(BadInputError):
        return whole if isinstance(whole := load(text), dict) else {}
    found: dict[str, Any] = {}
    for entry in re.split(r"\n(?=\w)", text.expandtabs(2)):
        with suppress(BadInputError):
            found |= one if isinstance(one := load(entry), dict) else {}
    return found


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    """A note's properties, and its text with empty lines in their place."""
    found = _FRONT_MATTER.match(text[:MOST_IN_A_BLOCK])
    # Two rules in plain Markdown look the same, so what is no map is no front matter.
    if (
        found
        and re.match(r"\s*(?:[\w -]+:|[{#\"])", found[1])
        and (properties := entries(found[1]))
    ):
        return properties, "\n" * found[0].count("\n") + text[found.end() :]
    return {}, text


def _quoted(linked: re.Match[str]) -> str:
    escaped = linked[2].replace("'", "''")
    return f"{linked[1]}'{escaped}'"


def _checked(text: str) -> Any:
    depth = aliases = 0
    for event in yaml.parse(text, Loader=yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > _MOST_DEPTH or aliases > _MOST_ALIASES:
            raise LimitError(_TOO_INVOLVED)
    return yaml.load(text, Loader=yaml.CBaseLoader)
