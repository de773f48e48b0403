"""JSON and YAML documents as they come: one entry, a list, an API page, or one entry a line."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from parley.campaign.export.archive import MARK
from parley.errors import BadInputError, LimitError, Remedy
from parley.importers import dnd_beyond, foundry, labelled
from parley.importers.choices import System
from parley.importers.drafts import Draft, Place, at, skip, text_of
from parley.importers.foundry import pf2e
from parley.table import limits
from parley.world.importing.readings import FOUNDRY, PREVIEWED
from parley.world.sources import Choices

# With these, even the worst shape decodes in well under 500 MB.
_MOST_CONTAINERS = 1_000_000
_MOST_VALUES = 3_500_000


def entries_of(text: str, file: str) -> list[object]:
    if text.count("{") + text.count("[") > _MOST_CONTAINERS or text.count(",") > _MOST_VALUES:
        raise LimitError(
            f"{file} is past the limit of {_MOST_CONTAINERS:,} JSON objects"
            f" or {_MOST_VALUES:,} values.",
            "Split it",
        )
    try:
        values = _values(text)
    except RecursionError:
        raise LimitError(f"{file} is nested past any sensible limit.") from None
    except msgspec.DecodeError as fault:
        raise BadInputError(f"{file} cannot be read: {fault}.", "Export it again") from None
    return unwrapped(values, file)


def unwrapped(values: list[object], file: str) -> list[object]:
    entries: list[object] = []
    for value in values:
        if at(value, "format") == MARK:
            raise BadInputError(
                f"{file} is a whole campaign.",
                "Bring it back",
                remedy=Remedy("restore", asks=("source", "file")),
            )
        if foundry.is_document(actor := at(value, "actor")):
            value = {"systemId": at(value, "systemId", "system.id")} | actor
        wrapped = at(value, "results", "actors", "monsters", "monster", "npcs", "characters")
        inner = wrapped if isinstance(wrapped, list) else value
        entries += inner if isinstance(inner, list) else [inner]
    return entries


def _values(text: str) -> list[object]:
    try:
        return [msgspec.json.decode(text)]
    except msgspec.DecodeError as fault:
        if "trailing characters" not in str(fault):
            raise
    # Foundry's .db files add a line for each change, so only the last with an id counts.
    lines = msgspec.json.Decoder().decode_lines(text)
    latest = {text_of(at(each, "_id")) or n: each for n, each in enumerate(lines)}
    return [each for each in latest.values() if not at(each, "$$deleted")]


def format_of(entries: list[object]) -> str:
    limits.within(len(entries), "The number of entries in the file", 0, limits.IMPORT_NPCS)
    if any(map(dnd_beyond.character_in, entries)):
        return "D&D Beyond"
    if any(map(foundry.is_document, entries)):
        return FOUNDRY
    if any(map(pf2e.is_pathbuilder, entries)):
        return "Pathbuilder"
    return "5e data" if any(labelled.has_abilities(_fields(e)) for e in entries) else "JSON"


def _fields(entry: object) -> labelled.Fields:
    return labelled.by_label(at(entry, "fields") or entry)


def places(entries: list[object], file: str, choices: Choices) -> Iterator[Place]:
    system = choices.system and System(choices.system)
    # A file's name can hold the id of only one actor.
    named = file if len(entries) == 1 else ""
    # Among characters, a name is enough.
    first = [labelled.is_character(_fields(each)) for each in entries[:PREVIEWED]]
    read_labelled = partial(_labelled, sum(first) * 2 >= len(first))
    for n, entry in enumerate(entries, 1):
        where, name = f"entry {n}", text_of(at(entry, "name", "Name"))
        if not isinstance(entry, dict):
            yield skip(where, "It is not a set of labelled fields.")
            continue
        if character := dnd_beyond.character_in(entry):
            read = partial(dnd_beyond.draft_of, character)
        elif foundry.is_document(entry):
            read = partial(foundry.draft_of, entry, named, system)
        else:
            read = partial(pf2e.pathbuilder if pf2e.is_pathbuilder(entry) else read_labelled, entry)
        shown = (character or entry).items() if n <= PREVIEWED else ()
        source = "\n".join(
            f"{key}: {text[:200]}" for key, value in shown if (text := text_of(value))
        )
        yield Place(where, read, name, source)


def _labelled(is_among_characters: bool, entry: dict[str, Any]) -> Draft:
    if isinstance(entry.get("fields"), dict):
        entry = {"key": entry.get("pk")} | entry["fields"]
    if "_copy" in entry and not labelled.has_abilities(_fields(entry)):
        raise BadInputError("It only points at another creature.")
    if not (is_among_characters or labelled.is_character(_fields(entry))):
        raise BadInputError("It has no name with abilities or a role, so it is no character.")
    draft = labelled.draft_of(entry)
    if draft.abilities:
        return draft
    if re.search(r"(?i)'(?:wis|wisdom)'", str(entry)):
        raise BadInputError("It is a character sheet of a kind that Parley does not read.")
    return labelled.describe(draft, entry)
