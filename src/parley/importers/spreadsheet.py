"""The layout of a sheet, from CSV or a workbook: its headers, and which rows are characters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile, zip_longest

from parley.errors import BadInputError
from parley.importers import details
from parley.importers.columns import NPC_ABROAD, TOWARD, columns_of, unmatched, words_of
from parley.importers.drafts import Place, doubted
from parley.importers.labelled import PERSONAL
from parley.importers.numbers import is_blank
from parley.importers.sheet_rows import Columns, Row, draft_of
from parley.table import limits
from parley.table.words import listed
from parley.world.importing.readings import PREVIEWED

HEADER_ROWS = 30
_MOST_TURNED = 1_000
_A_NAME = re.compile(r"\s*[^\W\d_]\S*(?: \S+){0,4}\s*")
_CAST_EXPORT = {"hero", "level", "wis", "sense_motive", "mighty", "advantage", "attitude", "note"}
_OF_ANYTHING = {"name", "id", "note", "portrait", "place"}
_PERSONAL = PERSONAL | {"npc", "character", "who", "person", "location", "class", "hp"}
_PERSONAL |= set(NPC_ABROAD.split("|"))


def find_header(rows: Iterable[Row], mapping: dict[str, str]) -> tuple[int, Columns] | None:
    """The row near the top that has a heading for the name, and names the most fields."""
    best, most = None, (0, 0)
    for n, row in enumerate(islice(rows, HEADER_ROWS)):
        columns = columns_of(row[:1000], mapping)
        size = len(columns), len(list(filter(None, row)))
        if "name" in columns and size > most:
            best, most = (n, columns), size
    return best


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


def is_personal(header: Row) -> bool:
    return any(word in _PERSONAL for heading in header for word in words_of(heading).split())


def is_of_people(rows: Sequence[Row], mapping: dict[str, str]) -> bool:
    """Whether a table has a column that only people would have."""
    top, columns = find_header(rows, mapping) or (0, {})
    is_telling = any(field not in _OF_ANYTHING for field in columns)
    return bool(columns) and (is_telling or is_personal(rows[top]))


def places(
    rows: Sequence[Row], mapping: dict[str, str], sheet: str = "", first: int = 1
) -> Iterator[Place]:
    """`first` is the number of the first row."""
    found = find_header(rows, mapping)
    if found is None:
        return
    top, columns = found
    header, others = rows[top], _others(rows[top], columns)
    if missing := unmatched(header, mapping):
        raise BadInputError(f"There is no column “{missing[0]}” to map.", "Check its heading")
    if _is_bestiary(columns, len(rows)):
        # Its Group is a kind of monster, and no faction, unless the GM has mapped it to one.
        unwanted = ("groups", *details.HEADINGS)
        columns = {f: same for f, same in columns.items() if f not in unwanted or same[0].rank < 0}
        others = {}
    at = columns["name"][0].at
    named = [any(row[at : at + 1]) for row in islice(filter(any, rows[top + 1 :]), HEADER_ROWS)]
    # One character's sheet has a cell called Name too, with anything at all under it.
    is_a_form = named.count(False) > max(named.count(True) / 2, 3)
    for n, row in enumerate(rows[top + 1 :], top + 1):
        if not _is_rule(row) and row != header:
            cells = zip(header, row, strict=False) if n <= top + PREVIEWED else ()
            source = "\n".join(f"{heading}: {cell}" for heading, cell in cells if cell.strip())
            read = partial(draft_of, row, header, columns, others)
            place = Place(f"{sheet}row {n + first}", read, row[at] if at < len(row) else "", source)
            yield doubted(place, "name", "Many rows here have no name.") if is_a_form else place


def unheaded_places(rows: Sequence[Row], mapping: dict[str, str], sheet: str = "") -> list[Place]:
    """With no heading for the name, the names are in the first column that is nearly all names."""
    table = {n: row for n, row in enumerate(rows) if sum(map(bool, row)) > 1 and row[0][:1] != "#"}
    columns = list(zip_longest(*islice(table.values(), HEADER_ROWS), fillvalue=""))
    header = [f"Column {n}" for n, _ in enumerate(columns, 1)]
    top = [column[0] for column in columns]
    known = {each.at for same in columns_of(top, mapping).values() for each in same}
    # A word over a column of numbers is a heading, even one that we do not know.
    if known or any(_A_NAME.fullmatch(c[0]) and "".join(c[1:]).isdigit() for c in columns):
        if _OF_ANYTHING.issuperset(columns_of(top, mapping)) and not is_personal(top):
            return []
        header, columns = top, [column[1:] for column in columns]
        del table[min(table)]
    at = next((n for n, it in enumerate(columns) if n not in known and holds_names(it)), None)
    if at is None:
        return []
    header[at] = "Name"
    headed = [header, *(table.get(n, ()) for n in range(len(rows)))]
    why = f"No column is headed Name, so column {at + 1} was taken for it."
    return [doubted(each, "name", why) for each in places(headed, mapping, sheet, 0)]


def holds_names(column: Sequence[str]) -> bool:
    """Whether nearly all that a column holds is a few words, and different in each row."""
    filled = [cell for cell in column if not is_blank(cell)]
    return len(set(filter(_A_NAME.fullmatch, filled))) > max(0.7 * len(filled), len(column) / 4)


def _others(header: Row, columns: Columns) -> dict[int, str]:
    """The headings that name no field, or a field that a better column has, by their places."""
    used = {column.at for same in columns.values() for column in same}
    used -= {c.at for field in ("note", "name") for c in columns.get(field, [])[1:]}
    return {n: h.strip() for n, h in enumerate(header) if h.strip() and n not in used}


def _is_bestiary(columns: Columns, rows: int) -> bool:
    """Whether the rows are whole stat blocks, whose other columns would swamp a note."""
    return ("hd" in columns or "cr" in columns) and ("str" in columns or rows > limits.CROWD)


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
    fate = "not read" if _is_bestiary(columns, len(rows)) else "kept in the note"
    return [f"columns {fate}: {listed([*others[:8], *more])}"] if others else []
