"""Where imported characters came from."""

from typing import Any

from msgspec import Struct


class Source(Struct, frozen=True, omit_defaults=True):
    """Enough to know an imported character again.

    `origin` is what `id` counts within, and `folder` a digest of where the file was. The characters
    of one file share a `series`, over all its versions. `said` holds what the file last claimed;
    format 1 kept no such record. `note_cells` are the headings and texts that its note was made
    of, and `unread` the fields whose word the ladder lacked. `may_be` is the character that it was
    kept apart from for want of evidence, and that a merge would join it to.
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
