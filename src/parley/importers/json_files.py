"""JSON in its usual wrappings: one entry, a list, an API page, or one entry a line."""

from collections.abc import Iterator
from functools import partial

import msgspec

from parley.campaign.export.archive import MARK
from parley.errors import BadInputError, LimitError, Remedy
from parley.importers import fifth_edition, foundry
from parley.importers.drafts import Place, at, skip
from parley.table import limits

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
    entries: list[object] = []
    for value in values:
        if at(value, "format") == MARK:
            raise BadInputError(
                f"{file} is a whole campaign.",
                "Bring it back",
                remedy=Remedy("restore", asks=("source", "file")),
            )
        wrapped = at(value, "results", "actors", "monsters", "monster")
        inner = wrapped if isinstance(wrapped, list) else value
        entries += inner if isinstance(inner, list) else [inner]
    return entries


def _values(text: str) -> list[object]:
    try:
        return [msgspec.json.decode(text)]
    except msgspec.DecodeError as fault:
        if "trailing characters" not in str(fault):
            raise
    return msgspec.json.Decoder().decode_lines(text)


def format_of(entries: list[object]) -> str:
    limits.within(len(entries), "The number of entries in the file", 0, limits.IMPORT_NPCS)
    if any(map(foundry.is_document, entries)):
        return "Foundry VTT"
    return "5e data" if any(map(fifth_edition.is_monster, entries)) else "JSON"


def places(entries: list[object]) -> Iterator[Place]:
    for n, entry in enumerate(entries, 1):
        if isinstance(entry, dict) and foundry.is_document(entry):
            yield f"entry {n}", partial(foundry.draft_of, entry)
        elif isinstance(entry, dict) and fifth_edition.is_monster(entry):
            yield f"entry {n}", partial(fifth_edition.draft_of, entry)
        else:
            yield skip(f"entry {n}", "It is neither a Foundry actor nor a 5e monster.")
