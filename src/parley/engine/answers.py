"""What a question is, and the shapes in which its answer is shown."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, ClassVar, Protocol

from msgspec import Struct

from parley.engine.reports import Line
from parley.errors import BadInputError
from parley.storage.store import Store
from parley.table import HouseRules, Term


class BarChart(Struct, frozen=True):
    """Chances that add up to 1, the best news first. `tones` can name a colour for each."""

    title: str
    chances: dict[str, Fraction]
    tones: tuple[str, ...] = ()


class Grid(Struct, frozen=True):
    title: str
    header: list[str]
    rows: list[list[str]]


class Curves(Struct, frozen=True):
    """Each series has a chance for 0, 1, 2… of `unit`. `tones` can name a colour for each."""

    title: str
    unit: str
    series: dict[str, list[float]]
    tones: tuple[str, ...] = ()


class Answer(Struct, frozen=True):
    """`facts` are the exact numbers, by their JSON keys; the rest shows them to a GM.

    `difficulty` has the terms of a check that has just one. An answer to several questions at
    once has `parts`, each under its question.
    """

    summary: str
    facts: Mapping[str, Any]
    lines: tuple[Line, ...] = ()
    figures: tuple[BarChart | Grid | Curves, ...] = ()
    difficulty: tuple[Term, ...] = ()
    parts: dict[str, "Answer"] = {}

    @property
    def as_data(self) -> dict[str, Any]:
        """What `plain` gives of it."""
        return {**self.facts, "summary": self.summary, "lines": self.lines}


class Question(Protocol):
    """A request that only reads. `house` changes house rules for this answer alone.

    `facts` is the TypedDict that gives the shape of its answer's facts.
    """

    kind: ClassVar[str]
    facts: ClassVar[Any]

    @property
    def house(self) -> dict[str, str | int | bool]: ...

    def answer(self, store: Store, house: HouseRules) -> Answer: ...


def wanted_chance(text: str | float) -> Fraction:
    """Read `75`, `75%`, `0.75` or `3/4`. A plain 1 is one percent."""
    typed = str(text).strip()
    try:
        number = (
            Fraction(typed.removesuffix("%"))
            if len(typed) < 20 and "e" not in typed.lower()
            else Fraction()
        )
    except (ValueError, ZeroDivisionError):
        number = Fraction()
    is_percent = typed.endswith("%") or (number >= 1 and "/" not in typed)
    chance = number / 100 if is_percent else number
    if not 0 < chance <= 1:
        raise BadInputError(f"“{typed}” is not a chance above 0 and up to 100%.", "Try 75%")
    return chance
