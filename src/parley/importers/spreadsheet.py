"""Rows of cells, from CSV or a workbook, as characters."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from parley.campaign.actions.relating import Relate
from parley.campaign.export.sheets import FORMULA
from parley.diplomacy import Relationship
from parley.errors import BadInputError, LimitError
from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.columns import TOWARD, Column, columns_of, unmatched
from parley.importers.drafts import UNTRAINED, Draft, Place
from parley.social_combat import Attribute
from parley.table import limits
from parley.table.words import listed

Row = Sequence[str]
Columns = dict[str, list[Column]]
HEADER_ROWS = 30
_HEAD_CHARACTERS = 200_000
_ATTITUDES = {
    "neutral": Relationship.INDIFFERENT,
    "friendly": Relationship.ALLY,
    "helpful": Relationship.ALLY,
    "unfriendly": Relationship.ENEMY,
    "hostile": Relationship.ENEMY,
}
_SUMS = {"total", "totals", "grand total", "sum", "average"}
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "hero", "pc"}
_NO = {"no", "n", "false", "0", "npc"}


def find_header(rows: Iterable[Row], mapping: dict[str, str]) -> tuple[int, Columns] | None:
    """The row near the top that names the most fields: a name, and at least one more."""
    best: tuple[int, Columns] | None = None
    for n, row in enumerate(islice(rows, HEADER_ROWS)):
        columns = columns_of(row[:1000], mapping)
        if "name" in columns and len(columns) > (len(best[1]) if best else 1):
            best = n, columns
    return best


def csv_rows(text: str, mapping: dict[str, str]) -> list[Row] | None:
    """The cells, split at whichever delimiter gives a header; None if none does."""

    def fields_named(delimiter: str) -> int:
        head = io.StringIO(text[:_HEAD_CHARACTERS], newline="")
        try:
            header = find_header(
                csv.reader(head, delimiter=delimiter, skipinitialspace=True), mapping
            )
        except csv.Error:
            return 0
        return len(header[1]) if header else 0

    delimiter = max(",;\t|", key=fields_named)
    if not fields_named(delimiter):
        return None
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


def _swallowed(row: Row, delimiter: str, earlier: Sequence[Row]) -> bool:
    """Whether a cell holds whole lines that have as many cells as the table's rows."""
    width = len(earlier[-1]) if earlier else 0
    inner = [line for cell in row for line in cell.splitlines()[1:]]
    return (
        width > 1
        and len(row) != width
        and any(line.count(delimiter) >= width - 1 for line in inner)
    )


def places(rows: Sequence[Row], mapping: dict[str, str], sheet: str = "") -> Iterator[Place]:
    header = find_header(rows, mapping)
    if header is None:
        return
    top, columns = header
    if missing := unmatched(rows[top], mapping):
        raise BadInputError(f"There is no column “{missing[0]}” to map.", "Check its heading")
    width = max(n for n, heading in enumerate(rows[top], 1) if heading.strip())
    for n, row in enumerate(rows[top + 1 :], top + 2):
        is_rule = all(re.fullmatch(r"[\s:-]*", cell) for cell in row)
        if not is_rule and row != rows[top]:
            spilt = len(row) > len(rows[top]) and any(cell.strip() for cell in row[width:])
            yield f"{sheet}row {n}", partial(_draft, row, columns, spilt)


def unread_columns(rows: Sequence[Row], mapping: dict[str, str]) -> list[str]:
    """A note of the columns that were passed over, in case one needs mapping."""
    top, columns = find_header(rows, mapping) or (0, {})
    used = {column.at for same in columns.values() for column in same}
    unread = [
        h.strip() for n, h in enumerate(rows[top] if columns else []) if h.strip() and n not in used
    ]
    more = [f"{len(unread) - 8} more"] if len(unread) > 8 else []
    return [f"columns not read: {listed([*unread[:8], *more])}"] if unread else []


def _draft(row: Row, columns: Columns, spilt: bool) -> Draft:
    if spilt:
        raise BadInputError(
            "It has more cells than the header; a delimiter in a cell needs quotes."
        )
    cells, kinds = {}, {}
    for field, same in columns.items():
        filled = [(c, row[c.at].strip()) for c in same if c.at < len(row) and row[c.at].strip()]
        column, cell = filled[0] if filled else (same[0], "")
        if any(c.heading == column.heading and other != cell for c, other in filled):
            raise BadInputError(f"Its two “{column.heading}” columns disagree.")
        guarded = cell.startswith("'") and FORMULA.match(cell)
        cells[field], kinds[field] = cell[1:] if guarded else cell, column.is_modifier
    if not cells["name"]:
        raise BadInputError("It has no name.")
    if cells["name"].lower().rstrip(":") in _SUMS and not cells.get("hero"):
        raise BadInputError(f"“{cells['name']}” looks like a row of sums, not a character.")
    draft = Draft(cells["name"], source_id=cells.get("id", ""), fields=_fields(cells))
    draft.levels = {source: cells[source] for source in LevelFrom if source in cells}
    draft.abilities = numbers.six_abilities(cells.get("abilities"), kinds.get("abilities"))
    for short in numbers.SIX:
        if short in cells and (cells[short] or short not in draft.abilities):
            try:
                draft.abilities[short] = numbers.ability(cells[short], short.title(), kinds[short])
            except BadInputError:
                # The other four only help to tell scores from modifiers.
                if short in ("wis", "cha"):
                    raise
    for field, cell in cells.items():
        if field.startswith(TOWARD) and not numbers.is_blank(cell):
            draft.standings.append(_standing(field.removeprefix(TOWARD), cell))
    return draft


def _fields(cells: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    attributes = {str(a): numbers.whole(cells[a], a.title()) for a in Attribute if a in cells}
    if "skills" in cells:
        bonuses = numbers.skill_bonuses(cells["skills"])
        fields |= UNTRAINED | bonuses
        if attributes:
            has_any = any(value is not None for value in attributes.values())
            named = [re.sub(r"\s[+-]\d.*", "", name) for name in _split(cells["skills"])]
            fields["skills"] = (
                tuple(named) if has_any or not re.search(r"\d", cells["skills"]) else ()
            )
    for stat in UNTRAINED:
        if stat in cells and (cells[stat] or stat not in fields):
            bare = re.sub(r"\(.*\)$", "", cells[stat]) or cells[stat]
            fields[stat] = numbers.whole(bare, stat.replace("_", " ").title())
    for edge in ("advantage", "disadvantage"):
        if edge in cells:
            fields[edge] = tuple(map(Attribute, _split(cells[edge])))
    if not numbers.is_blank(hero := numbers.tidy(cells.get("hero")).removesuffix(".0")):
        if hero not in _YES | _NO:
            raise BadInputError(f"Hero “{hero[:40]}” is neither yes nor no.")
        fields["hero"] = hero in _YES
    if not numbers.is_blank(cells.get("attitude")):
        fields["attitude"] = _relationship(cells["attitude"])
    if cells.get("note"):
        fields["note"] = cells["note"].replace("\r\n", "\n")
    return fields | attributes


def _split(cell: str) -> list[str]:
    parts = cell.split(";" if ";" in cell else ",")
    return [part.strip() for part in parts if not numbers.is_blank(part)]


def _relationship(word: str) -> Relationship:
    return _ATTITUDES.get(numbers.tidy(word)) or Relationship(word)


def _standing(hero: str, cell: str) -> Relate:
    """`enemy`, or `enemy (-2: spared his life)`."""
    match = re.fullmatch(r"([^(]+)(?:\(\s*([+−-]?[02])\s*(?::(.*))?\))?", cell, re.DOTALL)
    if not match:
        raise numbers.unreadable("The relationship", cell)
    inclination = numbers.whole(match[2], "The inclination") or 0
    return Relate(hero, "", _relationship(match[1]), inclination, (match[3] or "").strip())
