"""Writing a file whole or not at all, and the lock that shows a draft to be still in use."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from parley.errors import FileError
from parley.storage.faults import explained

_DRAFT = r"\.parley-[0-9a-f]{16}\.draft"


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A draft to write, which becomes `path` once it is whole. Nothing is ever overwritten."""
    with explained(str(path)):
        if path.exists():
            raise FileError(f"{path} already exists.", "Choose another name")
        with draft_in(path.parent) as draft:
            yield draft
            path.touch(exist_ok=False)
            draft.replace(path)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file, which is deleted unless it is renamed before the block ends."""
    sweep(folder)
    draft = folder / f".parley-{os.urandom(8).hex()}.draft"
    _lock_of(draft).touch(exist_ok=False)
    try:
        with lock_if_free(_lock_of(draft)):
            draft.touch(exist_ok=False)
            yield draft
    finally:
        _delete(draft)


def sweep(folder: Path) -> None:
    """Delete the drafts of programs that were killed. A lock ends with its program."""
    likely = (each for each in files_in(folder) if each.suffix == ".draft")
    for draft in (each for each in likely if re.fullmatch(_DRAFT, each.name)):
        with suppress(FileError, OSError):
            with lock_if_free(_lock_of(draft)) as is_abandoned:
                pass
            if is_abandoned:
                _delete(draft)


def files_in(folder: Path) -> list[Path]:
    """None where the folder is missing, or may not be listed."""
    try:
        return list(folder.iterdir()) if folder.is_dir() else []
    except PermissionError:
        return []


def _lock_of(draft: Path) -> Path:
    return Path(f"{draft}-lock")


def _delete(draft: Path) -> None:
    for file in (Path(f"{draft}-journal"), draft, _lock_of(draft)):
        file.unlink(missing_ok=True)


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
        sql.execute("PRAGMA journal_mode = MEMORY")
        sql.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as fault:
        if fault.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
