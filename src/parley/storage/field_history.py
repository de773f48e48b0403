"""The values that one field of a row has had."""

from typing import Any

from parley.storage.rows import Row
from parley.storage.store import Store

_QUERY = (
    "SELECT scene, json_extract(after, :path) FROM changes CROSS JOIN journal ON journal.id = entry"
    " WHERE in_table = :table AND row = :row AND state = 'live'"
    " AND json_extract(after, :path) IS NOT json_extract(before, :path) ORDER BY changes.id"
)


def values_over_time(store: Store, row: Row, path: str) -> list[tuple[int, Any]]:
    """Each new value, oldest first, with its scene. It is None where the field was not stored.

    `path` is a field, or a field of one, as in `friendship.relationship`.
    """
    return list(store.sql.execute(_QUERY, {"table": row.table, "row": row.id, "path": f"$.{path}"}))
