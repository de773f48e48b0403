"""What a search can ask of a field, apart from being equal to a value."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from parley.table.words import unaccented


class Condition(NamedTuple):
    """`sql` has `{field}` for the field, and a `?` for each of `params`."""

    sql: str
    params: tuple[object, ...]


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
    return Condition("{field} IN (SELECT value FROM json_each(?))", (json.dumps(list(values)),))


def holding(value: object) -> Condition:
    """The field is a list, and this is in it."""
    return Condition("? IN (SELECT value FROM json_each({field}))", (value,))


# Most names are ASCII, and those need no call back into Python.
_UNACCENTED = "iif(length({field}) = length(CAST({field} AS BLOB)), {field}, unaccented({field}))"


def containing(*parts: str) -> Condition:
    """The text has every one of the parts, whatever the accents."""
    tests = [f"instr({_UNACCENTED}, ?)"] * len(parts)
    return Condition(" AND ".join(tests) or "1", tuple(map(unaccented, parts)))
