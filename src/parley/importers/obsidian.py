"""Fantasy Statblocks code blocks in Obsidian notes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import yaml

from parley.errors import BadInputError, LimitError
from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.drafts import Draft, Place, at, maps_in, named_skills, text_of

FENCE = re.compile(
    r"^([ \t>]{0,20})(?:`{3,9}|~{3,9})[ \t]*statblock[ \t]*$", re.MULTILINE | re.IGNORECASE
)
_MOST_CHARACTERS = 100_000
_MOST_DEPTH = 20
_MOST_ALIASES = 20
_TOO_INVOLVED = (
    f"A statblock is past the limit of {_MOST_DEPTH} levels of nesting or {_MOST_ALIASES} aliases."
)


def places(text: str) -> Iterator[Place]:
    lines = enumerate(text.split("\n"), 1)
    for start, line in lines:
        if fence := FENCE.match(line):
            block = []
            for _, inner in lines:
                if inner.lstrip(" \t>").startswith(("```", "~~~")):
                    break
                # A block inside a callout or a list has the fence's prefix on every line.
                block.append(
                    "" if inner.rstrip() == fence[1].rstrip() else inner.removeprefix(fence[1])
                )
            yield f"line {start}", partial(_draft, "\n".join(block))


def _load(block: str) -> Any:
    if len(block) > _MOST_CHARACTERS:
        raise LimitError(f"A statblock is past the limit of {_MOST_CHARACTERS:,} characters.")
    depth = aliases = 0
    # The base loader builds only text, lists and maps: `name: No` stays a name.
    try:
        for event in yaml.parse(block, Loader=yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
                event, yaml.CollectionEndEvent
            )
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > _MOST_DEPTH or aliases > _MOST_ALIASES:
                raise LimitError(_TOO_INVOLVED)
        return yaml.load(block, Loader=yaml.CBaseLoader)
    except yaml.YAMLError as fault:
        # The parser reads ahead, and may meet its own limit before ours.
        if "nesting depth" in str(fault):
            raise LimitError(_TOO_INVOLVED) from None
        raise BadInputError(
            f"It is not valid YAML: {' '.join(str(fault).split())[:200]}."
        ) from None


def _draft(block: str) -> Draft:
    data = _load(block)
    name, stats = text_of(at(data, "name")), at(data, "stats", "abilityMods")
    if not stats and (other := text_of(at(data, "monster", "creature", "extends"))):
        raise BadInputError(f"It only points at another creature, {other[:60]}.")
    if not name:
        raise BadInputError("It has no name, like a blank template.")
    draft = Draft(name)
    draft.levels = {
        LevelFrom.LEVEL: at(data, "level"),
        LevelFrom.HD: at(data, "hit_dice"),
        LevelFrom.CR: at(data, "cr"),
    }
    if stats:
        if not isinstance(stats, list) or len(stats) != len(numbers.SIX):
            raise BadInputError("Its stats are not a list of six abilities.")
        for short, value in list(zip(numbers.SIX, stats, strict=True))[4:]:
            draft.abilities[short] = numbers.ability(
                value, short.title(), is_modifier=not at(data, "stats")
            )
    listed = [data.get("skillsaves"), data.get("skills")]
    maps = [
        each for value in listed for each in maps_in([value] if isinstance(value, dict) else value)
    ]
    draft.fields = named_skills(pair for each in maps for pair in each.items())
    # Some layouts keep the skills as one line of text, under a `desc`.
    for text in [*listed, *(each.get("desc") for each in maps)]:
        draft.fields |= numbers.skill_bonuses(re.sub(r"[_*]", "", text_of(text)))
    return draft
