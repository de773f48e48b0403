"""Delimited text, as rows of cells."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice

from parley.errors import BadInputError, LimitError
from parley.importers.sheet_rows import Row
from parley.importers.spreadsheet import HEADER_ROWS, find_header, is_personal
from parley.table import limits

_HEAD_CHARACTERS = 200_000


def _strength(rows: Sequence[Row], mapping: dict[str, str], delimiter: str) -> tuple[int, int]:
    """How many fields and headings the header has; none if these rows are no list of people."""
    top, columns = find_header(rows, mapping) or (0, {})
    headings = [heading for heading in rows[top] if heading] if columns else []
    if len(columns) == 1:
        # Knowing only the name, it takes more to tell a list from prose or a table of things.
        below = next(filter(any, rows[top + 1 :]), rows[top])
        is_table = len(below) == len(rows[top]) and (len(headings) > 1 or not any(rows[:top]))
        if (
            not is_table
            or re.match(r"# ?\w", headings[0])
            or (delimiter == "|" and not is_personal(headings))
        ):
            return 0, 0
    return len(columns), len(headings)


def csv_rows(text: str, mapping: dict[str, str]) -> list[Row] | None:
    """The cells, split at whichever delimiter gives a header; None if none does."""

    def strength(delimiter: str) -> tuple[int, int]:
        head = io.StringIO(text[:_HEAD_CHARACTERS], newline="")
        reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
        try:
            return _strength(list(islice(reader, HEADER_ROWS + 1)), mapping, delimiter)
        except csv.Error:
            return 0, 0

    delimiter = max(",;\t|", key=strength)
    return split(text, delimiter) if any(strength(delimiter)) else None


def split(text: str, delimiter: str) -> list[Row]:
    if text.count(delimiter) > limits.IMPORT_CELLS:
        raise LimitError(f"The sheet is past the limit of {limits.IMPORT_CELLS:,} cells.")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    filled = line = 0
    try:
        for row in islice(reader, limits.IMPORT_LINES):
            # An unclosed quote would silently swallow every row after it.
            if reader.line_num - line > 1 and _swallowed(row, delimiter, rows):
                raise csv.Error("a quotation mark is never closed")
            # The garbage collector passes over a tuple of strings, but would walk every list.
            rows.append(tuple(row) if any(row) else ())
            filled, line = filled + any(row), reader.line_num
            limits.within(
                filled - HEADER_ROWS, "The number of rows", -HEADER_ROWS, limits.IMPORT_NPCS
            )
        if next(reader, None) is not None:
            raise LimitError(f"The sheet is past the limit of {limits.IMPORT_LINES:,} lines.")
    except csv.Error as fault:
        raise BadInputError(
            f"Line {line + 1} cannot be read as CSV: {fault}.", "Mend that line"
        ) from None
    return rows


def delimiter_of(text: str) -> str:
    """The delimiter, if one divides each of the first lines apart from comments.

    A cell that ends in a colon is a label, so such lines are a stat block.
    """
    lines = (line for line in text[:_HEAD_CHARACTERS].splitlines() if line.strip()[:1] not in "#")
    head = list(islice(lines, HEADER_ROWS))
    marks = (it for it in "\t;," if all(it in line and f":{it}" not in line for line in head))
    return next(marks, "") if len(head) > 1 else ""


def _swallowed(row: Row, delimiter: str, earlier: Sequence[Row]) -> bool:
    """Whether a cell holds whole lines that have as many cells as the table's rows."""
    width = len(earlier[-1]) if earlier else 0
    inner = [line for cell in row for line in cell.splitlines()[1:]]
    return (
        width > 1
        and len(row) != width
        and any(line.count(delimiter) >= width - 1 for line in inner)
    )
