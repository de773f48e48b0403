"""What format 1's imports did without leaving a record of it on the character."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from parley.engine.reports import Line
from parley.storage.row_history import reports_from_format_1
from parley.storage.store import Store


class _ImportReport(Struct):
    lines: tuple[Line, ...] = ()
    updated: tuple[str, ...] = ()
    unchanged: tuple[str, ...] = ()


def names_known_again(store: Store) -> Iterator[tuple[str, str]]:
    """Each file, with each name in it that an import took for a character of the campaign's."""
    for text in reports_from_format_1(store, "import"):
        report = msgspec.json.decode(text, type=_ImportReport)
        read = (line.text.partition(": ")[0] for line in report.lines if line.label == "Read")
        for file in (file for files in read for file in files.split(", ")):
            yield from ((file, name) for name in (*report.updated, *report.unchanged))
