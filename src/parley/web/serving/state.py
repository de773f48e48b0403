"""What servers share and remember: one SQLite file in the user's own state folder.

Tokens and webhooks are here, so that a campaign file can be passed around. A server reads a record
each time that it needs it and changes it in a transaction, so every server agrees.
"""

import hashlib
import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NewType

from platformdirs import user_state_path

from parley.storage.records import Records, transaction

Owner = NewType("Owner", str)


def state_folder() -> Path:
    return Path(os.environ.get("PARLEY_STATE") or user_state_path("parley", appauthor=False))


def records_file() -> Path:
    return state_folder() / "sharing.sqlite"


def state_file(path: Path, suffix: str) -> Path:
    """A file that is kept for a campaign's path, or for a shelf's folder."""
    return state_folder() / f"{owner_at(path)}{suffix}"


def owner_at(path: Path, identity: str = "") -> Owner:
    """A shelf's folder, or the campaign with this identity at this path."""
    named = os.fsencode(path.resolve()) + (f"\0{identity}".encode() if identity else b"")
    return Owner(hashlib.sha256(named).hexdigest())


def reading(owner: Owner) -> AbstractContextManager[Records]:
    return transaction(records_file(), owner, writes=False)


def changing(owner: Owner) -> AbstractContextManager[Records]:
    """No other server can change anything until it ends, so keep it short."""
    return transaction(records_file(), owner, writes=True)
