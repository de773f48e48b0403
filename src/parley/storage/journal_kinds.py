"""The ways in which a record can be of a wanted kind."""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec import Struct

from parley.storage.conditions import Condition

# Of many kinds, one is sure to be near the end of the journal, so it is quicker to read back.
_FEW_KINDS = 12
_AMONG = "IN (SELECT value FROM json_each(?))"
_BY_KIND = "journal INDEXED BY journal_by_kind"


class Kinds(Struct, frozen=True):
    """The records of these `actions`, and any others that wrote to one of the `tables`.

    A record of one of the `amendments` goes with the one that made its row in the table `amended`.
    """

    actions: Collection[str]
    tables: Collection[str] = ()
    amendments: Collection[str] = ()
    amended: str = ""


class Way(NamedTuple):
    """Where some of the records are quickly found, and which they are there."""

    source: str
    test: Condition


def ways_to(kinds: Kinds) -> Iterator[Way]:
    """Between them they find every record. Some are found in more than one way."""
    yield Way(_BY_KIND if len(kinds.actions) <= _FEW_KINDS else "journal", _is("journal", kinds))
    if kinds.tables:
        wrote = _among("journal.id IN (SELECT entry FROM changes WHERE in_table", kinds.tables, ")")
        yield Way("journal NOT INDEXED", wrote)
    if kinds.amendments:
        yield Way(_BY_KIND, _amends(kinds))


def condition_for(kinds: Kinds) -> Condition:
    """For records that are found by something else, and looked at one by one."""
    own = _own("journal", kinds)
    return _either(own, _amends(kinds)) if kinds.amendments else own


def _is(record: str, kinds: Kinds) -> Condition:
    return _among(f"{record}.kind", kinds.actions)


def _own(record: str, kinds: Kinds) -> Condition:
    if not kinds.tables:
        return _is(record, kinds)
    changes = f"EXISTS (SELECT 1 FROM changes WHERE entry = {record}.id AND +in_table"
    return _either(_is(record, kinds), _among(changes, kinds.tables, ")"))


def _amends(kinds: Kinds) -> Condition:
    is_one, is_wanted = _among("journal.kind", kinds.amendments), _own("made", kinds)
    return Condition(
        f"{is_one.sql} AND EXISTS (SELECT 1 FROM changes AS own"
        " CROSS JOIN journal AS made ON made.id = ("
        "  SELECT max(entry) FROM changes INDEXED BY changes_by_row WHERE in_table = own.in_table"
        "  AND row = own.row AND before IS NULL AND entry < own.entry)"
        f" WHERE own.entry = journal.id AND +own.in_table = ? AND {is_wanted.sql})",
        (*is_one.params, kinds.amended, *is_wanted.params),
    )


def _among(opening: str, values: Collection[str], closing: str = "") -> Condition:
    return Condition(f"{opening} {_AMONG}{closing}", (json.dumps(list(values)),))


def _either(one: Condition, other: Condition) -> Condition:
    return Condition(f"({one.sql} OR {other.sql})", (*one.params, *other.params))
