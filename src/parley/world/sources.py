"""Where imported characters came from."""

from typing import Any

from msgspec import Struct


class Choices(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How to read a file. `abilities` is scores or modifiers; `level_from` is level, hd or cr.

    Each of `columns` is like `Savvy=wisdom`: a spreadsheet's heading, and what it holds.
    `system` is the game system of Foundry actors that do not state theirs.
    """

    abilities: str | None = None
    level_from: str | None = None
    columns: tuple[str, ...] = ()
    encoding: str | None = None
    system: str | None = None


class Source(Struct, frozen=True, omit_defaults=True):
    """Enough to know an imported character again.

    `origin` is what `id` counts within, and `folder` a digest of where the file was. The characters
    of one file share a `series`, over all its versions. `said` holds what the file last claimed;
    format 1 kept no such record. `note_cells` are the headings and texts that its note was made
    of, and `unread` the fields whose word the ladder lacked. `may_be` is the character that it was
    kept apart from for want of evidence, and that a merge would join it to. `choices` are
    those that the file was read with.
    """

    format: str
    name: str
    occurrence: int = 1
    id: str = ""
    file: str = ""
    origin: str = ""
    folder: str = ""
    series: int = 0
    said: dict[str, Any] | None = None
    note_cells: tuple[tuple[str, str], ...] = ()
    unread: tuple[str, ...] = ()
    may_be: int = 0
    choices: Choices = Choices()
