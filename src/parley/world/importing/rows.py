"""What an import compares: the rows of its files, and characters as earlier files gave them."""

from collections import Counter
from dataclasses import dataclass

from parley.world import names
from parley.world.characters import Character
from parley.world.importing.claims import Claims, claims_of
from parley.world.importing.marks import Mark
from parley.world.importing.readings import Found, Reading
from parley.world.sources import Source


@dataclass(slots=True)
class Earlier:
    """A character as one source last gave it."""

    character: int
    source: Source
    key: str
    said: Claims


@dataclass(slots=True)
class Row:
    """One character of a file, and whom it has turned out to be.

    `last` is the record of its previous import and `said` what the file claimed then. `mark` is
    set once the row is known to come from this campaign's own export. `unread` and `note_cells`
    go into its next record, and `has_moved` says that this import changed its attitude.
    `may_be` is someone whom it resembles, though too little to be joined unasked, and
    `may_be_removed` says that its file had a namesake who was removed and now has no row.
    """

    found: Found
    reading: Reading
    name: str
    key: str
    claims: Claims
    occurrence: int
    series: int = 0
    character: int = 0
    last: Source | None = None
    said: Claims | None = None
    mark: Mark | None = None
    unread: tuple[str, ...] = ()
    note_cells: tuple[tuple[str, str], ...] = ()
    has_moved: bool = False
    may_be: Earlier | None = None
    may_be_removed: bool = False


def rows_of(reading: Reading) -> list[Row]:
    rows, seen = [], Counter[str]()
    for found in reading.found:
        name, key = names.checked(found.sheet.name)
        seen[key] += 1
        rows.append(Row(found, reading, name, key, claims_of(found), seen[key]))
    return rows


def sources_of(character: Character) -> tuple[Source, ...]:
    return (character.source, *character.merged) if character.source else character.merged
