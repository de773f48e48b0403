"""What both rule sets share: dice, labelled terms, house rules and game time."""

from parley.table.dice import Dice, RandomDice, TypedDice
from parley.table.house import Aiding, HouseRules, Preset, Ties
from parley.table.ladders import Ladder, Rung, read_ladder
from parley.table.terms import Term
from parley.table.time import Moment, Span, Unit

__all__ = [
    "Aiding",
    "Dice",
    "HouseRules",
    "Ladder",
    "Moment",
    "Preset",
    "RandomDice",
    "Rung",
    "Span",
    "Term",
    "Ties",
    "TypedDice",
    "Unit",
    "read_ladder",
]
