"""A note that is made of several cells, so that emptying one of them erases nothing."""

from parley.table import limits
from parley.world.importing.readings import SHEET, note_of
from parley.world.importing.rows import Row

Cells = tuple[tuple[str, str], ...]
_ATTITUDE = "Attitude"


def complete_note(row: Row) -> None:
    """Add what cells that are now empty last said, and an attitude that the ladder lacks."""
    before = row.last.note_cells if row.last else ()
    if row.mark or not (before or row.found.note_cells or "attitude" in row.unread):
        return
    if before and row.said is not None:
        row.said = row.said | {"note": _note(before)}
    before = before or _whole((row.said or {}).get("note", ""))
    now = row.found.note_cells or _whole(row.claims.get("note", ""))
    if "attitude" in row.unread:
        now += ((_ATTITUDE, row.claims["attitude"]),)
    elif "attitude" in row.claims:
        before = tuple(cell for cell in before if cell[0] != _ATTITUDE)
    row.note_cells = _filled_in(now, before) if row.reading.format == SHEET else now
    if row.note_cells:
        row.claims = row.claims | {"note": _note(row.note_cells)}


def _filled_in(now: Cells, before: Cells) -> Cells:
    """The cells in their earlier order. Text that has moved to another heading is not repeated."""
    headings, texts = {heading for heading, _ in now}, {text for _, text in now}
    emptied = [cell for cell in before if cell[0] not in headings and cell[1] not in texts]
    order = {heading: n for n, (heading, _) in enumerate(before)} | {"": -1}
    return tuple(sorted([*emptied, *now], key=lambda cell: order.get(cell[0], len(before))))


def _whole(note: str) -> Cells:
    return (("", note),) if note else ()


def _note(cells: Cells) -> str:
    return note_of(cells)[: limits.NOTE]
