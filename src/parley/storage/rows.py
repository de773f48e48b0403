"""What a row of the campaign's state is, what a search can ask of it, and the table that holds it.

A state table is an id and a JSON body. Its other columns are derived, for the indexes.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal

import msgspec
from msgspec import Struct

from parley.table import HouseRules, Moment
from parley.table.words import unaccented

# Most names are ASCII, and those need no call back into Python.
_UNACCENTED = "iif(length({field}) = length(CAST({field} AS BLOB)), {field}, unaccented({field}))"
HISTORY_TABLES = ("journal", "changes", "mentions", "requests")


class Index(Struct, frozen=True):
    """Fields by which rows are found quickly. A `unique` one can exempt rows by a flag."""

    fields: tuple[str, ...]
    unique: bool = False
    unless: str = ""


class InChecks(Struct, frozen=True):
    """How a kind of row fares when a check that wrote it is corrected or rerolled.

    As a rule the row is one effect of the check, which is replaced, and any later change to it
    stands in the way. But a row that `is_shared` has an effect in each field, and is never deleted.
    `incidental` fields are no effects, and stay as they are. In a field that `yields`, or with True
    in the whole row, a later change stands, and is in nobody's way. `known_by` are the fields that
    make it the same row, where neither a unique index nor a reference to a sighting says so.
    """

    is_effect: bool = True
    is_shared: bool = False
    incidental: tuple[str, ...] = ()
    yields: tuple[str, ...] | Literal[True] = ()
    known_by: tuple[str, ...] = ()


NO_EFFECT = InChecks(is_effect=False)


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field at its default is not stored, so a row's defaults are part of the file format.

    Every kind of row names its `table`, and says what it refers to and what it reveals.
    `refers_to` maps each field that holds ids to the table of those ids. `growing` names the
    lists that play keeps adding to; the journal keeps only their ends, so read those from the row.
    """

    table: ClassVar[str]
    refers_to: ClassVar[Mapping[str, str]]
    indexes: ClassVar[tuple[Index, ...]] = ()
    # Fields of text, or lists of it, in which `Store.matching` looks.
    searchable: ClassVar[tuple[str, ...]] = ()
    growing: ClassVar[tuple[str, ...]] = ()
    in_checks: ClassVar[InChecks] = InChecks()
    id: int = 0

    def reveals(self) -> dict[str, object]:
        """Each secret that this row can show the players, with the form in which it does.

        A false value means that the row keeps the secret. An undo or a redo that would give one
        a new true value asks first. Secrets with the same words are told apart after a line break.
        """
        raise NotImplementedError


RowKinds = Mapping[str, type[Row]]


def check_declared(kind: type[Row]) -> None:
    """A kind of row that says nothing about itself must not pass as harmless."""
    if not hasattr(kind, "refers_to") or kind.reveals is Row.reveals:
        raise TypeError(f"{kind.__name__} must declare `refers_to` and `reveals`.")
    if unknown := set(kind.refers_to) - set(kind.__struct_fields__):
        raise TypeError(f"{kind.__name__} has no field {unknown.pop()} to refer with.")
    if unknown := set(kind.searchable) - set(kind.__struct_fields__):
        raise TypeError(f"{kind.__name__} has no field {unknown.pop()} to search in.")


class Settings(Row, frozen=True, kw_only=True):
    table = "settings"
    in_checks = NO_EFFECT
    refers_to = {}
    title: str
    now: Moment = Moment()
    house: HouseRules = HouseRules()
    open_table: bool = False
    auto_announce: bool = False
    game: str = ""

    def reveals(self) -> dict[str, object]:
        return {"Difficulties, defenses and odds": self.open_table}


class Condition(Struct, frozen=True):
    """`sql` has `{field}` for the field, and a `?` for each of `params`.

    One that `lists_ids` is the quickest way to its rows, whatever else is asked of them.
    """

    sql: str
    params: tuple[object, ...]
    lists_ids: bool = False


def equal(value: object) -> Condition:
    if value is None:
        return Condition("{field} IS NULL", ())
    # SQLite uses a partial index only where it can see the flag's value.
    if isinstance(value, bool):
        return Condition(f"{{field}} = {value:d}", ())
    return Condition("{field} = ?", (value,))


def above(value: object) -> Condition:
    return Condition("{field} > ?", (value,))


def at_most(value: object) -> Condition:
    return Condition("{field} <= ?", (value,))


def between(low: object, high: object) -> Condition:
    return Condition("{field} BETWEEN ? AND ?", (low, high))


def one_of(values: Iterable[object]) -> Condition:
    return Condition("{field} IN (SELECT value FROM json_each(?))", (_as_json(values),))


def holding(value: object) -> Condition:
    """The field is a list, and this is in it."""
    return Condition("? IN (SELECT value FROM json_each({field}))", (value,))


def empty_or_holding_one_of(values: Iterable[object]) -> Condition:
    """The field is a list, which is empty or has one of these."""
    wanted = "SELECT value FROM json_each(?)"
    has_one = f"EXISTS (SELECT 1 FROM json_each({{field}}) WHERE value IN ({wanted}))"
    return Condition(f"({{field}} = '[]' OR {has_one})", (_as_json(values),))


def _as_json(values: Iterable[object]) -> str:
    return msgspec.json.encode(list(values)).decode()


def containing(*parts: str) -> Condition:
    """The text has every one of the parts, whatever the accents."""
    tests = [f"instr({_UNACCENTED}, ?)"] * len(parts)
    return Condition(" AND ".join(tests) or "1", tuple(map(unaccented, parts)))


def all_of(*conditions: Condition) -> Condition:
    params = tuple(param for each in conditions for param in each.params)
    lists_ids = any(each.lists_ids for each in conditions)
    return Condition(" AND ".join(each.sql for each in conditions), params, lists_ids)


def history_statements() -> list[str]:
    """One by one, because running them as a script would end the transaction."""
    statements = [""]
    for line in Path(__file__).with_name("history.sql").read_text("utf-8").splitlines(True):
        statements[-1] += line
        if sqlite3.complete_statement(statements[-1]):
            statements.append("")
    return statements[:-1]


def state_statements(kind: type[Row]) -> Iterator[str]:
    derived = "".join(f"[{f}] AS ({_extracted(kind, f)}) STORED, " for f in _indexed(kind))
    yield f"CREATE TABLE {kind.table} (id INTEGER PRIMARY KEY, {derived}body TEXT NOT NULL)"
    for index in kind.indexes:
        name = f"{kind.table}_by_{'_'.join(index.fields)}"
        fields = ", ".join(f"[{field}]" for field in index.fields)
        yield (
            f"CREATE {'UNIQUE ' if index.unique else ''}INDEX {name} ON {kind.table} ({fields})"
            + (f" WHERE [{index.unless}] = 0" if index.unless else "")
        )


@cache
def column(kind: type[Row], field: str) -> str:
    """A field's value in SQL. One that no index names is read from each body in turn."""
    return f"[{field}]" if field in ("id", *_indexed(kind)) else _extracted(kind, field)


def _indexed(kind: type[Row]) -> list[str]:
    named = (field for index in kind.indexes for field in (*index.fields, index.unless))
    return list(dict.fromkeys(filter(None, named)))


def _extracted(kind: type[Row], field: str) -> str:
    if field not in kind.__struct_fields__:
        raise TypeError(f"{kind.__name__} has no field {field}.")
    default = defaults_of(kind).get(field)
    value = f"json_extract(body, '$.{field}')"
    if isinstance(default, int):
        return f"ifnull({value}, {default:d})"
    if isinstance(default, str):
        return f"ifnull({value}, '{default}')"
    return value


def defaults_of(kind: type[Struct]) -> dict[str, object]:
    """Only the last fields have a place among the defaults. `msgspec.structs.fields` is slow."""
    return dict(zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False))
