"""Verifying a campaign, from its pages to the references between its rows."""

from collections.abc import Iterator

import msgspec

from parley.campaign.faults import damaged
from parley.campaign.records import ROWS
from parley.campaign.reports import CheckReport, Report
from parley.campaign.store import Store

# The fields that hold the ids of other rows.
_REFERENCES = {
    **dict.fromkeys(["npc", "npcs", "hero", "members", "leader"], "characters"),
    "sighting": "sightings",
    "clock": "clocks",
}


def audit(store: Store) -> dict[str, int]:
    """How many rows each table holds. Raises `FileError` at the first fault."""
    if problem := next(_problems(store), None):
        raise damaged(store.name, problem)
    return {table: store.value(f"SELECT count(*) FROM {table}") for table in [*ROWS, "journal"]}


def _problems(store: Store) -> Iterator[str]:
    if (verdict := store.value("PRAGMA integrity_check(1)")) != "ok":
        yield verdict
    if store.value("PRAGMA foreign_key_check"):
        yield "a change belongs to no journal entry"
    yield from _state_problems(store)
    yield from _journal_problems(store)


def _state_problems(store: Store) -> Iterator[str]:
    ids = {table: {n for (n,) in store.sql.execute(f"SELECT id FROM {table}")} for table in ROWS}
    if not ids["settings"]:
        yield "the settings are missing"
    for table, kind in ROWS.items():
        for row in store.find(kind):
            for field, other in _REFERENCES.items():
                value = getattr(row, field, None)
                wanted = value if isinstance(value, tuple) else [value]
                if any(type(n) is int and n not in ids[other] for n in wanted):
                    yield f"number {row.id} of the {table} refers to missing {other}"


def _journal_problems(store: Store) -> Iterator[str]:
    for report, is_check in store.sql.execute("SELECT report, is_check FROM journal"):
        msgspec.json.decode(report, type=CheckReport if is_check else Report)
    for table, *bodies in store.sql.execute("SELECT in_table, before, after FROM changes"):
        if table not in ROWS:
            yield "the journal changes a table that does not exist"
        for body in filter(None, bodies):
            msgspec.json.decode(body, type=ROWS[table])
    for table in ROWS:
        # With max(), SQLite takes the bare column `after` from the row that holds the maximum.
        if row := store.value(
            "SELECT row FROM (SELECT row, after, max(changes.id) FROM changes"
            " JOIN journal ON journal.id = entry"
            " WHERE state = 'live' AND in_table = ? GROUP BY row)"
            f" LEFT JOIN {table} ON {table}.id = row WHERE after IS NOT body",
            table,
        ):
            yield f"number {row} of the {table} is not as the journal left it"
