"""What an importer found in a file."""

from collections.abc import Iterable

from msgspec import Struct

from parley.table import limits
from parley.world.cast.relating import Relate
from parley.world.cast.sheets import Sheet

SHEET = "spreadsheet"


class Found(Struct, frozen=True):
    """One character in a file. `derived` says which of its numbers the file did not state."""

    sheet: Sheet
    source_id: str = ""
    level_from: str = ""
    derived: tuple[str, ...] = ()
    standings: tuple[Relate, ...] = ()


class Skip(Struct, frozen=True):
    where: str
    reason: str


class Reading(Struct, frozen=True):
    """What one file held. `notes` are the decisions made in reading it."""

    file: str
    format: str
    found: tuple[Found, ...] = ()
    skipped: tuple[Skip, ...] = ()
    notes: tuple[str, ...] = ()


def gathered(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    """The readings, stopping at the file that takes them past the limit."""
    kept, found = [], 0
    for reading in readings:
        found += len(reading.found)
        limits.within(found, "The number of characters in an import", 0, limits.IMPORT_NPCS)
        kept.append(reading)
    return tuple(kept)
