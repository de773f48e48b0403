"""The campaign file: making, opening, upgrading and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from parley.campaign.faults import damaged, explained
from parley.campaign.records import Settings
from parley.campaign.store import Store
from parley.errors import FileError

APPLICATION_ID = int.from_bytes(b"PRLY")
FORMAT = 1
# For each older format, the SQL statements that turn it into the next one.
MIGRATIONS: dict[int, tuple[str, ...]] = {}
_PATIENCE_SECONDS = 60


def _connect(address: str) -> sqlite3.Connection:
    return sqlite3.connect(
        address, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )


def _address(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=rw"


def blank(title: str) -> Store:
    """An empty campaign in memory."""
    store = Store(_connect(":memory:"), title)
    store.sql.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
    store.sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    store.sql.execute(f"PRAGMA user_version = {FORMAT}")
    store.put(Settings(title=title))
    return store


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A draft to write, which becomes `path` once it is whole. Nothing is ever overwritten."""
    draft = path.parent / f".parley-{os.urandom(8).hex()}.draft"
    with explained(str(path)):
        if path.exists():
            raise FileError(f"{path} already exists.", "Choose another name")
        draft.touch(exist_ok=False)
        try:
            yield draft
            path.touch(exist_ok=False)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def copy(store: Store, path: Path) -> None:
    """Write a consistent copy, even while others are playing."""
    with new_file(path) as draft, closing(_connect(_address(draft))) as target:
        store.sql.backup(target)


def open_store(path: Path) -> Store:
    with explained(str(path)):
        if not path.is_file():
            raise FileError(f"There is no campaign at {path}.", "Start one", "parley new FILE")
        store = Store(_connect(_address(path)), str(path))
    try:
        if _format_of(store, path) < FORMAT:
            _upgrade(store, path)
    except BaseException:
        store.sql.close()
        raise
    return store


def _format_of(store: Store, path: Path) -> int:
    with store.reading():
        # The first query takes the lock, so no writer can grow the file before it is measured.
        whole = store.value("PRAGMA page_count") * store.value("PRAGMA page_size")
        # SQLite itself notices only whole pages that are missing.
        if path.stat().st_size < whole:
            raise damaged(str(path))
        version: int = store.value("PRAGMA user_version")
        if store.value("PRAGMA application_id") != APPLICATION_ID or version < 1:
            raise FileError(f"{path} is not a Parley campaign.", "Name a .parley file")
        if version > FORMAT:
            raise FileError(
                f"{path} is from a newer Parley (format {version}; this one reads {FORMAT}).",
                "Upgrade Parley to open it",
            )
    return version


def _upgrade(store: Store, path: Path) -> None:
    with store.writing():
        # Asked again under the lock, since another process may have just done this.
        if (version := store.value("PRAGMA user_version")) == FORMAT:
            return
        spare = (path.with_name(f"{path.name}.format-{version}.{n}.bak") for n in count(1))
        with closing(_connect(_address(path))) as reader:
            copy(Store(reader, str(path)), next(each for each in spare if not each.exists()))
        for step in range(version, FORMAT):
            for statement in MIGRATIONS[step]:
                store.sql.execute(statement)
        store.sql.execute(f"PRAGMA user_version = {FORMAT}")
