"""Verifying a campaign, from its pages to the references between its rows."""

from collections.abc import Callable, Iterator
from contextlib import closing

import msgspec

from parley.storage import text_index
from parley.storage.contents import state_tables, unknown_table
from parley.storage.faults import any_fault_is_damage, damaged
from parley.storage.file import empty
from parley.storage.growing import whole
from parley.storage.journal import index_problems
from parley.storage.store import Store


def audit(store: Store, read_report: Callable[[str], object]) -> dict[str, int]:
    """How many rows each table holds. Raises `FileError` at the first fault."""
    with any_fault_is_damage(store.name):
        if problem := next(_problems(store, read_report), None):
            raise damaged(store.name, problem)
    tables = [*store.kinds, "journal"]
    return {table: store.value(f"SELECT count(*) FROM {table}") for table in tables}


def _problems(store: Store, read_report: Callable[[str], object]) -> Iterator[str]:
    if (verdict := store.value("PRAGMA integrity_check(1)")) != "ok":
        yield verdict
    if store.value("PRAGMA foreign_key_check"):
        yield "a change belongs to no journal entry"
    with closing(empty(store.name, store.kinds)) as model:
        yield from _schema_problems(store, model)
        yield from _content_problems(store, read_report)
        yield from index_problems(store, model)
        with model.writing():
            for kind in store.kinds.values():
                yield from text_index.problems(store.sql, model.sql, kind)


def _content_problems(store: Store, read_report: Callable[[str], object]) -> Iterator[str]:
    for table in state_tables(store):
        if table not in store.kinds and store.value(f'SELECT 1 FROM "{table}"'):
            raise unknown_table(store, table)
    if store.value("SELECT count(*) FROM identity") != 1:
        yield "the campaign's identity is missing"
    yield from _state_problems(store)
    for (report,) in store.sql.execute("SELECT report FROM journal"):
        read_report(report)
    yield from _change_problems(store)


def _schema_problems(store: Store, model: Store) -> Iterator[str]:
    query = "SELECT name, sql FROM sqlite_schema"
    found = dict(store.sql.execute(query).fetchall())
    for name, sql in model.sql.execute(query).fetchall():
        if (found.get(name) or "").split() != (sql or "").split():
            yield f"the definition of {name} is not Parley's"


def _state_problems(store: Store) -> Iterator[str]:
    ids = {table: set(store.values(kind, "id")) for table, kind in store.kinds.items()}
    if ids["settings"] != {1}:
        yield "the settings are missing"
    for table, kind in store.kinds.items():
        for row in store.each(kind):
            for field, other in kind.refers_to.items():
                value = getattr(row, field)
                wanted = value if isinstance(value, tuple | dict) else [value]
                if any(n is not None and n not in ids[other] for n in wanted):
                    yield f"number {row.id} of the {table} refers to missing {other}"


def _change_problems(store: Store) -> Iterator[str]:
    for table, *bodies in store.sql.execute("SELECT in_table, before, after FROM changes"):
        if table not in store.kinds:
            raise unknown_table(store, str(table))
        for body in filter(None, bodies):
            msgspec.json.decode(body, type=store.kinds[table])
    for table in store.kinds:
        # With max(), SQLite takes the bare column `after` from the row that holds the maximum.
        for row, after, kept, body in store.sql.execute(
            "SELECT row, after, kept, body FROM (SELECT row, after, kept, max(changes.id)"
            " FROM changes JOIN journal ON journal.id = entry"
            " WHERE state = 'live' AND in_table = ? GROUP BY row)"
            f" LEFT JOIN {table} ON {table}.id = row WHERE after IS NOT body",
            (table,),
        ):
            if whole(after, kept, body) != body:
                yield f"number {row} of the {table} is not as the journal left it"
