"""The Diplomacy rules, as pure functions of frozen state and dice."""

from parley.diplomacy.bargaining import (
    BargainResult,
    Outcome,
    bargain,
    bargain_with_each,
    read_stance,
    stance_after,
    stance_on_taking_counter,
)
from parley.diplomacy.befriending import BefriendResult, Friendship, Grade, befriend
from parley.diplomacy.checks import Aid, AidResult, Check, Speaker, spend_conviction
from parley.diplomacy.difficulty import Target, as_one, bargain_difficulty, befriend_difficulty
from parley.diplomacy.lies import Believability, Lie, LieResult
from parley.diplomacy.opposed import OpposedResult, negotiate
from parley.table.scales import Deal, Relationship

__all__ = [
    "Aid",
    "AidResult",
    "BargainResult",
    "BefriendResult",
    "Believability",
    "Check",
    "Deal",
    "Friendship",
    "Grade",
    "Lie",
    "LieResult",
    "OpposedResult",
    "Outcome",
    "Relationship",
    "Speaker",
    "Target",
    "as_one",
    "bargain",
    "bargain_difficulty",
    "bargain_with_each",
    "befriend",
    "befriend_difficulty",
    "negotiate",
    "read_stance",
    "spend_conviction",
    "stance_after",
    "stance_on_taking_counter",
]
