"""The whole campaign as JSON, and back."""

from collections import defaultdict
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from parley.campaign import file, journal
from parley.campaign.campaign import Campaign, FilePath
from parley.campaign.records import ROWS
from parley.campaign.store import Change, Store
from parley.errors import BadInputError, FileError

MARK = "parley-campaign"
_Body = dict[str, Any]


class _Change(Struct):
    table: str
    row: int
    before: _Body | None
    after: _Body | None


class _Entry(Struct):
    id: int
    kind: str
    state: Literal["live", "undone", "dropped"]
    scene: int
    seconds: int
    report: _Body
    changes: list[_Change]
    mentions: list[int]


class _Header(Struct):
    format: str
    version: int


class _Archive(_Header):
    tables: dict[str, list[_Body]]
    journal: list[_Entry]


def archive(campaign: Campaign) -> str:
    """Everything in the campaign, history and what can be redone included."""
    return (
        msgspec.json.format(msgspec.json.encode(campaign.read(_archive)), indent=1).decode() + "\n"
    )


def _archive(store: Store) -> _Archive:
    def body(text: str | None) -> Any:
        return text and msgspec.json.decode(text)

    mentions = defaultdict(list)
    for character, entry in store.sql.execute("SELECT character, entry FROM mentions"):
        mentions[entry].append(character)
    entries = []
    query = "SELECT id, kind, state, scene, seconds, report FROM journal ORDER BY id"
    for n, kind, state, scene, seconds, report in store.sql.execute(query):
        changes = [
            _Change(c.table, c.row, body(c.before), body(c.after))
            for c in journal.changes_of(store, n)
        ]
        entries.append(_Entry(n, kind, state, scene, seconds, body(report), changes, mentions[n]))
    tables = {
        table: [
            body(text) for (text,) in store.sql.execute(f"SELECT body FROM {table} ORDER BY id")
        ]
        for table in ROWS
    }
    return _Archive(MARK, file.FORMAT, tables, entries)


def restore(text: str, path: FilePath) -> Campaign:
    """Make a new campaign file from an `archive`. An existing file is never overwritten."""
    saved = _decoded(text)
    store = file.blank("restored")
    store.name = "The export"
    with Campaign(store) as draft:
        with store.writing():
            store.write("settings", 1, None)
            for table in ROWS:
                for row in saved.tables.get(table, []):
                    store.write(table, msgspec.convert(row, ROWS[table]).id, _text(row))
            for e in saved.journal:
                changes = [
                    Change(c.table, c.row, _text(c.before), _text(c.after)) for c in e.changes
                ]
                row_of_entry = (e.id, e.kind, e.state, e.scene, e.seconds, _text(e.report) or "")
                journal.insert(store, row_of_entry, changes, e.mentions)
        draft.check()
        draft.backup(Path(path))
    return Campaign.open(path)


def _text(body: _Body | None) -> str | None:
    return None if body is None else msgspec.json.encode(body).decode()


def _decoded(text: str) -> _Archive:
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != MARK:
            raise msgspec.ValidationError(f"its format is not {MARK}")
        if header.version > file.FORMAT:
            raise FileError("That export is from a newer Parley.", "Upgrade Parley to restore it")
        return msgspec.json.decode(text, type=_Archive)
    except (msgspec.DecodeError, RecursionError) as fault:
        raise BadInputError(
            f"That is not a Parley export: {fault}.", "Make one", "parley export json"
        ) from None
