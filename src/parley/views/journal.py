"""The journal as the GM reads it."""

from parley.engine.entries import Entry, entry_of
from parley.storage.journal_search import records
from parley.storage.store import Store


def entries(
    store: Store,
    limit: int | None = None,
    *,
    about: int | None = None,
    undone: bool = False,
    before: int | None = None,
) -> list[Entry]:
    """The last `limit` entries, oldest first; `about` is a character's id."""
    found = records(store, limit, about=about, undone=undone, before=before)
    return [entry_of(record) for record in found]
