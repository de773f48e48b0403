"""A lock between programs, which the system lets go if its holder dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from parley.storage.faults import explained


@contextmanager
def lock_if_free(path: Path) -> Iterator[bool]:
    """Whether the lock was had. SQLite's own locking works alike on every system."""
    with explained(str(path)):
        path.parent.mkdir(parents=True, exist_ok=True)
        sql = sqlite3.connect(path, timeout=0, isolation_level=None)
    with closing(sql):
        with explained(str(path)):
            is_held = _take(sql)
        yield is_held


def _take(sql: sqlite3.Connection) -> bool:
    try:
        sql.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as fault:
        if fault.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
