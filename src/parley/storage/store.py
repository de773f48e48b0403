"""Rows and transactions over one SQLite connection."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from parley.errors import NotFoundError, ParleyError
from parley.storage import text_index
from parley.storage.faults import damaged, explained
from parley.storage.rows import Condition, Row, RowKinds, Settings, column, equal
from parley.table.words import unaccented

R = TypeVar("R", bound=Row)
# SQLite cannot be asked for a higher one.
LARGEST_NUMBER = 2**63 - 1
_ROWS_AT_HAND = 100


class Change(NamedTuple):
    """One row's JSON before and after; None where it did not exist.

    One that is read from the journal lacks as much of its `growing` lists as `kept` says.
    """

    table: str
    row: int
    before: str | None
    after: str | None
    kept: str | None = None


class MissingRowError(NotFoundError):
    """Either a number was mistyped, or the file is damaged."""


class Store:
    """Every `put` and `delete` is noted in `changes`, which the journal takes with each entry.

    The ways to find rows take a keyword for each field to go by: a value that it must equal, or
    one of the `conditions`. `order` is like `-running id`, where a minus means the highest first.
    """

    def __init__(self, connection: sqlite3.Connection, name: str, kinds: RowKinds) -> None:
        connection.create_function("unaccented", 1, unaccented, deterministic=True)
        self.sql = connection
        self.name = name
        self.kinds = kinds
        self.changes: list[Change] = []
        # Gives new rows their ids while a check is played again.
        self.numbering: Callable[[Row], int] | None = None
        # An action asks for the same few rows over and over. These last for one transaction.
        self._at_hand: dict[tuple[str, int], Any] = {}

    def close(self) -> None:
        self.sql.close()

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN", keep=True)

    def writing(self, keep: bool = True) -> AbstractContextManager[None]:
        """A transaction that holds the write lock from its start. These may nest."""
        return self._transaction("BEGIN IMMEDIATE", keep)

    @contextmanager
    def _transaction(self, begin: str, keep: bool) -> Iterator[None]:
        with explained(self.name):
            nested = self.sql.in_transaction
            self.sql.execute("SAVEPOINT part" if nested else begin)
            kept = False
            try:
                yield
                if keep:
                    self.sql.execute("RELEASE part" if nested else "COMMIT")
                    kept = True
            finally:
                if not (nested and kept):
                    self._at_hand.clear()
                # After some faults, such as a full disk, SQLite has rolled back by itself.
                if not kept and self.sql.in_transaction:
                    for step in ["ROLLBACK TO part", "RELEASE part"] if nested else ["ROLLBACK"]:
                        self.sql.execute(step)

    def value(self, query: str, *params: object) -> Any:
        """The first column of the first row, or None."""
        row = self.sql.execute(query, params).fetchone()
        return row[0] if row else None

    @property
    def settings(self) -> Settings:
        return self.get(Settings, 1)

    def each(
        self, kind: type[R], /, *, order: str = "id", limit: int | None = None, **wanted: Any
    ) -> Iterator[R]:
        """Rows one at a time, for a reader that may stop early and writes nothing meanwhile."""
        for (body,) in self._select(kind, "body", order, limit, wanted):
            yield self._decoded(body, kind)

    def find(
        self, kind: type[R], /, *, order: str = "id", limit: int | None = None, **wanted: Any
    ) -> list[R]:
        found = self._select(kind, "body", order, limit, wanted)
        return [self._decoded(body, kind) for (body,) in found]

    def first(self, kind: type[R], /, *, order: str = "id", **wanted: Any) -> R | None:
        found = self._select(kind, "body", order, 1, wanted).fetchone()
        return self._decoded(found[0], kind) if found else None

    def get(self, kind: type[R], row: int) -> R:
        found: R | None = self._at_hand.get((kind.table, row))
        if found is None:
            if (body := self.body(kind.table, row)) is None:
                raise MissingRowError(f"Number {row} is not among the campaign's {kind.table}.")
            found = self._decoded(body, kind)
            if self.sql.in_transaction and len(self._at_hand) < _ROWS_AT_HAND:
                self._at_hand[kind.table, row] = found
        return found

    def numbered(self, kind: type[R], number: int) -> R | None:
        """The row with a number that someone typed, which may be of any size."""
        return self.first(kind, id=number) if 0 < number <= LARGEST_NUMBER else None

    def count(self, kind: type[Row], /, **wanted: Any) -> int:
        return int(self._select(kind, "count(*)", "", None, wanted).fetchone()[0])

    def has_row(self, table: str, indexed: str, value: object) -> bool:
        """It needs only the names of the table and the field, and so loads no kind of row."""
        return bool(self.value(f"SELECT 1 FROM {table} WHERE [{indexed}] = ?", value))

    def values(self, kind: type[Row], field: str, /, **wanted: Any) -> list[Any]:
        """One field of each row, in no order. It spares decoding the rest."""
        return [value for (value,) in self._select(kind, column(kind, field), "", None, wanted)]

    def matching(self, kind: type[Row], typed: str, also: Collection[int] = ()) -> Condition:
        """A condition on `id`: the row's `searchable` text holds each of the typed words.

        The rows whose ids are in `also` meet it whatever their text.
        """
        return text_index.matching(self.sql, kind, typed, also)

    def _decoded(self, body: str, kind: type[R]) -> R:
        try:
            return msgspec.json.decode(body, type=kind)
        except ParleyError as fault:
            raise damaged(self.name, fault.message) from fault

    def _select(
        self, kind: type[Row], what: str, order: str, limit: int | None, wanted: dict[str, Any]
    ) -> sqlite3.Cursor:
        tests: list[tuple[str, str]] = []
        params: list[object] = []
        lists_ids = False
        for field, value in wanted.items():
            condition = value if isinstance(value, Condition) else equal(value)
            tests.append((field, condition.sql))
            params += condition.params
            lists_ids |= condition.lists_ids
        query = _query(kind, what, tuple(tests), order, lists_ids)
        return self.sql.execute(query, [*params, -1 if limit is None else limit])

    def put(self, row: R) -> R:
        """Store a row, giving it an id if it has none."""
        before = self.body(row.table, row.id) if row.id else None
        if not row.id:
            row = replace(
                row, id=self.numbering(row) if self.numbering else self.next_id(row.table)
            )
        self._change(Change(row.table, row.id, before, msgspec.json.encode(row).decode()))
        return row

    def put_for_good(self, row: Row) -> None:
        """Store a row that has its id and never changes. It is no part of the journal."""
        self.write(row.table, row.id, msgspec.json.encode(row).decode())

    def has_changed(self, *tables: str) -> bool:
        return any(change.table in tables for change in self.changes)

    def next_id(self, table: str) -> int:
        return int(self.value(f"SELECT ifnull(max(id), 0) + 1 FROM {table}"))

    def delete(self, row: Row) -> None:
        self._change(Change(row.table, row.id, self.body(row.table, row.id), None))

    def write(self, table: str, row: int, body: str | None) -> None:
        """Set a row's JSON with no note in `changes`: for undo, redo and restoring."""
        self._at_hand.pop((table, row), None)
        if kind := self.kinds.get(table):
            text_index.keep(self.sql, kind, row, body)
        if body is None:
            self.sql.execute(f"DELETE FROM {table} WHERE id = ?", (row,))
        else:
            self.sql.execute(
                f"INSERT INTO {table} (id, body) VALUES (?, ?)"
                " ON CONFLICT (id) DO UPDATE SET body = excluded.body",
                (row, body),
            )

    def _change(self, change: Change) -> None:
        if change.before != change.after:
            self.write(change.table, change.row, change.after)
            self.changes.append(change)

    def body(self, table: str, row: int) -> str | None:
        body: str | None = self.value(f"SELECT body FROM {table} WHERE id = ?", row)
        return body


@lru_cache(maxsize=1024)
def _query(
    kind: type[Row], what: str, tests: tuple[tuple[str, str], ...], order: str, lists_ids: bool
) -> str:
    # SQLite would rather walk an index of every row than look up a few and sort them.
    source = f"{kind.table} NOT INDEXED" if lists_ids else kind.table
    where = " AND ".join(sql.format(field=column(kind, field)) for field, sql in tests) or "1"
    keys = ", ".join(
        column(kind, key.removeprefix("-")) + (" DESC" if key.startswith("-") else "")
        for key in order.split()
    )
    return f"SELECT {what} FROM {source} WHERE {where} {keys and 'ORDER BY'} {keys} LIMIT ?"
