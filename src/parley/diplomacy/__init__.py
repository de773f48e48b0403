"""The Diplomacy rules, as pure functions of frozen state and dice."""

from parley.lazy import lazy_exports

with lazy_exports(globals()):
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
    from parley.diplomacy.deeds import (
        Connection,
        Shift,
        deed_points,
        deed_shift,
        shifted,
    )
    from parley.diplomacy.difficulty import (
        Target,
        as_one,
        bargain_difficulty,
        befriend_difficulty,
        inclination_from,
    )
    from parley.diplomacy.lies import Believability, Lie, LieResult
    from parley.diplomacy.motions import (
        MotionState,
        Tally,
        Vote,
        Voter,
        call_motion,
        majority,
        tally,
        vote_of,
    )
    from parley.diplomacy.opposed import OpposedResult, negotiate
    from parley.table.scales import Deal, Relationship

__all__ = [
    "Aid",
    "AidResult",
    "BargainResult",
    "BefriendResult",
    "Believability",
    "Check",
    "Connection",
    "Deal",
    "Friendship",
    "Grade",
    "Lie",
    "LieResult",
    "MotionState",
    "OpposedResult",
    "Outcome",
    "Relationship",
    "Shift",
    "Speaker",
    "Tally",
    "Target",
    "Vote",
    "Voter",
    "as_one",
    "bargain",
    "bargain_difficulty",
    "bargain_with_each",
    "befriend",
    "befriend_difficulty",
    "call_motion",
    "deed_points",
    "deed_shift",
    "inclination_from",
    "majority",
    "negotiate",
    "read_stance",
    "shifted",
    "spend_conviction",
    "stance_after",
    "stance_on_taking_counter",
    "tally",
    "vote_of",
]
