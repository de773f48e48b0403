"""What tells a row from any other that has had, or will have, the same id."""

from parley.storage.rows import Row
from parley.storage.store import Store
from parley.table.digests import digest


def birthmark(store: Store, row: Row) -> str:
    """A mark of the entry that made the row. Edits keep it; a new row with this id has another.

    An id is used again after an undo, and so is an entry's number once a backup is played on.
    """
    query = (
        "SELECT json_array(entry, at, json_extract(after, '$.key'))"
        " FROM changes CROSS JOIN journal ON journal.id = entry"
        " WHERE in_table = ? AND row = ? AND before IS NULL AND state = 'live' ORDER BY changes.id"
    )
    return digest(f"{row.id} {store.value(query, row.table, row.id)}")
