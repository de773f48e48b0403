"""Rows of cells, from CSV or a workbook, as characters."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile, zip_longest
from typing import Any

from parley.campaign.export.sheets import FORMULA
from parley.errors import BadInputError, LimitError
from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.columns import TOWARD, Column, columns_of, unmatched, words_of
from parley.importers.drafts import UNTRAINED, Draft, Place
from parley.importers.labelled import PERSONAL
from parley.social_combat import Attribute
from parley.table import limits
from parley.table.cell_lists import cell_items
from parley.table.words import listed
from parley.world.importing.marks import HEADING
from parley.world.importing.readings import Toward, note_of

Row = Sequence[str]
Columns = dict[str, list[Column]]
HEADER_ROWS = 30
_MOST_TURNED = 1_000
_HEAD_CHARACTERS = 200_000
_STATS = {*LevelFrom, *numbers.SIX, *UNTRAINED, *Attribute, "abilities"}
_CAST_EXPORT = {"hero", "level", "wis", "sense_motive", "mighty", "advantage", "attitude", "note"}
_PERSONAL = PERSONAL | {"npc", "character", "who", "location", "class"}
_ERROR = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|ERROR!|SPILL!|CALC!)|Err:\d{3}")
_SUMS = {"total", "totals", "grand total", "sum", "average"}
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "hero", "pc"}
_NO = {"no", "n", "false", "0", "npc"}


def find_header(rows: Iterable[Row], mapping: dict[str, str]) -> tuple[int, Columns] | None:
    """The row near the top that has a heading for the name, and names the most fields."""
    best, most = None, (0, 0)
    for n, row in enumerate(islice(rows, HEADER_ROWS)):
        if best and _is_markdown_rule(row):
            break
        columns = columns_of(row[:1000], mapping)
        size = len(columns), len(list(filter(None, row)))
        if "name" in columns and size > most:
            best, most = (n, columns), size
    return best


def _strength(rows: Sequence[Row], mapping: dict[str, str], delimiter: str) -> tuple[int, int]:
    """How many fields and headings the header has; none if these rows are no list of people."""
    top, columns = find_header(rows, mapping) or (0, {})
    headings = [heading for heading in rows[top] if heading] if columns else []
    if len(columns) == 1:
        # Knowing only the name, it takes more to tell a list from prose or a table of things.
        below = next(filter(any, rows[top + 1 :]), rows[top])
        is_table = len(below) == len(rows[top]) and (len(headings) > 1 or not any(rows[:top]))
        if not is_table or (delimiter == "|" and not _is_personal(headings)):
            return 0, 0
    return len(columns), len(headings)


def csv_rows(text: str, mapping: dict[str, str]) -> list[Row] | None:
    """The cells, split at whichever delimiter gives a header; None if none does."""

    if "[[" in text and re.search(r"^ *\|", text, re.MULTILINE) and HEADING not in text:
        # The bar in a wiki link does not end a Markdown table's cell.
        text = numbers.unlinked(text)

    def strength(delimiter: str) -> tuple[int, int]:
        head = io.StringIO(text[:_HEAD_CHARACTERS], newline="")
        reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
        try:
            return _strength(list(islice(reader, HEADER_ROWS + 1)), mapping, delimiter)
        except csv.Error:
            return 0, 0

    delimiter = max(",;\t|", key=strength)
    if not any(strength(delimiter)):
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


def upright(rows: Sequence[Row], mapping: dict[str, str]) -> Sequence[Row]:
    """The rows, turned if each character has a column and the headings run down the side."""
    top, columns = find_header(rows, mapping) or (0, {})
    if len(columns) != 1 or len(rows) > _MOST_TURNED or len(rows[top]) > _MOST_TURNED:
        return rows
    side = columns["name"][0].at
    table = [row[side:] for row in takewhile(any, rows[top:]) if not _is_rule(row)]
    turned = list(zip_longest(*table, fillvalue=""))
    # One person may happen to be called Dex, so it takes two such headings to be sure.
    is_turned = len(turned) > 1 and len(columns_of(turned[0], mapping)) > 2
    return turned if is_turned else rows


def _is_rule(row: Row) -> bool:
    return not any(cell.strip().strip(":- ") for cell in row)


def _is_markdown_rule(row: Row) -> bool:
    return _is_rule(row) and "---" in "".join(row) and not row[0]


def _is_personal(header: Row) -> bool:
    return any(word in _PERSONAL for heading in header for word in words_of(heading).split())


def places(rows: Sequence[Row], mapping: dict[str, str], sheet: str = "") -> Iterator[Place]:
    found = find_header(rows, mapping)
    if found is None:
        return
    top, columns = found
    header, others = rows[top], _others(rows[top], columns)
    if missing := unmatched(header, mapping):
        raise BadInputError(f"There is no column “{missing[0]}” to map.", "Check its heading")
    for n, row in enumerate(rows[top + 1 :], top + 1):
        if _is_rule(row) or row == header:
            continue
        if n + 1 < len(rows) and _is_markdown_rule(rows[n + 1]):
            # Each table has a header of its own, and some are of things.
            header, columns = row, columns_of(row, mapping)
            columns = columns if len(columns) > 1 or _is_personal(header) else {}
            others = _others(header, columns)
        elif "name" in columns:
            kept = {} if _is_bestiary(columns) else others
            yield f"{sheet}row {n + 1}", partial(_draft, row, header, columns, kept)


def _others(header: Row, columns: Columns) -> dict[int, str]:
    """The headings that name no field, or a field that a better column has, by their places."""
    used = {column.at for same in columns.values() for column in same}
    used -= {c.at for field in ("note", "name") for c in columns.get(field, [])[1:]}
    return {n: h.strip() for n, h in enumerate(header) if h.strip() and n not in used}


def _is_bestiary(columns: Columns) -> bool:
    """Whether the rows are whole stat blocks, whose other columns would swamp a note."""
    return "str" in columns and ("hd" in columns or "cr" in columns)


def export_of(rows: Sequence[Row], mapping: dict[str, str]) -> str:
    """`cast` or `grid` if the sheet has the columns of that export."""
    top, columns = find_header(rows, mapping) or (0, {})
    plain = {field for field in columns if not field.startswith(TOWARD)}
    if plain <= {"name", "mark"} and len(columns) > 1 and not _others(rows[top], columns):
        return "grid"
    return "cast" if "mark" in plain or plain >= _CAST_EXPORT else ""


def other_columns(rows: Sequence[Row], mapping: dict[str, str]) -> list[str]:
    """A note of the columns that name no field, in case one needs mapping."""
    top, columns = find_header(rows, mapping) or (0, {})
    others = list(_others(rows[top], columns).values()) if columns else []
    more = [f"{len(others) - 8} more"] if len(others) > 8 else []
    fate = "not read" if _is_bestiary(columns) else "kept in the note"
    return [f"columns {fate}: {listed([*others[:8], *more])}"] if others else []


def _draft(row: Row, header: Row, columns: Columns, others: dict[int, str]) -> Draft:
    if any(cell.strip() for cell in row[len(header) :]):
        raise BadInputError(
            "It has more cells than the header; a delimiter in a cell needs quotes."
        )
    cells, kinds = {}, {}
    for field, same in columns.items():
        filled = [(c, row[c.at].strip()) for c in same if c.at < len(row) and row[c.at].strip()]
        column, cell = filled[0] if filled else (same[0], "")
        if any(c.heading == column.heading and other != cell for c, other in filled):
            raise BadInputError(f"Its two “{column.heading}” columns disagree.")
        if (
            cell.startswith(("#", "Err:"))
            and _ERROR.fullmatch(cell)
            and (field in _STATS or "mark" not in columns)
        ):
            raise BadInputError(f"Its “{column.heading}” holds the formula error {cell}.")
        guarded = cell.startswith("'") and FORMULA.match(cell)
        cells[field], kinds[field] = cell[1:] if guarded else cell, column.is_modifier
    if not cells["name"]:
        raise BadInputError("It has no name.")
    if cells["name"].lower().rstrip(":") in _SUMS and not (cells.get("hero") or cells.get("mark")):
        raise BadInputError(f"“{cells['name']}” looks like a row of sums, not a character.")
    if "".join(row).strip() == cells["name"] and not _STATS.isdisjoint(columns):
        raise BadInputError(f"“{cells['name'][:40]}” has nothing else in its row, like a heading.")
    # Parley's own export has names as they were typed.
    name = cells["name"] if "mark" in cells else _unmarked(cells["name"])
    draft = Draft(name, source_id=cells.get("id", ""), fields=_fields(cells))
    draft.attitude = "" if numbers.tidy(cells.get("attitude")) in ("", "-") else cells["attitude"]
    draft.mark = cells.get("mark", "")
    groups = cells.get("groups", "")
    draft.groups = cell_items(groups) if draft.mark else _split(numbers.unlinked(groups))
    note = [("", cells.get("note", "")), *((h, row[n]) for n, h in others.items() if n < len(row))]
    if note := [(h, text.strip().replace("\r\n", "\n")) for h, text in note if text.strip()]:
        draft.fields["note"] = note_of(note)
        draft.note_cells = tuple(note) if note[-1][0] else ()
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
        if field.startswith(TOWARD) and (cell if draft.mark else not numbers.is_blank(cell)):
            draft.standings.append(_standing(field.removeprefix(TOWARD), cell))
    return draft


def _unmarked(name: str) -> str:
    """A name without the link or the bold type that a Markdown table gave it."""
    return re.sub(r"^\*\*(.+)\*\*$", r"\1", numbers.unlinked(name))


def _fields(cells: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    attributes = {str(a): numbers.whole(cells[a], a.title()) for a in Attribute if a in cells}
    if cells.get("mark"):
        fields["skills"] = tuple(cell_items(cells.get("skills", "")))
    elif "skills" in cells:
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
    return fields | attributes


def _split(cell: str) -> list[str]:
    """The items of a list that a person typed, where a word such as “none” is no item."""
    return [item for item in cell_items(cell) if not numbers.is_blank(item)]


def _standing(hero: str, cell: str) -> Toward:
    """`enemy`, or `enemy (-2: spared his life)`."""
    hero = limits.short(hero, "A name", limits.NAME)
    match = re.fullmatch(r"(.{1,200}?)\(\s*([+−-]?2|[+-]?0)\s*(?::(.*))?\)", cell, re.DOTALL)
    if not match:
        return Toward(hero, cell[: limits.NAME])
    inclination = numbers.whole(match[2], "The inclination") or 0
    reason = limits.short(match[3] or "", "A reason") if inclination else ""
    return Toward(hero, match[1].strip(), inclination, reason)
