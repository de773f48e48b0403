"""Rows and transactions over one SQLite connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from parley.campaign.faults import explained
from parley.campaign.records import Character, Row, Settings, Standing
from parley.errors import NotFoundError

R = TypeVar("R", bound=Row)


class Change(NamedTuple):
    """One row's JSON before and after; None where it did not exist."""

    table: str
    row: int
    before: str | None
    after: str | None


class Store:
    """Every `put` and `delete` is noted in `changes`, which the journal takes with each entry."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self.sql = connection
        self.name = name
        self.changes: list[Change] = []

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
                # After some faults, such as a full disk, SQLite has rolled back by itself.
                if not kept and self.sql.in_transaction:
                    for step in ["ROLLBACK TO part", "RELEASE part"] if nested else ["ROLLBACK"]:
                        self.sql.execute(step)

    def value(self, query: str, *params: object) -> Any:
        """The first column of the first row, or None."""
        row = self.sql.execute(query, params).fetchone()
        return row[0] if row else None

    def find(self, kind: type[R], where: str = "1 ORDER BY id", *params: object) -> list[R]:
        rows = self.sql.execute(f"SELECT body FROM {kind.table} WHERE {where}", params)
        return [msgspec.json.decode(body, type=kind) for (body,) in rows]

    def first(self, kind: type[R], where: str, *params: object) -> R | None:
        return next(iter(self.find(kind, f"{where} LIMIT 1", *params)), None)

    def get(self, kind: type[R], row: int) -> R:
        if (found := self.first(kind, "id = ?", row)) is None:
            raise NotFoundError(f"Number {row} is not among the campaign's {kind.table}.")
        return found

    def put(self, row: R) -> R:
        """Store a row, giving it an id if it has none."""
        before = self._body(row.table, row.id) if row.id else None
        if not row.id:
            row = replace(row, id=self.value(f"SELECT ifnull(max(id), 0) + 1 FROM {row.table}"))
        self._change(Change(row.table, row.id, before, msgspec.json.encode(row).decode()))
        return row

    def delete(self, row: Row) -> None:
        self._change(Change(row.table, row.id, self._body(row.table, row.id), None))

    def write(self, table: str, row: int, body: str | None) -> None:
        """Set a row's JSON with no note in `changes`: for undo, redo and restoring."""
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

    def _body(self, table: str, row: int) -> str | None:
        body: str | None = self.value(f"SELECT body FROM {table} WHERE id = ?", row)
        return body

    @property
    def settings(self) -> Settings:
        return self.get(Settings, 1)

    def heroes(self) -> list[Character]:
        return self.find(Character, "removed = 0 AND met = 1 AND hero = 1 ORDER BY key")

    def standing(self, npc: Character, hero: Character) -> Standing:
        """The pair's standing, which is blank and unsaved if they have not met."""
        found = self.first(Standing, "npc = ? AND hero = ?", npc.id, hero.id)
        return found or Standing(npc=npc.id, hero=hero.id)
