"""What an action reports. Terminal, page, JSON and journal all show this one object."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from parley.odds import exact
from parley.table import Term
from parley.table.dice import Point
from parley.table.terms import spelled, sum_of
from parley.table.words import Word


class Tone(Word):
    """How the news is for the heroes."""

    PLAIN = "plain"
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"


class Line(Struct, frozen=True):
    label: str
    text: str


class Report(Struct, frozen=True, kw_only=True):
    """`entry` is the journal entry's id; `overruled` lists the rules that the GM forced.

    `told` has a sentence for each thing that the players got from it, or lost. It is for the GM.
    """

    summary: str = ""
    lines: tuple[Line, ...] = ()
    tone: Tone = Tone.PLAIN
    entry: int = 0
    overruled: tuple[str, ...] = ()
    told: tuple[str, ...] = ()


class AsPlayed(Struct, frozen=True, omit_defaults=True):
    """All that it takes to play a check again: its action, its dice and the points spent on it.

    `request` has the action's fields, but for those that gave `faces`. One that `is_inferred` was
    worked out from a report of format 1 or 2.
    """

    kind: str
    request: dict[str, Any]
    faces: tuple[int, ...] = ()
    points: tuple[Point, ...] = ()
    is_inferred: bool = False


class CheckReport(Report, frozen=True, kw_only=True, tag_field="check_kind"):
    """The report of a roll. Each kind has its own `tag`. One that is `struck` never happened."""

    # False for what is told, answered and corrected like a check, but that nobody rolls for.
    has_dice: ClassVar[bool] = True
    played: AsPlayed | None = None
    struck: bool = False

    def sighting_ids(self) -> list[int]:
        """The rows that hold the players' side of it."""
        raise NotImplementedError


class Who(Struct, frozen=True):
    """A character, with the name that it had at the time."""

    id: int
    name: str


class Die(Struct, frozen=True):
    """A die as it fell. One that does not `count` was dropped, rerolled, or only confirmed."""

    sides: int
    face: int
    counts: bool = True


def sum_line(label: str, terms: tuple[Term, ...]) -> Line:
    return Line(label, f"{sum_of(terms)} = {spelled(terms)}")


def optional_lines(**texts: str) -> Iterator[Line]:
    """A line for each text that is not empty."""
    return (Line(label, text) for label, text in texts.items() if text)


def plain(value: object) -> Any:
    """Lists, dicts, text and numbers. A fraction becomes `{"exact": "3/5", "value": 0.6}`."""
    return msgspec.to_builtins(getattr(value, "as_data", value), enc_hook=_fraction, str_keys=True)


def _fraction(value: object) -> object:
    if isinstance(value, Fraction):
        return exact(value)
    raise NotImplementedError(type(value))
