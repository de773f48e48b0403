"""What both rule sets share: dice, labelled terms, house rules and game time."""

from parley.table.dice import Dice, RandomDice, TypedDice
from parley.table.house import HouseRules, Ties
from parley.table.terms import Term
from parley.table.time import Moment, Span, Unit

__all__ = [
    "Dice",
    "HouseRules",
    "Moment",
    "RandomDice",
    "Span",
    "Term",
    "Ties",
    "TypedDice",
    "Unit",
]
