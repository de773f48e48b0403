"""Reading for a long time without keeping writers, and the readers behind them, waiting."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from parley.storage import file
from parley.storage.faults import explained
from parley.storage.store import Store

T = TypeVar("T")


@contextmanager
def private_copy(store: Store) -> Iterator[Store]:
    """For reading much. Inside a transaction the lock is held anyway, and no copy is needed."""
    if store.sql.in_transaction:
        yield store
        return
    with closing(file.snapshot(store)) as copy, explained(store.name):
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
