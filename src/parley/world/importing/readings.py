"""What an importer found in a file."""

from collections.abc import Iterable

from msgspec import Struct

from parley.table import limits
from parley.world.cast.editing import Sheet
from parley.world.sources import Choices

SHEET, FOUNDRY, NOTES = "spreadsheet", "Foundry VTT", "notes"
# What text is called when it has no file. Two such texts need have nothing to do with each other.
PASTED, PIPED = "pasted text", "standard input"
# The most rows that a preview shows.
PREVIEWED = 200


class Toward(Struct, frozen=True):
    """How the character stands to a hero. `relationship` is the file's own word."""

    hero: str
    relationship: str
    inclination: int = 0
    reason: str = ""


class Found(Struct, frozen=True, omit_defaults=True, gc=False):
    """One character in a file. `derived` says which of its numbers the file did not state.

    `origin` is the book, edition or program that `source_id` counts within. `attitude` is the
    file's own word, which only the campaign's ladder can judge. `mark` is from Parley's export.
    `note_cells` are the headings and texts of a note that is made of several columns.
    `details` has the line, the place, whom it is a `mask_of`, and the portrait's file, which holds
    the `picture`. Each of `facts` is a kind and a text.
    `doubts` say why a field may be wrong; one about the `section` keeps the character out
    until the GM asks for it. `source` is the text that it was read from.
    """

    sheet: Sheet
    source_id: str = ""
    level_from: str = ""
    derived: tuple[str, ...] = ()
    standings: tuple[Toward, ...] = ()
    origin: str = ""
    attitude: str = ""
    groups: tuple[str, ...] = ()
    mark: str = ""
    note_cells: tuple[tuple[str, str], ...] = ()
    details: dict[str, str] = {}
    facts: tuple[tuple[str, str], ...] = ()
    doubts: dict[str, str] = {}
    where: str = ""
    source: str = ""
    picture: bytes = b""


class Skip(Struct, frozen=True, omit_defaults=True):
    """`name` is whose row it is, if that much could be read."""

    where: str
    reason: str
    name: str = ""


class Reading(Struct, frozen=True):
    """What one file held. `notes` are the decisions made in reading it.

    `folder` is a digest of the file's folder, where that is known. `export` is `cast` or `grid`
    for a sheet with the columns of that export. `choices` are those that it was read with, and
    say what its abilities were taken for, if that had to be decided. `within` names the folder
    that was imported, if the file came with one.
    """

    file: str
    format: str
    found: tuple[Found, ...] = ()
    skipped: tuple[Skip, ...] = ()
    notes: tuple[str, ...] = ()
    folder: str = ""
    export: str = ""
    choices: Choices = Choices()
    within: str = ""

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.file.rpartition('/')[2]}" if self.folder else self.file


def note_of(cells: Iterable[tuple[str, str]]) -> str:
    """A line for each cell. The note's own column has no heading."""
    return "\n".join(f"{heading}: {text}" if heading else text for heading, text in cells)


def gathered(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    """The readings, stopping at the file that takes them past the limit."""
    kept, found = [], 0
    for reading in readings:
        found += len(reading.found)
        limits.within(found, "The number of characters in an import", 0, limits.IMPORT_NPCS)
        kept.append(reading)
    return tuple(kept)
