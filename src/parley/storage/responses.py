"""The responses that are remembered, so that a request sent twice is played once."""

from collections.abc import Callable

from parley.errors import ConflictError
from parley.storage.store import Store

_REMEMBERED = 1_000


def once(store: Store, key: str, fingerprint: str, act: Callable[[], str]) -> str:
    query = "SELECT fingerprint, response FROM requests WHERE key = ?"
    if earlier := store.sql.execute(query, (key,)).fetchone():
        if earlier[0] != fingerprint:
            raise ConflictError("That key was used for another request.", "Use a new one")
        return str(earlier[1])
    response = act()
    row = remember(store, key, fingerprint, response)
    store.sql.execute("DELETE FROM requests WHERE id <= ?", (row - _REMEMBERED,))
    return response


def remember(store: Store, key: str, fingerprint: str, response: str) -> int:
    query = "INSERT INTO requests VALUES (NULL, ?, ?, ?)"
    return store.sql.execute(query, (key, fingerprint, response)).lastrowid or 0
