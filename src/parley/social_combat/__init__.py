"""The OSR+ Social Combat rules, as pure functions of frozen state and dice."""

from parley.lazy import lazy_exports

with lazy_exports(globals()):
    from parley.social_combat.checks import (
        Approach,
        Tag,
        TryResult,
        spend_fate,
        try_check,
    )
    from parley.social_combat.clocks import Clock, ClockState, roll_size
    from parley.social_combat.d6 import Edge, Throw
    from parley.social_combat.defense import Defense, roll_defense
    from parley.social_combat.races import race_winner, settle_race, whose_turn
    from parley.table.games import Attribute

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
    "race_winner",
    "roll_defense",
    "roll_size",
    "settle_race",
    "spend_fate",
    "try_check",
    "whose_turn",
]
