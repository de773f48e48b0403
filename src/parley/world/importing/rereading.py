"""Telling the GM when a file is not read as it was the last time."""

from collections.abc import Iterator, Sequence

from parley.table.words import listed
from parley.world.importing.report import Findings
from parley.world.importing.rows import Row
from parley.world.sources import Choices

_WORDING = {
    "abilities": "abilities as {}",
    "level_from": "the level from {}",
    "columns": "the columns {}",
    "encoding": "the encoding {}",
    "system": "the system {}",
}


def worded(choices: Choices, field: str) -> str:
    value = getattr(choices, field)
    return _WORDING[field].format(listed(value) if field == "columns" else value)


def not_kept(then: Choices, now: Choices) -> Iterator[str]:
    """The fields that were chosen then, and are otherwise now."""
    return (f for f in _WORDING if getattr(then, f) and getattr(then, f) != getattr(now, f))


def warn_if_read_otherwise(rows: Sequence[Row], findings: Findings) -> None:
    """`rows` are those of one file."""
    reading = rows[0].reading
    for then in dict.fromkeys(row.last.choices for row in rows if row.last):
        fields = not_kept(then, reading.choices)
        # Abilities that now say what they are leave nothing to decide.
        if lost := [
            worded(then, f) for f in fields if f != "abilities" or reading.choices.abilities
        ]:
            findings.warn(
                f"{reading.file} was last read with {listed(lost)}, and this time it is not."
                " A character may change although its cells have not."
            )
