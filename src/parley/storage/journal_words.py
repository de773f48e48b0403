"""The index by which the journal's text is searched.

It has every entry, undone or not, and is derived: a restore or an upgrade builds it anew.
"""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

import msgspec

from parley.storage.store import Store
from parley.table.words import fold, unaccented

# Chinese, Japanese and Thai put no space between words, so each character is indexed as one.
# Compiling this would slow the start of every command.
_UNSPACED = "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"
_TYPED = re.compile(r'["“]([^"“”]+)["”]|([^\s"“”]+)')
_FEW_WORDS = 12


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
        for phrase, word in _TYPED.findall(fold(typed))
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
    return folded if folded.isascii() else re.sub(_UNSPACED, r" \g<0> ", unaccented(folded))
