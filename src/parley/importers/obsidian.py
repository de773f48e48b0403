"""Obsidian notes: Fantasy Statblocks code blocks, and notes that are about one person."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Any

from parley.errors import BadInputError
from parley.importers import labelled, pasted, yaml_text
from parley.importers.drafts import Draft, Place, at, text_of
from parley.table.words import fold

FENCE = re.compile(
    r"^([ \t>]{0,20})(?:`{3,9}|~{3,9})[ \t]*statblock[ \t]*$", re.MULTILINE | re.IGNORECASE
)
_FRONT_MATTER = re.compile(r"\s*--- *\n(.*?)\n--- *(?:\n|$)", re.DOTALL)
_PERSON = re.compile(r"\b(?:npcs?|characters?|person|people)\b", re.IGNORECASE)


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    """A note's properties, and its text with empty lines in their place."""
    if found := _FRONT_MATTER.match(text[: yaml_text.MOST_IN_A_BLOCK]):
        # Two rules in plain Markdown look the same, so what is no map is no front matter.
        with suppress(BadInputError):
            if isinstance(properties := yaml_text.load(found[1]), dict):
                return properties, "\n" * found[0].count("\n") + text[found.end() :]
    return {}, text


def is_about_a_person(properties: dict[str, Any]) -> bool:
    fields = labelled.by_label(properties)
    kinds = str([fields.get(label) for label in ("tags", "tag", "type", "notetype", "category")])
    return bool(_PERSON.search(kinds)) or labelled.is_character({"name": ""} | fields)


def has_stats(properties: dict[str, Any]) -> bool:
    return labelled.has_abilities(labelled.by_label(properties))


def person(properties: dict[str, Any], body: str, file: str) -> Draft:
    """The subject of a note, who is named by a property, the file's name, or the title."""
    title = re.search(r"^# +(.+)", body, re.MULTILINE)
    unnamed = PurePath(file).stem if file.lower().endswith(".md") else title and title[1]
    name = text_of(labelled.by_label(properties).get("name")) or unnamed or ""
    draft = labelled.draft_of(properties | {"name": name})
    if draft.abilities:
        return draft
    pasted.add_stats(draft, pasted.plain_lines(body))
    return labelled.describe(draft, properties)


def statblocks(text: str, properties: dict[str, Any]) -> Iterator[Place]:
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
            yield Place(f"line {start}", partial(_statblock, "\n".join(block), properties))


def _statblock(block: str, properties: dict[str, Any]) -> Draft:
    data = yaml_text.load(block)
    data = data if isinstance(data, dict) else {}
    other = text_of(at(data, "monster", "creature", "extends"))
    if other and fold(other) == fold(text_of(properties.get("name"))) and has_stats(properties):
        data = properties | data
    if other and not has_stats(data):
        raise BadInputError(f"It only points at another creature, {other[:60]}.")
    draft = labelled.draft_of(data)
    if not (draft.abilities or draft.levels):
        raise BadInputError(f"“{draft.name[:40]}” has no stats.")
    return draft
