"""Finding rows by any part of the text that they declare `searchable`.

Beside such a table are its rows' words, without case or accents, and a trigram index of those.
Every write keeps them right. They are never exported, since restoring writes each row again.
"""

import sqlite3
from collections.abc import Collection, Iterator
from itertools import zip_longest

import msgspec
from msgspec.structs import replace

from parley.storage.rows import Condition, Row, one_of
from parley.table.words import fold, unaccented

_MOST_WORDS = 10
# With more matches than this, a reader that wants a page of them soon fills it by looking in turn.
_FEW = 300
_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def statements(kind: type[Row]) -> Iterator[str]:
    if not kind.searchable:
        return
    table = kind.table
    yield f"CREATE TABLE {table}_text (id INTEGER PRIMARY KEY, words TEXT NOT NULL)"
    yield (
        f"CREATE VIRTUAL TABLE {table}_trigrams USING fts5"
        " (words, content = '', columnsize = 0, tokenize = 'trigram case_sensitive 1')"
    )
    yield f"CREATE VIRTUAL TABLE {table}_places USING fts5vocab ({table}_trigrams, instance)"


def keep(sql: sqlite3.Connection, kind: type[Row], row: int, body: str | None) -> None:
    """Follow a row that is being written or, with no `body`, deleted."""
    if not kind.searchable:
        return
    text, trigrams = f"{kind.table}_text", f"{kind.table}_trigrams"
    (old,) = sql.execute(f"SELECT words FROM {text} WHERE id = ?", (row,)).fetchone() or [None]
    new = None if body is None else _words_of(kind, body)
    if new == old:
        return
    if old is not None:
        sql.execute(f"DELETE FROM {text} WHERE id = ?", (row,))
        forget = f"INSERT INTO {trigrams} ({trigrams}, rowid, words) VALUES ('delete', ?, ?)"
        sql.execute(forget, (row, old))
    if new is not None:
        sql.execute(f"INSERT INTO {text} VALUES (?, ?)", (row, new))
        sql.execute(f"INSERT INTO {trigrams} (rowid, words) VALUES (?, ?)", (row, new))


def _words_of(kind: type[Row], body: str) -> str:
    fields = _fields(body)
    values = (msgspec.json.decode(fields[name]) or [] for name in kind.searchable if name in fields)
    texts = (text for value in values for text in ([value] if isinstance(value, str) else value))
    return unaccented(fold(" ".join(texts)))


def words_in(typed: str) -> list[str]:
    """Those that a search goes by."""
    return unaccented(fold(typed)).split()[:_MOST_WORDS]


def matching(
    sql: sqlite3.Connection, kind: type[Row], typed: str, also: Collection[int]
) -> Condition:
    """A condition on `id`: each typed word is somewhere in the row's text, or it is in `also`."""
    words = words_in(typed)
    if not words:
        return Condition("1", ())
    text, trigrams = f"{kind.table}_text", f"{kind.table}_trigrams"
    has_all = " AND ".join([f"instr({text}.words, ?)"] * len(words))
    source, params = f"{text} WHERE", list(words)
    # A word of one or two letters has no trigram.
    if phrases := ['"' + word.replace('"', '""') + '"' for word in words if len(word) >= 3]:
        source = f"{trigrams}(?) CROSS JOIN {text} ON id = {trigrams}.rowid WHERE"
        params.insert(0, " ".join(phrases))
    query = f"SELECT id FROM {source} {has_all} LIMIT {_FEW + 1}"
    found = (*also, *(row for (row,) in sql.execute(query, params)))
    if len(found) <= _FEW:
        return replace(one_of(found), lists_ids=True)
    own = f"SELECT 1 FROM {text} WHERE {text}.id = {kind.table}.id"
    listed = one_of(also)
    return Condition(f"(EXISTS ({own} AND {has_all}) OR {listed.sql})", (*words, *listed.params))


def problems(sql: sqlite3.Connection, model: sqlite3.Connection, kind: type[Row]) -> Iterator[str]:
    """Compare the index with one that is built afresh in the empty campaign `model`."""
    if not kind.searchable:
        return
    for row, body in sql.execute(f"SELECT id, body FROM {kind.table}"):
        keep(model, kind, row, body)
    for query in (f"SELECT * FROM {kind.table}_text", f"SELECT * FROM {kind.table}_places"):
        if any(a != b for a, b in zip_longest(sql.execute(query), model.execute(query))):
            yield f"the index for searching does not match the {kind.table}"
