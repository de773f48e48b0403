"""The campaign file: making, opening, upgrading and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

from parley.errors import FileError, Remedy
from parley.storage import contents, schema, upgrades
from parley.storage.faults import damaged, explained
from parley.storage.rows import RowKinds
from parley.storage.settings import Settings
from parley.storage.store import Store

APPLICATION_ID = int.from_bytes(b"PRLY")
_PATIENCE_SECONDS = 60


def _connect(address: str) -> sqlite3.Connection:
    return sqlite3.connect(
        address, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )


def _address(path: Path) -> str:
    # Not `as_uri`, which makes a network drive's server the host, and SQLite takes no host.
    whole = path.resolve().as_posix()
    return f"file://{'' if whole.startswith('/') else '/'}{quote(os.fsencode(whole))}?mode=rw"


def empty(name: str, kinds: RowKinds) -> Store:
    """A campaign in memory, with its tables and no rows at all."""
    store = Store(_connect(":memory:"), name, kinds)
    _create_tables(store)
    return store


def blank(title: str, kinds: RowKinds) -> Store:
    """A new campaign in memory."""
    store = empty(title, kinds)
    store.put(Settings(title=title))
    return store


def _create_tables(store: Store) -> None:
    for statement in schema.history_statements():
        store.sql.execute(statement)
    _create_missing_tables(store)
    store.sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    store.sql.execute(f"PRAGMA user_version = {upgrades.FORMAT}")


def _missing_tables(store: Store) -> list[str]:
    present = {name for (name,) in store.sql.execute("SELECT name FROM sqlite_schema")}
    return [table for table in store.kinds if table not in present]


def _create_missing_tables(store: Store) -> None:
    for table in _missing_tables(store):
        for statement in schema.state_statements(store.kinds[table]):
            store.sql.execute(statement)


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
        # SQLite would roll the old campaign's unfinished action back into the new one.
        for leftover in (Path(f"{path}-journal"), Path(f"{path}-wal")):
            if leftover.exists():
                raise FileError(
                    f"{leftover} is left from an earlier campaign of that name, and would damage"
                    " this one.",
                    "Choose another name, or delete that file if its campaign is gone for good",
                )
        store.sql.backup(target)


def open_store(path: Path, kinds: RowKinds) -> Store:
    with explained(str(path)):
        if not path.is_file():
            remedy = Remedy("new", asks=("file",))
            raise FileError(f"There is no campaign at {path}.", "Start one", remedy=remedy)
        store = Store(_connect(_address(path)), str(path), kinds)
    try:
        with store.reading():
            version, missing = _format_of(store, path), _missing_tables(store)
        if version < upgrades.FORMAT:
            _upgrade(store, path)
        elif missing:
            # A rule set gets its tables when it first meets the campaign.
            with store.writing():
                _create_missing_tables(store)
    except BaseException:
        store.close()
        raise
    return store


def _format_of(store: Store, path: Path) -> int:
    # The first query takes the lock, so no writer can grow the file before it is measured.
    whole = store.value("PRAGMA page_count") * store.value("PRAGMA page_size")
    # SQLite itself notices only whole pages that are missing.
    if path.stat().st_size < whole:
        raise damaged(str(path))
    version: int = store.value("PRAGMA user_version")
    if store.value("PRAGMA application_id") != APPLICATION_ID or version < 1:
        raise FileError(f"{path} is not a Parley campaign.", "Name a .parley file")
    if version > upgrades.FORMAT:
        raise FileError(
            f"{path} is from a newer Parley (format {version}; this one reads {upgrades.FORMAT}).",
            "Upgrade Parley to open it",
        )
    return version


def _upgrade(store: Store, path: Path) -> None:
    """Back the file up, then empty it and fill it again from the backup, in one transaction."""
    with store.writing():
        # Asked again under the lock, since another process may have just done this.
        if (version := store.value("PRAGMA user_version")) == upgrades.FORMAT:
            return
        names = (path.with_name(f"{path.name}.format-{version}.{n}.bak") for n in count(1))
        backup = next(each for each in names if not each.exists())
        with closing(Store(_connect(_address(path)), store.name, store.kinds)) as reader:
            copy(reader, backup)
        query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        for (table,) in store.sql.execute(query).fetchall():
            store.sql.execute(f'DROP TABLE IF EXISTS "{table}"')
        _create_tables(store)
        with closing(Store(_connect(_address(backup)), store.name, store.kinds)) as old:
            contents.fill(store, upgrades.upgraded(contents.read(old), version))
