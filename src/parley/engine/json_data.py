"""Reports, answers and views as plain JSON data."""

from fractions import Fraction
from typing import Any

import msgspec

from parley.engine.answers import Answer
from parley.odds import exact


def plain(value: object) -> Any:
    """Lists, dicts, text and numbers. A fraction becomes `{"exact": "3/5", "value": 0.6}`."""
    if isinstance(value, Answer):
        value = {**value.facts, "summary": value.summary, "lines": value.lines}
    return msgspec.to_builtins(value, enc_hook=_fraction, str_keys=True)


def _fraction(value: object) -> object:
    if isinstance(value, Fraction):
        return exact(value)
    raise NotImplementedError(type(value))
