"""Steps from each older format to the next. Opening a file and restoring an export both use them.

A step works on plain data, never on today's classes, so that it stays right when those change.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from parley.storage.contents import Body, Contents, Response
from parley.storage.upgrades import to_format_2

FORMAT = 2


class Step(NamedTuple):
    """`row` is given a table's name and a row of it, from the state or from an entry's changes.

    `report` is given a stored report or a remembered response, and `entry` the rest of an entry.
    """

    row: Callable[[str, Body], Body] = lambda table, body: body
    report: Callable[[Body], Body] = lambda body: body
    entry: Callable[[Body], Body] = lambda body: body


# By the format that each one starts from.
STEPS = {1: Step(row=to_format_2.row, entry=to_format_2.entry)}


def upgraded(contents: Contents, version: int) -> Contents:
    for step in (STEPS[n] for n in range(version, FORMAT)):
        contents = Contents(
            {table: _rows(step, table, bodies) for table, bodies in contents.tables.items()},
            _entries(step, contents.journal),
            _responses(step, contents.responses),
        )
    return contents


def _rows(step: Step, table: str, bodies: Iterable[Body]) -> Iterator[Body]:
    return (step.row(table, body) for body in bodies)


def _entries(step: Step, entries: Iterable[Body]) -> Iterator[Body]:
    for entry in entries:
        for change in entry["changes"]:
            for side in ("before", "after"):
                change[side] = change[side] and step.row(change["table"], change[side])
        yield step.entry(entry | {"report": step.report(entry["report"])})


def _responses(step: Step, responses: Iterable[Response]) -> Iterator[Response]:
    for response in responses:
        # A program that uses the library may have had any text remembered.
        try:
            report = msgspec.json.decode(response.text, type=Body)
        except msgspec.DecodeError:
            yield response
            continue
        new = step.report(dict(report))
        yield (
            response if new == report else response._replace(text=msgspec.json.encode(new).decode())
        )
