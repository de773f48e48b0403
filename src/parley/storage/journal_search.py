"""Choosing among the journal's records."""

import json
from collections.abc import Collection, Iterator

from msgspec import Struct

from parley.storage.journal import Record, select
from parley.storage.journal_words import match_query
from parley.storage.store import LARGEST_NUMBER, Store

# Of many kinds, one is sure to be near the end of the journal, so it is quicker to read back.
_FEW_KINDS = 12


class Selection(Struct, frozen=True, kw_only=True):
    """A record must meet every condition that is given.

    `about` is a character's id. `before` and `after` are entries, which are themselves left out.
    `from_seconds` is in game time and `from_at` in real time.
    """

    about: int | None = None
    undone: bool = False
    before: int | None = None
    after: int | None = None
    search: str = ""
    kinds: Collection[str] | None = None
    from_scene: int | None = None
    to_scene: int | None = None
    from_seconds: int | None = None
    from_at: str | None = None


def records(
    store: Store, wanted: Selection, *, newest_first: bool = False, limit: int | None = None
) -> Iterator[Record]:
    """One at a time, so that no journal has to fit in memory."""
    clause, params = _clause(store, wanted)
    order = " DESC" if newest_first else ""
    return select(store, f"{clause}{order} LIMIT ?", *params, _bounded(limit, -1))


def entry_before_last(store: Store, wanted: Selection, count: int) -> int | None:
    """The entry that comes just before the last `count`, if there are more than that."""
    clause, params = _clause(store, wanted)
    query = f"SELECT journal.id FROM {clause} DESC LIMIT 1 OFFSET ?"
    entry: int | None = store.value(query, *params, _bounded(count, 0))
    return entry


def first_in_scene(store: Store, scene: int) -> Record | None:
    clause = "journal INDEXED BY journal_by_scene WHERE scene = ? AND state = 'live' ORDER BY id"
    return next(select(store, f"{clause} LIMIT 1", scene), None)


def _clause(store: Store, wanted: Selection) -> tuple[str, list[object]]:
    """What follows FROM, as far as the order. The narrowest index leads."""
    source, entry = "journal", "journal.id"
    if wanted.search:
        entry = "journal_words.rowid"
        source = f"journal_words CROSS JOIN journal ON journal.id = {entry}"
        if wanted.about is not None:
            source += " CROSS JOIN mentions ON entry = journal.id"
    elif wanted.about is not None:
        source, entry = "mentions CROSS JOIN journal ON journal.id = entry", "entry"
    elif wanted.kinds is not None and len(wanted.kinds) <= _FEW_KINDS:
        source = "journal INDEXED BY journal_by_kind"
    low, high = _period(store, wanted)
    kinds = None if wanted.kinds is None else json.dumps(list(wanted.kinds))
    tests: dict[str, object] = {
        "journal_words MATCH ?": match_query(store, wanted.search) if wanted.search else None,
        "character = ?": wanted.about,
        "state = ?": None if wanted.undone else "live",
        "kind IN (SELECT value FROM json_each(?))": kinds,
        f"{entry} > ?": low,
        f"{entry} < ?": high,
        "+scene >= ?": _bounded(wanted.from_scene),
        "+scene <= ?": _bounded(wanted.to_scene),
        "+seconds >= ?": _bounded(wanted.from_seconds),
        "+at >= ?": wanted.from_at,
    }
    given = {test: value for test, value in tests.items() if value is not None}
    return f"{source} WHERE {' AND '.join(given)} ORDER BY {entry}", list(given.values())


def _period(store: Store, wanted: Selection) -> tuple[int, int]:
    """The entries between which to look, so that a short period is as quick in a long journal.

    Scenes and game time never go back from one live entry to the next.
    """
    lows = [wanted.after or 0]
    highs = [LARGEST_NUMBER if wanted.before is None else wanted.before]
    if not wanted.undone:
        if wanted.from_scene is not None:
            lows.append(_first_from(store, "scene", wanted.from_scene) - 1)
        if wanted.from_seconds is not None:
            lows.append(_first_from(store, "seconds", wanted.from_seconds) - 1)
        if wanted.to_scene is not None:
            highs.append(_first_from(store, "scene", wanted.to_scene + 1))
    if wanted.from_at is not None:
        query = "SELECT min(id) FROM journal INDEXED BY journal_by_at WHERE at >= ?"
        lows.append((store.value(query, wanted.from_at) or LARGEST_NUMBER) - 1)
    return min(max(lows), LARGEST_NUMBER), max(min(highs), 0)


def _first_from(store: Store, column: str, value: int) -> int:
    query = (
        f"SELECT id FROM journal INDEXED BY journal_by_{column}"
        f" WHERE {column} >= ? AND state = 'live' ORDER BY {column}, id LIMIT 1"
    )
    return store.value(query, _bounded(value)) or LARGEST_NUMBER


def _bounded(number: int | None, otherwise: int | None = None) -> int | None:
    """Within what SQLite can take."""
    return otherwise if number is None else max(-LARGEST_NUMBER, min(number, LARGEST_NUMBER))
