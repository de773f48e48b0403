"""What an import compares: the rows of its files, and the members of a list."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from parley.table import limits
from parley.table.words import fold
from parley.world import names
from parley.world.characters import STAT_NAMES, Character
from parley.world.importing.claims import Claims
from parley.world.importing.marks import Mark
from parley.world.importing.readings import FOUNDRY, NOTES, Found, Reading
from parley.world.sources import Source

# An id that only counts the rows: 7, npc-7, B or iv.
_COUNTER = re.compile(r"[a-z]{0,9}[ _#.-]?\d+|[a-z]{1,2}|[ivx]+", re.IGNORECASE)
PublishedId = tuple[str, str] | None


def published_id(form: str, origin: str, mark: str) -> PublishedId:
    """An id that holds wherever the file goes. A counter is only a place in a list."""
    if form == FOUNDRY:
        return (FOUNDRY, mark) if mark and not mark.isdigit() else None
    return (origin, mark) if origin and mark and not _COUNTER.fullmatch(mark) else None


class Member(NamedTuple):
    """A character of a list. `key` is that of the name which the list has for it."""

    character: Character
    source: Source
    key: str

    @property
    def published(self) -> PublishedId:
        return published_id(self.source.format, self.source.origin, self.source.id)


@dataclass(slots=True)
class Row:
    """One character of a file, and whom it has turned out to be.

    `label` is the file's own name for it, numbered if it has namesakes. `name`, `found` and
    `claims` are as the GM has `edited` them, and `former_keys` are of its names before that.
    `last` is the record of its previous import and `said` what it claimed then. `mark` is set once
    the row is known to come from this campaign's own export. `unread` and `note_cells` go into its
    next record, and `has_moved` says that this import changed its attitude.
    """

    found: Found
    reading: Reading
    label: str
    name: str
    key: str
    occurrence: int
    claims: Claims = field(default_factory=dict)
    edited: tuple[str, ...] = ()
    former_keys: tuple[str, ...] = ()
    is_left_out: bool = False
    list: int = 0
    character: int = 0
    last: Source | None = None
    said: Claims | None = None
    mark: Mark | None = None
    unread: tuple[str, ...] = ()
    note_cells: tuple[tuple[str, str], ...] = ()
    has_moved: bool = False

    @property
    def published(self) -> PublishedId:
        return published_id(self.reading.format, self.found.origin, self.found.source_id)


def _without_mentions(readings: Sequence[Reading]) -> list[Reading]:
    """Someone with a note of their own may be listed in another note too, which only adds to it."""
    notes = [each for each in readings if each.format == NOTES]
    ones = [(each.file, one[0]) for each in notes if len(one := _taken(each)) == 1]
    # A link calls a note by its file's name, which may be one word of the person's.
    stems = ((fold(PurePosixPath(file).stem), found) for file, found in ones)
    own = {stem: found for stem, found in stems if stem in fold(found.sheet.name).split()}
    own |= {fold(found.sheet.name): found for _, found in ones}
    joined, mentions = {id(found): found for found in own.values()}, set()
    for found in (found for each in notes if len(_taken(each)) > 1 for found in each.found):
        has_stats = any(isinstance(getattr(found.sheet, stat), int) for stat in STAT_NAMES)
        if (theirs := own.get(fold(found.sheet.name))) and not has_stats:
            mentions.add(id(found))
            so_far = joined[id(theirs)]
            note = "\n".join(it.sheet.note for it in (so_far, found) if it.sheet.note)
            joined[id(theirs)] = replace(
                so_far,
                sheet=replace(so_far.sheet, note=note[: limits.NOTE] or UNSET),
                details=found.details | so_far.details,
                facts=tuple(dict.fromkeys(so_far.facts + found.facts)),
            )
    return [
        replace(it, found=tuple(joined.get(id(f), f) for f in it.found if id(f) not in mentions))
        if mentions
        else it
        for it in readings
    ]


def _taken(reading: Reading) -> list[Found]:
    return [each for each in reading.found if "section" not in each.doubts]


def rows_of(readings: Sequence[Reading]) -> list[Row]:
    rows, seen = [], Counter[str]()
    for reading in _without_mentions(readings):
        for found in reading.found:
            name, key = names.checked(found.sheet.name)
            seen[key] += 1
            # A sheet may well have two guards, but two notes are as often about one.
            if seen[key] > 1 and reading.format == NOTES and "section" not in found.doubts:
                twice = {"name": "An earlier entry has this name too."}
                found = replace(found, doubts=twice | found.doubts)
            label = name if seen[key] == 1 else f"{name} #{seen[key]}"
            rows.append(Row(found, reading, label, name, key, seen[key]))
    return rows


def sources_of(character: Character) -> tuple[Source, ...]:
    return (character.source, *character.merged) if character.source else character.merged
