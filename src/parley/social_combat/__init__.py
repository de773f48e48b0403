"""The OSR+ Social Combat rules, as pure functions of frozen state and dice."""

from parley.social_combat.checks import Approach, Attribute, Tag, TryResult, spend_fate, try_check
from parley.social_combat.clocks import Clock, ClockState, roll_size
from parley.social_combat.d6 import Edge, Throw
from parley.social_combat.defense import Defense, roll_defense

__all__ = [
    "Approach",
    "Attribute",
    "Clock",
    "ClockState",
    "Defense",
    "Edge",
    "Tag",
    "Throw",
    "TryResult",
    "roll_defense",
    "roll_size",
    "spend_fate",
    "try_check",
]
