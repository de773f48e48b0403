"""Questions about the past of rows, answered from the journal."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

from parley.storage.rows import Row
from parley.storage.store import Store

R = TypeVar("R", bound=Row)
_LIVE = "changes CROSS JOIN journal ON journal.id = entry WHERE state = 'live' AND in_table = ?"


def former_keys(store: Store, kind: type[Row]) -> list[tuple[int, str]]:
    """Each row that was renamed, with the key that it gave up; the latest first."""
    was, now = "json_extract(before, '$.key')", "json_extract(after, '$.key')"
    query = f"SELECT row, {was} FROM {_LIVE} AND {was} != {now} ORDER BY changes.id DESC"
    return store.sql.execute(query, (kind.table,)).fetchall()


def changes_by(store: Store, action: str, kind: type[R], row: int) -> Iterator[tuple[R | None, R]]:
    """A row just before and just after each action of this kind that wrote it, in order."""
    query = f"SELECT before, after FROM {_LIVE} AND row = ? AND kind = ? AND after IS NOT NULL"
    decode = msgspec.json.Decoder(kind).decode
    for old, new in store.sql.execute(f"{query} ORDER BY changes.id", (kind.table, row, action)):
        yield decode(old) if old else None, decode(new)


def every_form(store: Store, action: str, kind: type[R], row: int | None = None) -> Iterator[R]:
    """Each form that a row, or any row, has had. An undone one counts, unless `action` made it."""
    query = (
        "SELECT after FROM changes CROSS JOIN journal ON journal.id = entry WHERE in_table = ?"
        " AND after IS NOT NULL AND (state = 'live' OR kind != ?)"
    )
    query, params = (query, ()) if row is None else (f"{query} AND row = ?", (row,))
    for (body,) in store.sql.execute(query, (kind.table, action, *params)):
        yield msgspec.json.decode(body, type=kind)


def has_history_beyond(store: Store, action: str, character: int) -> bool:
    """Whether any other kind of action has concerned the character."""
    query = (
        "SELECT 1 FROM mentions CROSS JOIN journal ON id = entry"
        " WHERE character = ? AND state = 'live' AND kind != ?"
    )
    return bool(store.value(query, character, action))


def reports_from_format_1(store: Store, action: str) -> list[str]:
    """Those of one kind of action. Only format 1's entries have no real time."""
    query = "SELECT report FROM journal WHERE kind = ? AND state = 'live' AND at IS NULL"
    return [report for (report,) in store.sql.execute(query, (action,))]
