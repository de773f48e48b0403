"""How a check stands, and what the GM is offered after it."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from parley.engine.reports import Die, Tone
from parley.engine.turn import Action


class Verdict(Struct, frozen=True, kw_only=True):
    """One roll of a check, as it now stands: a group has one for each who decides alone.

    `needed` is what the total had to reach, and `needed_is` its name, such as Difficulty.
    """

    name: str
    outcome: str
    tone: Tone
    dice: tuple[Die, ...] = ()
    total: int | None = None
    needed: int | None = None
    needed_is: str = ""
    note: str = ""


class Blank(Struct, frozen=True):
    """A field of a step's action that the GM may fill in first.

    Fields on a page that have the same `shared` key hold the same text.
    """

    name: str
    label: str
    value: str = ""
    hint: str = ""
    shared: str = ""


class Step(Struct, frozen=True):
    """An action that fits now. Steps come in order, the likeliest first.

    `chance` is that of a point turning a failure. `verdict` is the place of the one that the
    step is about, if it is not about them all. A `rare` step is offered only in a menu.
    """

    label: str
    action: Action[Any]
    chance: Fraction | None = None
    verdict: int | None = None
    blanks: tuple[Blank, ...] = ()
    rare: bool = False
