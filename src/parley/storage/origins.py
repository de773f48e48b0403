"""Rows of a scene, each with the journal entry that made it."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import msgspec

from parley.storage.rows import Row
from parley.storage.store import Store

R = TypeVar("R", bound=Row)


class Origin(NamedTuple):
    """An entry's id, kind, game time and real time."""

    entry: int
    kind: str
    seconds: int
    at: str | None


def with_origins(
    store: Store, kind: type[R], first: int, last: int, newest_first: bool = False
) -> Iterator[tuple[R, Origin]]:
    """The rows from the `first` scene to the `last`, of a kind that has an index of its `scene`."""
    order = "DESC" if newest_first else ""
    query = (
        f"SELECT body, made.id, made.kind, made.seconds, made.at FROM {kind.table} AS own"
        " CROSS JOIN journal AS made ON made.id = ("
        "  SELECT max(entry) FROM changes CROSS JOIN journal ON journal.id = entry"
        "  WHERE in_table = ? AND row = own.id AND before IS NULL AND state = 'live')"
        f" WHERE own.scene BETWEEN ? AND ? ORDER BY own.scene {order}, own.id {order}"
    )
    for body, *origin in store.sql.execute(query, (kind.table, first, last)):
        yield msgspec.json.decode(body, type=kind), Origin(*origin)
