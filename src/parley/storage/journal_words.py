"""The index by which the journal's text is searched.

It has every entry, undone or not, and is derived: a restore or an upgrade builds it anew.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

import msgspec

from parley.storage.store import Store
from parley.table.words import fold, unaccented

# Chinese, Japanese and Thai put no space between words, so each character is indexed as one.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_TYPED = re.compile(r'["“]([^"“”]+)["”]|([^\s"“”]+)')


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


def match_query(typed: str) -> str:
    """An FTS5 query for entries with every word, or a word that begins so, and every quoted phrase.

    All of it is quoted, so nothing that is typed can be an operator.
    """
    terms = [
        f'"{phrase}"' if phrase else f'"{word}"*'
        for phrase, word in _TYPED.findall(fold(typed))
        if any(map(str.isalnum, phrase or word))
    ]
    return _plain(" ".join(terms)) or '""'


def index_problems(store: Store, model: Store) -> Iterator[str]:
    """Compare the index with one that is built afresh in the empty campaign `model`."""
    with model.writing():
        for entry, report in store.sql.execute("SELECT id, report FROM journal"):
            index_entry(model, entry, report)
    for query in ("SELECT * FROM journal_vocabulary", "SELECT * FROM journal_words_docsize"):
        if any(a != b for a, b in zip_longest(store.sql.execute(query), model.sql.execute(query))):
            yield "the index for searching does not match the journal"


def _plain(text: str) -> str:
    folded = fold(text)
    return folded if folded.isascii() else _UNSPACED.sub(r" \g<0> ", unaccented(folded))
