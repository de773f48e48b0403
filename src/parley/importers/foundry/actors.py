"""What the actors of every Foundry system have in common."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from parley.importers import numbers
from parley.importers.drafts import at, text_of

Data = dict[str, Any]
ABILITY_OF = {"diplomacy": "cha", "bluff": "cha", "sense_motive": "wis"}


class Actor(NamedTuple):
    document: Data
    system: Data
    items: list[Data]

    def having(self, *kinds: str) -> list[tuple[Data, Data]]:
        """Each item of these kinds, or of any, with its data."""
        return [
            (item, data if isinstance(data := at(item, "system", "data"), dict) else {})
            for item in self.items
            if not kinds or item.get("type") in kinds
        ]


def number(data: object, *paths: str) -> int | None:
    return numbers.whole(at(data, *paths), f"The value of {paths[0]}")


def flat(formula: object) -> int | None:
    """The sum of a formula like `+1 + 2`; None if it has dice or references in it."""
    text = text_of(formula).replace(" ", "").removeprefix("null").replace("++", "+")
    if not re.fullmatch(r"(?:[+-]?\d{1,3}(?:[+-]\d{1,3}){0,20})?", text):
        return None
    return sum(map(int, re.findall(r"[+-]?\d+", text)))


def is_on(value: object) -> bool:
    """YAML gives its booleans as text."""
    return value in (True, "true")


def words_in(value: object) -> list[str]:
    return [text_of(each) for each in value] if isinstance(value, list) else []


def not_applied(effects: Iterable[object]) -> list[str]:
    names = dict.fromkeys(text_of(name)[:60] or "an unnamed effect" for name in effects)
    return [f"not applied: {', '.join(names)}"] if names else []
