"""The journal's records, the index of their words, and the responses that are remembered.

It has every entry, undone or not, and is derived: a restore or an upgrade builds it anew.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, zip_longest
from typing import Literal, NamedTuple

import msgspec

from parley.errors import ConflictError
from parley.storage.growing import shortened
from parley.storage.store import Change, Store
from parley.table.words import fold, unaccented

# An undone entry can be redone. It is dropped once another action takes its place.
State = Literal["live", "undone", "dropped"]
# Chinese, Japanese and Thai put no space between words, so each character is indexed as one.
_UNSPACED = "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"
# Like accents, these are seldom typed: the points of Hebrew and Arabic, and the styles of emoji.
_OPTIONAL_MARKS = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\u20e3\ufe00-\ufe0f]"
_TYPED = r'["“]([^"“”]+)["”]|([^\s"“”]+)'
_FEW_WORDS = 12
_REMEMBERED = 1_000


class Record(NamedTuple):
    """`at` is the real time, in UTC, where it was recorded. `report` is JSON."""

    id: int
    kind: str
    state: State
    scene: int
    seconds: int
    actor: str
    at: str | None
    report: str


COLUMNS = ", ".join(f"journal.{field}" for field in Record._fields)


def next_id(store: Store) -> int:
    return int(store.value("SELECT ifnull(max(id), 0) + 1 FROM journal"))


def revision(store: Store) -> str:
    """A mark that differs whenever the campaign does: every action, undo and redo moves it.

    It holds a real time, because a backup that is played on from repeats the entries' numbers.
    """
    last = store.value("SELECT id || '.' || ifnull(at, '') FROM journal ORDER BY id DESC")
    live = store.value("SELECT max(id) FROM journal WHERE state = 'live'")
    return f"{live or 0}.{last or 0}"


def append(store: Store, record: Record, mentions: Iterable[int]) -> None:
    """Record an action with the store's pending changes. Nothing can be redone after it."""
    store.sql.execute("UPDATE journal SET state = 'dropped' WHERE state = 'undone'")
    insert(store, record, store.changes, mentions)


def insert(
    store: Store, record: Record, changes: Iterable[Change], mentions: Iterable[int]
) -> None:
    marks = ", ".join("?" * len(record))
    store.sql.execute(f"INSERT INTO journal ({', '.join(Record._fields)}) VALUES ({marks})", record)
    store.sql.executemany(
        "INSERT INTO changes (entry, in_table, row, before, after, kept) VALUES (?, ?, ?, ?, ?, ?)",
        ((record.id, *shortened(store, change)) for change in changes),
    )
    store.sql.executemany("INSERT INTO mentions VALUES (?, ?)", ((n, record.id) for n in mentions))
    index_entry(store, record.id, record.report)


def select(store: Store, clause: str, *params: object) -> Iterator[Record]:
    return map(Record._make, store.sql.execute(f"SELECT {COLUMNS} FROM {clause}", params))


def live_record(store: Store, entry: int) -> Record | None:
    return next(select(store, "journal WHERE state = 'live' AND id = ?", entry), None)


def to_undo(store: Store) -> Record | None:
    return next(select(store, "journal WHERE state = 'live' ORDER BY id DESC LIMIT 1"), None)


def to_redo(store: Store) -> Record | None:
    return next(select(store, "journal WHERE state = 'undone' ORDER BY id LIMIT 1"), None)


def records_after(store: Store, entry: int) -> Iterator[Record]:
    return select(store, "journal WHERE state = 'live' AND id > ? ORDER BY id", entry)


def latest_checks(store: Store, about: int | None = None) -> Iterator[Record]:
    """The checks, newest first; `about` is a character's id."""
    where = "state = 'live' AND is_check = 1"
    if about is None:
        return select(store, f"journal WHERE {where} ORDER BY id DESC")
    source = "mentions CROSS JOIN journal ON id = entry"
    return select(store, f"{source} WHERE {where} AND character = ? ORDER BY entry DESC", about)


def mentions_of(store: Store, entry: int) -> list[int]:
    query = "SELECT character FROM mentions WHERE entry = ? ORDER BY character"
    return [character for (character,) in store.sql.execute(query, (entry,))]


class _Line(msgspec.Struct):
    label: str
    text: str


class _Told(msgspec.Struct):
    summary: str = ""
    lines: list[_Line] = []


def index_entry(store: Store, entry: int, report: str) -> None:
    told = msgspec.json.decode(report, type=_Told)
    text = " ".join([told.summary, *(f"{line.label} {line.text}" for line in told.lines)])
    store.sql.execute(
        "INSERT INTO journal_words (rowid, words) VALUES (?, ?)", (entry, _plain(text))
    )


def match_query(store: Store, typed: str) -> str:
    """An FTS5 query for entries with every word, or a word that begins so, and every quoted phrase.

    All of it is quoted, so nothing that is typed can be an operator.
    """
    terms = [
        f'"{_plain(phrase)}"' if phrase else _beginning_with(store, word)
        for phrase, word in re.findall(_TYPED, fold(typed))
        if any(map(str.isalnum, phrase or word))
    ]
    return " AND ".join(terms) or '""'


def index_problems(store: Store, model: Store) -> Iterator[str]:
    """Compare the index with one that is built afresh in the empty campaign `model`."""
    with model.writing():
        for entry, report in store.sql.execute("SELECT id, report FROM journal"):
            index_entry(model, entry, report)
    for query in ("SELECT * FROM journal_vocabulary", "SELECT * FROM journal_words_docsize"):
        if any(a != b for a, b in zip_longest(store.sql.execute(query), model.sql.execute(query))):
            yield "the index for searching does not match the journal"


def _beginning_with(store: Store, start: str) -> str:
    """FTS5 reads every entry that has a prefix before it gives the first, but reads whole words
    only as far as it must. So the words that begin this way are spelt out, if they are few."""
    start = _plain(start)
    if start.isascii() and start.isalnum():
        words = list(islice(_words_from(store, start), _FEW_WORDS + 1))
        if 0 < len(words) <= _FEW_WORDS:
            return "(" + " OR ".join(f'"{word}"' for word in words) + ")"
    return f'"{start}"*'


def _words_from(store: Store, start: str) -> Iterator[str]:
    query, least = "SELECT term FROM journal_occurrences WHERE term >= ? LIMIT 1", start
    while (word := store.value(query, least)) and word.startswith(start):
        yield word
        least = word + "!"  # No letter or digit sorts before this sign.


def _plain(text: str) -> str:
    folded = fold(text)
    if folded.isascii():
        return folded
    bare = unicodedata.normalize("NFC", unaccented(re.sub(_OPTIONAL_MARKS, "", folded)))
    return re.sub(_UNSPACED, r" \g<0> ", bare)


def once(store: Store, key: str, fingerprint: str, act: Callable[[], str]) -> str:
    query = "SELECT fingerprint, response FROM requests WHERE key = ?"
    if earlier := store.sql.execute(query, (key,)).fetchone():
        if earlier[0] != fingerprint:
            raise ConflictError("That key was used for another request.", "Use a new one")
        return str(earlier[1])
    response = act()
    row = remember(store, key, fingerprint, response)
    store.sql.execute("DELETE FROM requests WHERE id <= ?", (row - _REMEMBERED,))
    return response


def remember(store: Store, key: str, fingerprint: str, response: str) -> int:
    query = "INSERT INTO requests VALUES (NULL, ?, ?, ?)"
    return store.sql.execute(query, (key, fingerprint, response)).lastrowid or 0
