"""What undone entries had done to a row."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

from parley.storage.rows import Row
from parley.storage.store import Store

R = TypeVar("R", bound=Row)


def undone_changes(store: Store, kind: type[R], row: int) -> Iterator[tuple[R, R]]:
    """The row before and after each edit that was undone."""
    query = (
        "SELECT before, after FROM changes CROSS JOIN journal ON journal.id = entry"
        " WHERE in_table = ? AND row = ? AND state != 'live'"
        " AND before IS NOT NULL AND after IS NOT NULL"
    )
    for before, after in store.sql.execute(query, (kind.table, row)):
        yield msgspec.json.decode(before, type=kind), msgspec.json.decode(after, type=kind)
