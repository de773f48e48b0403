"""The values that one field of a row has had."""

from typing import Any, NamedTuple

from parley.storage.rows import Row
from parley.storage.store import Store

_QUERY = (
    "SELECT before IS NULL, entry, scene, json_extract(after, :path)"
    " FROM changes CROSS JOIN journal ON journal.id = entry"
    " WHERE in_table = :table AND row = :row AND state = 'live' AND (before IS NULL"
    " OR json_extract(after, :path) IS NOT json_extract(before, :path)) ORDER BY changes.id"
)


class PastValue(NamedTuple):
    """The entry that set a field, and its scene. `value` is None where the field was not stored."""

    entry: int
    scene: int
    value: Any


def values_over_time(store: Store, row: Row, path: str) -> list[PastValue]:
    """The value with which the row was made, and then each new one.

    `path` is a field, or a field of one, as in `friendship.relationship`.
    """
    wanted, values = {"table": row.table, "row": row.id, "path": f"$.{path}"}, list[PastValue]()
    for is_new_row, *past in store.sql.execute(_QUERY, wanted):
        if is_new_row:
            values.clear()  # Those were of a deleted row that had the same id.
        values.append(PastValue(*past))
    return values
