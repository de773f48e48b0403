"""The campaign file: making, opening, upgrading, copying, locking and glancing at it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from parley.errors import FileError, ParleyError, Remedy
from parley.lazy import lazy_imports
from parley.storage import rows, text_index, upgrades
from parley.storage.faults import any_fault_is_damage, damaged, explained, foreign, is_read_only
from parley.storage.rows import RowKinds, Settings
from parley.storage.store import Store

with lazy_imports(globals()):
    from parley.storage import contents, identity
    from parley.storage.drafts import new_file

APPLICATION_ID = int.from_bytes(b"PRLY")
_PATIENCE_SECONDS = 60
# A database that stays in memory while it is small, and is gone once it is closed.
_NO_FILE = ""
T = TypeVar("T")
_GLANCE_SECONDS = 0.3
_ESCAPED_IN_AN_ADDRESS = str.maketrans({"%": "%25", "?": "%3F", "#": "%23"})


def _connect(address: str) -> sqlite3.Connection:
    sql = sqlite3.connect(
        address,
        uri=True,
        timeout=_PATIENCE_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        # An evening's play asks more different questions than the usual 128.
        cached_statements=512,
    )
    # On macOS a plain fsync leaves the data in the drive's cache, where a power failure loses it.
    sql.execute("PRAGMA fullfsync = ON")
    if address == _NO_FILE:
        # Nothing of it outlives a crash, so its rollback journal needs no disk.
        sql.execute("PRAGMA journal_mode = MEMORY")
    return sql


def _address(path: Path) -> str:
    # Not `as_uri`, which makes a network drive's server the host, and SQLite takes no host.
    whole = path.resolve().as_posix().translate(_ESCAPED_IN_AN_ADDRESS)
    return f"file://{'' if whole.startswith('/') else '/'}{whole}?mode=rw"


def empty(name: str, kinds: RowKinds) -> Store:
    """A campaign with no file, which has its tables and no rows at all."""
    store = Store(_connect(_NO_FILE), name, kinds)
    _model(upgrades.FORMAT, tuple(kinds.items())).sql.backup(store.sql)
    return store


@cache
def _model(version: int, kinds: tuple[tuple[str, type[rows.Row]], ...]) -> Store:
    """Copying the tables takes a fraction of the time that making them does."""
    store = Store(_connect(":memory:"), f"The model of format {version}", dict(kinds))
    _create_tables(store)
    return store


def blank(title: str, kinds: RowKinds, game: str = "") -> Store:
    """A new campaign, with no file."""
    store = empty(title, kinds)
    store.put(Settings(title=title, game=game))
    identity.give(store.sql, identity.fresh())
    return store


def _create_tables(store: Store) -> None:
    for statement in rows.history_statements():
        store.sql.execute(statement)
    _create_missing_tables(store)
    store.sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    store.sql.execute(f"PRAGMA user_version = {upgrades.FORMAT}")


def _missing_tables(store: Store) -> list[str]:
    present = {name for (name,) in store.sql.execute("SELECT name FROM sqlite_schema")}
    return [table for table in store.kinds if table not in present]


def _create_missing_tables(store: Store) -> None:
    for table in _missing_tables(store):
        kind = store.kinds[table]
        for statement in (*rows.state_statements(kind), *text_index.statements(kind)):
            store.sql.execute(statement)


def copy(store: Store, path: Path) -> None:
    """Write a consistent copy, even while others are playing."""
    with new_file(path) as draft:
        # SQLite would roll the old campaign's unfinished action back into the new one.
        for leftover in (Path(f"{path}-journal"), Path(f"{path}-wal")):
            if leftover.exists():
                raise FileError(
                    f"{leftover} is left from an earlier campaign of that name, and would damage"
                    " this one.",
                    "Choose another name, or delete that file if its campaign is gone for good",
                )
        write_copy(store, draft)


def write_copy(store: Store, draft: Path) -> None:
    with closing(_connect(_address(draft))) as target:
        store.sql.backup(target)


def snapshot(store: Store) -> Store:
    """A private copy, for a long read during which others must be able to write."""
    private = Store(_connect(_NO_FILE), store.name, store.kinds)
    with store.reading():
        store.value("PRAGMA page_count")
        store.sql.backup(private.sql)
    return private


def open_store(path: Path, kinds: RowKinds, read_only: bool = False) -> Store:
    """An older file that is `read_only`, by choice or by force, is read through a private copy."""
    with explained(str(path)):
        if not path.is_file():
            remedy = Remedy("new", asks=("file",))
            raise FileError(f"There is no campaign at {path}.", "Start one", remedy=remedy)
        store = Store(_connect(_address(path)), str(path), kinds)
    try:
        with store.reading():
            is_current = _format_of(store, path) == upgrades.FORMAT and not _missing_tables(store)
        if not is_current and (read_only or not _brought_up_to_date(store, path)):
            with closing(store):
                store, read_only = _upgraded_copy(store), True
        store.sql.execute(f"PRAGMA query_only = {read_only:d}")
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
        raise foreign(str(path))
    if version > upgrades.FORMAT:
        raise FileError(
            f"{path} is from a newer Parley (format {version}; this one reads {upgrades.FORMAT}).",
            "Upgrade Parley to open it",
        )
    return version


def _upgraded_copy(old: Store) -> Store:
    new = empty(old.name, old.kinds)
    with old.reading(), new.writing():
        _fill_from(old, new)
    return new


def _fill_from(old: Store, new: Store) -> None:
    with any_fault_is_damage(old.name):
        version = old.value("PRAGMA user_version")
        with upgrades.upgraded(contents.read(old), version) as upgraded:
            contents.fill(new, upgraded)


def _brought_up_to_date(store: Store, path: Path) -> bool:
    """False if the file cannot be written."""
    try:
        with store.writing():
            # Asked again under the lock, since another process may have just done this.
            if (version := store.value("PRAGMA user_version")) < upgrades.FORMAT:
                _upgrade(store, path, version)
            # A rule set gets its tables when it first meets the campaign.
            _create_missing_tables(store)
    except FileError as error:
        if is_read_only(error):
            return False
        raise
    # The upgrade is done whether or not there is room on the disk to give back what it freed.
    with suppress(sqlite3.OperationalError):
        if store.value("PRAGMA freelist_count") > store.value("PRAGMA page_count") / 4:
            store.sql.execute("VACUUM")
    return True


def _upgrade(store: Store, path: Path, version: int) -> None:
    """Back the file up, then empty it and fill it again from the backup."""
    names = (path.with_name(f"{path.name}.format-{version}.{n}.bak") for n in count(1))
    backup = next(each for each in names if not each.exists())
    with closing(Store(_connect(_address(path)), store.name, store.kinds)) as reader:
        copy(reader, backup)
    try:
        # A virtual table has no root page. It goes first, while the tables behind it are there.
        query = (
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
            " ORDER BY rootpage"
        )
        for (table,) in store.sql.execute(query).fetchall():
            store.sql.execute(f"DROP TABLE IF EXISTS [{table}]")
        _create_tables(store)
        # A read that is cut short keeps its file open, and Windows will not delete an open file.
        with closing(Store(_connect(_address(backup)), store.name, store.kinds)) as saved:
            old = snapshot(saved)
        with closing(old):
            _fill_from(old, store)
    except BaseException:
        # The file is rolled back, and each later attempt would leave one more copy of it.
        backup.unlink()
        raise


@contextmanager
def private_copy(store: Store) -> Iterator[Store]:
    """For reading much. Inside a transaction the lock is held anyway, and no copy is needed."""
    if store.sql.in_transaction:
        yield store
        return
    with closing(snapshot(store)) as copy, explained(store.name):
        yield copy


def unlocked(store: Store, work: Callable[[Store], T]) -> T:
    """For reading little and computing much. No lock is held between one query and the next.

    If anyone wrote meanwhile, the work may have seen two states, so it is done again on a copy.
    """
    with explained(store.name):
        version = store.value("PRAGMA data_version")
        try:
            result = work(store)
        except Exception:
            if store.value("PRAGMA data_version") == version:
                raise
        else:
            if store.value("PRAGMA data_version") == version:
                return result
    with private_copy(store) as copy:
        return work(copy)


def peek(path: Path, look: Callable[[sqlite3.Connection], T]) -> T | None:
    """A glance that never upgrades. None if the file is missing, busy, damaged or not Parley's."""
    try:
        if not path.is_file():
            return None
        with closing(sqlite3.connect(_address(path), uri=True, timeout=_GLANCE_SECONDS)) as sql:
            return look(sql)
    except (OSError, sqlite3.Error, msgspec.DecodeError, ParleyError, TypeError, UnicodeError):
        return None


def peek_at_settings(path: Path) -> Settings | None:
    """Also None if they are in a shape that this Parley does not write."""
    query = f"SELECT body FROM {Settings.table}"
    return peek(
        path, lambda sql: msgspec.json.decode(*sql.execute(query).fetchone(), type=Settings)
    )


def peek_at_identity(path: Path) -> "identity.Identity | None":
    """Of an older file, the one that its upgrade will give it."""
    return peek(path, identity.identity_of)
