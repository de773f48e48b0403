"""Choosing among the journal's records."""

from parley.storage.journal import Record, select
from parley.storage.store import Store


def records(
    store: Store,
    limit: int | None = None,
    *,
    about: int | None = None,
    undone: bool = False,
    before: int | None = None,
) -> list[Record]:
    """The last `limit` records, oldest first; `about` is a character's id."""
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
    return list(select(store, clause, *params, -1 if limit is None else limit))[::-1]
