"""Tables for the kinds of row, made from what each kind declares.

A state table is an id and a JSON body. Its other columns are derived, for the indexes.
"""

import sqlite3
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from parley.storage.rows import Row

HISTORY_TABLES = ("journal", "changes", "mentions", "requests")


def history_statements() -> list[str]:
    """One by one, because running them as a script would end the transaction."""
    statements = [""]
    for line in Path(__file__).with_name("history.sql").read_text("utf-8").splitlines(True):
        statements[-1] += line
        if sqlite3.complete_statement(statements[-1]):
            statements.append("")
    return statements[:-1]


def state_statements(kind: type[Row]) -> Iterator[str]:
    derived = "".join(f"[{f}] AS ({_extracted(kind, f)}) STORED, " for f in _indexed(kind))
    yield f"CREATE TABLE {kind.table} (id INTEGER PRIMARY KEY, {derived}body TEXT NOT NULL)"
    for index in kind.indexes:
        name = f"{kind.table}_by_{'_'.join(index.fields)}"
        fields = ", ".join(f"[{field}]" for field in index.fields)
        yield (
            f"CREATE {'UNIQUE ' if index.unique else ''}INDEX {name} ON {kind.table} ({fields})"
            + (f" WHERE [{index.unless}] = 0" if index.unless else "")
        )


@cache
def column(kind: type[Row], field: str) -> str:
    """A field's value in SQL. One that no index names is read from each body in turn."""
    return f"[{field}]" if field in ("id", *_indexed(kind)) else _extracted(kind, field)


def _indexed(kind: type[Row]) -> list[str]:
    named = (field for index in kind.indexes for field in (*index.fields, index.unless))
    return list(dict.fromkeys(filter(None, named)))


def _extracted(kind: type[Row], field: str) -> str:
    fields = kind.__struct_fields__
    if field not in fields:
        raise TypeError(f"{kind.__name__} has no field {field}.")
    # Only the last fields have a place among the defaults.
    default = dict(zip(fields[::-1], kind.__struct_defaults__[::-1], strict=False)).get(field)
    value = f"json_extract(body, '$.{field}')"
    if isinstance(default, int):
        return f"ifnull({value}, {default:d})"
    if isinstance(default, str):
        return f"ifnull({value}, '{default}')"
    return value
