"""A glance at a campaign file, for a caller that must not wait, upgrade it or fail."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from parley.errors import ParleyError
from parley.storage.settings import Settings

_PATIENCE_SECONDS = 0.3


def peek_at_settings(path: Path) -> Settings | None:
    """None if the file is missing, busy, damaged or in a shape that this Parley does not write."""
    try:
        if not path.is_file():
            return None
        with closing(sqlite3.connect(path.resolve(), timeout=_PATIENCE_SECONDS)) as sql:
            row = sql.execute(f"SELECT body FROM {Settings.table}").fetchone()
        return msgspec.json.decode(row[0], type=Settings) if row else None
    except (OSError, sqlite3.Error, msgspec.DecodeError, ParleyError, TypeError, UnicodeError):
        return None
