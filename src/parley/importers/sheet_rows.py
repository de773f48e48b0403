"""One row of a spreadsheet, as a character."""

import re
from collections.abc import Sequence
from typing import Any

from parley.errors import BadInputError
from parley.importers import details, numbers
from parley.importers.choices import LevelFrom
from parley.importers.columns import TOWARD, Column
from parley.importers.drafts import FORMULA_ERROR, UNTRAINED, Draft
from parley.social_combat import Attribute
from parley.table import limits
from parley.table.cell_lists import FORMULA, cell_items
from parley.world.importing.readings import Toward, note_of

Row = Sequence[str]
Columns = dict[str, list[Column]]
_STATS = {*LevelFrom, *numbers.SIX, *UNTRAINED, *Attribute, "abilities"}
_SUMS = {"total", "totals", "grand total", "sum", "average"}
_CLASSES = re.compile(r"(?:[A-Za-z]{3,20} \d{1,2} ?/ ?){0,5}[A-Za-z]{3,20} \d{1,2}(?=$|,| \()")
# What some programs write in an empty cell. Nan, with its capital, is a name.
_NOTHING = {"nan", "NaN"}
_PLACEHOLDER = re.compile(r"[(<\[][^()<>\[\]]*[)>\]]|TBD|TBA")
_NO_NAME = r"^\W+$|:$|[a-z?]\)$|^(?i:yes|no|true|false)$"
_QUERIED = re.compile(r"(\d+) ?(?:\?|\(\?\))")
_EDGES = ("advantage", "disadvantage")
_NO_ATTRIBUTE = re.compile(rf"(?!{'|'.join(Attribute)}).", re.IGNORECASE)
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "hero", "pc"}
_NO = {"no", "n", "false", "0", "npc"}


def draft_of(row: Row, header: Row, columns: Columns, others: dict[int, str]) -> Draft:
    """`others` are the headings, by their places, whose cells go into the note."""
    if any(cell.strip() for cell in row[len(header) :]):
        raise BadInputError(
            "It has more cells than the header; a delimiter in a cell needs quotes."
        )
    if "mark" not in columns and not _NOTHING.isdisjoint(row):
        row = ["" if cell in _NOTHING else cell for cell in row]
    cells, kinds = {}, {}
    for field, same in columns.items():
        column = same[0] if len(same) == 1 else _filled(row, same)
        cell = row[column.at].strip() if column.at < len(row) else ""
        if (
            cell.startswith(("#", "Err:"))
            and FORMULA_ERROR.fullmatch(cell)
            and (field in _STATS or "mark" not in columns)
        ):
            raise BadInputError(f"Its “{column.heading}” holds the formula error {cell}.")
        guarded = cell.startswith("'") and FORMULA.match(cell)
        cells[field], kinds[field] = cell[1:] if guarded else cell, column.is_modifier
    if not cells["name"] or (cells["name"] == "-" and "mark" not in cells):
        raise BadInputError("It has no name.")
    if cells["name"].lower().rstrip(":") in _SUMS and not (cells.get("hero") or cells.get("mark")):
        raise BadInputError(f"“{cells['name']}” looks like a row of sums, not a character.")
    if sum(map(bool, map(str.strip, row))) == 1 and not _STATS.isdisjoint(columns):
        raise BadInputError(f"“{cells['name']}” has nothing else in its row, like a heading.")
    # Parley's own export has names as they were typed.
    name = cells["name"] if "mark" in cells else _unmarked(cells["name"])
    # Other games have advantages too, which are only words to us.
    edges = [it for it in _EDGES if it in cells and _NO_ATTRIBUTE.match(cells[it])]
    edges = [it for it in edges if cells.keys().isdisjoint(Attribute)]
    said = [(columns[edge][0].heading.strip(), cells.pop(edge)) for edge in edges]
    lists = {
        it: numbers.tidy(cells[it]) for it in ("skills", "abilities") if "-" in cells.get(it, "")
    }
    doubts = {} if "mark" in cells else numbers.dash_doubts(" ".join(lists.values()))
    draft = Draft(name, source_id=cells.get("id", ""), fields=_fields(cells), doubts=doubts)
    draft.attitude = "" if numbers.tidy(cells.get("attitude")) in ("", "-") else cells["attitude"]
    draft.mark = cells.get("mark", "")
    groups = cells.get("groups", "")
    draft.groups = cell_items(groups) if draft.mark else _split(numbers.unlinked(groups))
    note = [("", cells.get("note", "")), *((h, row[n]) for n, h in others.items() if n < len(row))]
    note += said
    # Facts are listed in the order of their columns.
    for field in sorted(cells.keys() & details.HEADINGS, key=lambda field: columns[field][0].at):
        if not details.add_detail(draft, field, cells[field]):
            note.append((columns[field][0].heading.strip(), cells[field]))
    if note := [(h, text.strip().replace("\r\n", "\n")) for h, text in note if text.strip()]:
        draft.fields["note"] = note_of(note)
        draft.note_cells = tuple(note) if note[-1][0] else ()
    draft.levels = {source: cells[source] for source in LevelFrom if source in cells}
    if queried := _QUERIED.fullmatch(cells.get("level", "")):
        draft.levels[LevelFrom.LEVEL], draft.doubts["level"] = queried[1], "It has a question mark."
    classes = (_CLASSES.search(text) for heading, text in note if "class" in heading.lower())
    if not any(draft.levels.values()) and (found := next(filter(None, classes), None)):
        draft.levels[LevelFrom.LEVEL] = found[0]
    if not draft.mark and _PLACEHOLDER.fullmatch(name):
        draft.doubts["section"] = "It only stands in for a name."
    elif not draft.mark and re.search(_NO_NAME if others else ":$", name):
        draft.doubts["name"] = "It does not read like one person's name."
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


def _filled(row: Row, same: list[Column]) -> Column:
    """Of several columns for one field, the first that has something in this row."""
    filled = [(c, row[c.at].strip()) for c in same if c.at < len(row) and row[c.at].strip()]
    column, cell = filled[0] if filled else (same[0], "")
    if any(c.heading == column.heading and other != cell for c, other in filled):
        raise BadInputError(f"Its two “{column.heading}” columns disagree.")
    return column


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
    for edge in _EDGES:
        if edge in cells:
            fields[edge] = tuple(map(Attribute, _split(cells[edge])))
    if not numbers.is_blank(hero := numbers.tidy(cells.get("hero")).removesuffix(".0")):
        if hero not in _YES | _NO:
            raise BadInputError(f"Hero “{hero}” is neither yes nor no.")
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
