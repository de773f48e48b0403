"""Undo and redo, by putting back the rows that an entry changed."""

from parley.campaign import journal
from parley.campaign.player_view import would_reveal
from parley.campaign.reports import Report
from parley.campaign.store import Change, Store
from parley.errors import ConflictError, WouldRevealError


def undo(store: Store, expect: int | None, reveal: bool) -> Report:
    entry = _expected(journal.to_undo(store), expect, "undo")
    changes = journal.changes_of(store, entry.id)
    backwards = [Change(c.table, c.row, c.after, c.before) for c in reversed(changes)]
    _apply(store, entry, backwards, "undone", reveal)
    return Report(summary=f"Undid: {entry.summary}", entry=entry.id)


def redo(store: Store, expect: int | None, reveal: bool) -> Report:
    entry = _expected(journal.to_redo(store), expect, "redo")
    _apply(store, entry, journal.changes_of(store, entry.id), "live", reveal)
    return Report(summary=f"Redid: {entry.summary}", entry=entry.id)


def _expected(entry: journal.Entry | None, expect: int | None, verb: str) -> journal.Entry:
    if entry is None:
        raise ConflictError(f"There is nothing to {verb}.")
    if expect not in (None, entry.id):
        raise ConflictError(
            f"The campaign has changed. The entry to {verb} is now: {entry.summary}",
            "Look at it, then try again",
        )
    return entry


def _apply(
    store: Store, entry: journal.Entry, changes: list[Change], state: str, reveal: bool
) -> None:
    if not reveal and (secret := would_reveal(changes)):
        raise WouldRevealError(f"That would show the players {secret}.", "Confirm it to go ahead")
    for change in changes:
        store.write(change.table, change.row, change.after)
    store.sql.execute("UPDATE journal SET state = ? WHERE id = ?", (state, entry.id))
