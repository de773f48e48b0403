"""Labelled numbers, so that every sum can explain itself."""

import re
from collections.abc import Collection, Iterable
from typing import Self

from msgspec import Struct

from parley.errors import BadInputError, LimitError
from parley.table import limits
from parley.table.words import plain_minus

MOST_MODIFIERS = 100
_NUMBER_FIRST = r"(?s)(?P<value>[+-]?\d{1,9})(?:[\s:=]+(?P<label>.*))?"
_LABEL_FIRST = r"(?s)(?P<label>.*?)[\s:=]+(?P<value>[+-]?\d{1,9})"


class Term(Struct, frozen=True):
    """One named part of a Difficulty, a defense or a total."""

    label: str
    value: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a named modifier: `+4 attractive` or `attractive +4`."""
        text = limits.short(text, "A modifier", limits.NAME)
        plain = plain_minus(text)
        match = re.fullmatch(_NUMBER_FIRST, plain) or re.fullmatch(_LABEL_FIRST, plain)
        if not match:
            raise BadInputError(
                f"The modifier “{text}” has no number.", "Write it like “+4 attractive”"
            )
        label = text[slice(*match.span("label"))] if match["label"] else "modifier"
        return cls(label, limits.within(int(match["value"]), f"The modifier “{label}”"))


def sum_of(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def check_modifiers(modifiers: Collection[Term]) -> None:
    if len(modifiers) > MOST_MODIFIERS:
        raise LimitError(
            f"A check takes at most {MOST_MODIFIERS} modifiers, and this has {len(modifiers):,}.",
            "Add some of them together",
        )
    limits.within(sum_of(modifiers), "The sum of the modifiers")


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def spelled(terms: Iterable[Term]) -> str:
    """As a GM would add them up aloud: `10 base + 4 level − 5 favorable deal`."""
    parts = [f"{'−' if term.value < 0 else '+'} {abs(term.value)} {term.label}" for term in terms]
    return " ".join(parts).removeprefix("+ ")
