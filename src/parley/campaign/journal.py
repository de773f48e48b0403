"""The journal: what happened, with the rows that it changed, before and after."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from parley.campaign.reports import CheckReport, Line, Report, Tone
from parley.campaign.store import Change, Store
from parley.table import Moment

# Entries that leave the latest check open to a reroll.
_ASIDES = (
    "announce",
    "reveal/npc",
    "reveal/relationship",
    "reveal/clock",
    "refill",
    "note",
    "edit",
    "settings",
)


class Entry(Struct, frozen=True):
    """One action. `report` is everything that it reported at the time, as plain data."""

    id: int
    kind: str
    scene: int
    seconds: int
    summary: str
    lines: tuple[Line, ...]
    tone: Tone
    forced: bool
    undone: bool
    report: dict[str, Any]


def next_id(store: Store) -> int:
    return int(store.value("SELECT ifnull(max(id), 0) + 1 FROM journal"))


def revision(store: Store) -> str:
    """A mark that differs whenever the campaign does: every action, undo and redo moves it."""
    live = store.value("SELECT max(id) FROM journal WHERE state = 'live'")
    return f"{next_id(store)}.{live or 0}"


def append(store: Store, kind: str, at: Moment, report: Report, mentions: Iterable[int]) -> None:
    """Record an action with the store's pending changes. Nothing can be redone after it."""
    store.sql.execute("UPDATE journal SET state = 'dropped' WHERE state = 'undone'")
    row = (report.entry, kind, "live", at.scene, at.seconds, msgspec.json.encode(report).decode())
    insert(store, row, store.changes, mentions)


def insert(
    store: Store,
    row: tuple[int, str, str, int, int, str],
    changes: Iterable[Change],
    mentions: Iterable[int],
) -> None:
    store.sql.execute(
        "INSERT INTO journal (id, kind, state, scene, seconds, report) VALUES (?, ?, ?, ?, ?, ?)",
        row,
    )
    store.sql.executemany(
        "INSERT INTO changes (entry, in_table, row, before, after) VALUES (?, ?, ?, ?, ?)",
        ((row[0], *change) for change in changes),
    )
    store.sql.executemany("INSERT INTO mentions VALUES (?, ?)", ((n, row[0]) for n in mentions))


def changes_of(store: Store, entry: int) -> list[Change]:
    query = "SELECT in_table, row, before, after FROM changes WHERE entry = ? ORDER BY id"
    return [Change(*row) for row in store.sql.execute(query, (entry,))]


def entries(
    store: Store,
    limit: int | None = None,
    *,
    about: int | None = None,
    undone: bool = False,
    before: int | None = None,
) -> list[Entry]:
    """The last `limit` entries, oldest first; `about` is a character's id."""
    source, order = "journal", "id"
    where, params = ["1" if undone else "state = 'live'"], []
    if about is not None:
        source, order = "mentions CROSS JOIN journal ON id = entry", "entry"
        where.append("character = ?")
        params.append(about)
    if before is not None:
        where.append(f"{order} < ?")
        params.append(before)
    clause = f"{source} WHERE {' AND '.join(where)} ORDER BY {order} DESC LIMIT ?"
    return _select(store, clause, *params, -1 if limit is None else limit)[::-1]


def to_undo(store: Store) -> Entry | None:
    return next(iter(entries(store, 1)), None)


def to_redo(store: Store) -> Entry | None:
    return next(iter(_select(store, "journal WHERE state = 'undone' ORDER BY id LIMIT 1")), None)


def check_at(store: Store, entry: int | None = None) -> CheckReport | None:
    """The check that an entry reports or, with no entry, the latest check."""
    report = store.value(
        "SELECT report FROM journal WHERE state = 'live' AND is_check = 1"
        + (" AND id = ?" if entry else " ORDER BY id DESC LIMIT 1"),
        *([entry] if entry else []),
    )
    check: CheckReport | None = report and msgspec.json.decode(report, type=CheckReport)
    return check


def has_moved_on(store: Store, check: CheckReport) -> bool:
    marks = ", ".join("?" * len(_ASIDES))
    query = f"SELECT 1 FROM journal WHERE state = 'live' AND id > ? AND kind NOT IN ({marks})"
    return bool(store.value(query, check.entry, *_ASIDES))


def _select(store: Store, clause: str, *params: object) -> list[Entry]:
    found = []
    query = f"SELECT id, kind, scene, seconds, state, report FROM {clause}"
    for number, kind, scene, seconds, state, text in store.sql.execute(query, params):
        told = msgspec.json.decode(text, type=Report)
        shown = told.summary, told.lines, told.tone, bool(told.overruled), state != "live"
        found.append(Entry(number, kind, scene, seconds, *shown, msgspec.json.decode(text)))
    return found
