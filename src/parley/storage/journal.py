"""The journal's records: what happened, when, and by whose hand."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from parley.storage.journal_words import index_entry
from parley.storage.store import Change, Store

# An undone entry can be redone. It is dropped once another action takes its place.
State = Literal["live", "undone", "dropped"]


class Record(NamedTuple):
    """`at` is the real time, in UTC, where it was recorded. `report` is JSON."""

    id: int
    kind: str
    state: State
    scene: int
    seconds: int
    actor: str
    at: str | None
    report: str


COLUMNS = ", ".join(f"journal.{field}" for field in Record._fields)


def next_id(store: Store) -> int:
    return int(store.value("SELECT ifnull(max(id), 0) + 1 FROM journal"))


def revision(store: Store) -> str:
    """A mark that differs whenever the campaign does: every action, undo and redo moves it.

    It holds a real time, because a backup that is played on from repeats the entries' numbers.
    """
    last = store.value("SELECT id || '.' || ifnull(at, '') FROM journal ORDER BY id DESC")
    live = store.value("SELECT max(id) FROM journal WHERE state = 'live'")
    return f"{live or 0}.{last or 0}"


def append(store: Store, record: Record, mentions: Iterable[int]) -> None:
    """Record an action with the store's pending changes. Nothing can be redone after it."""
    store.sql.execute("UPDATE journal SET state = 'dropped' WHERE state = 'undone'")
    insert(store, record, store.changes, mentions)


def insert(
    store: Store, record: Record, changes: Iterable[Change], mentions: Iterable[int]
) -> None:
    marks = ", ".join("?" * len(record))
    store.sql.execute(f"INSERT INTO journal ({', '.join(Record._fields)}) VALUES ({marks})", record)
    store.sql.executemany(
        "INSERT INTO changes (entry, in_table, row, before, after) VALUES (?, ?, ?, ?, ?)",
        ((record.id, *change) for change in changes),
    )
    store.sql.executemany("INSERT INTO mentions VALUES (?, ?)", ((n, record.id) for n in mentions))
    index_entry(store, record.id, record.report)


def select(store: Store, clause: str, *params: object) -> Iterator[Record]:
    return map(Record._make, store.sql.execute(f"SELECT {COLUMNS} FROM {clause}", params))


def live_record(store: Store, entry: int) -> Record | None:
    return next(select(store, "journal WHERE state = 'live' AND id = ?", entry), None)


def to_undo(store: Store) -> Record | None:
    return next(select(store, "journal WHERE state = 'live' ORDER BY id DESC LIMIT 1"), None)


def to_redo(store: Store) -> Record | None:
    return next(select(store, "journal WHERE state = 'undone' ORDER BY id LIMIT 1"), None)


def records_after(store: Store, entry: int) -> Iterator[Record]:
    return select(store, "journal WHERE state = 'live' AND id > ? ORDER BY id", entry)


def latest_checks(store: Store, about: int | None = None) -> Iterator[Record]:
    """The checks, newest first; `about` is a character's id."""
    where = "state = 'live' AND is_check = 1"
    if about is None:
        return select(store, f"journal WHERE {where} ORDER BY id DESC")
    source = "mentions CROSS JOIN journal ON id = entry"
    return select(store, f"{source} WHERE {where} AND character = ? ORDER BY entry DESC", about)


def mentions_of(store: Store, entry: int) -> list[int]:
    query = "SELECT character FROM mentions WHERE entry = ? ORDER BY character"
    return [character for (character,) in store.sql.execute(query, (entry,))]
