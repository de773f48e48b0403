"""Motions: one topic before a group whose members each vote."""

from collections.abc import Iterable

from parley.engine.reports import Line
from parley.engine.rule_sets import Family, Filing, RuleSet
from parley.engine.turn import Turn
from parley.lazy import lazy_imports
from parley.table.words import topic_key

with lazy_imports(globals()):
    from parley.engine.playing import Played
    from parley.rulesets.diplomacy.bargain.talks import Answered, Unheard
    from parley.rulesets.diplomacy.motions.actions import (
        CloseMotion,
        EditMotion,
        OpenMotion,
        SetVote,
    )
    from parley.rulesets.diplomacy.motions.calling import CallMotion, OddsOfMotion
    from parley.rulesets.diplomacy.motions.cards import ShowMotion
    from parley.rulesets.diplomacy.motions.listeners import (
        carry_ratings,
        drop_motions,
        forget_answers,
        give_up_stage,
        recount,
        take_amended,
        take_answer,
    )
    from parley.rulesets.diplomacy.motions.secrets import (
        AnnounceMotion,
        HideMotion,
        Motions,
        TellVote,
    )
    from parley.rulesets.diplomacy.motions.votes import Ballot, Motion
    from parley.world.checks import Amended
    from parley.world.groups import Disbanding
    from parley.world.house_rules import HouseChanged
    from parley.world.presence import Entered

TURNING_POINTS: tuple[str, str] = "Vote decided", "Vote reopened"
BEAR_ON_A_VOTE: tuple[str, ...] = "motions", "ballots", "groups", "characters"


# Most actions have nothing to do with a vote, and for those these two load nothing.
def _take_if_a_vote(turn: Turn, event: "Answered") -> None:
    if turn.store.has_row("motions", "key", topic_key(event.topic)):
        take_answer(turn, event)


def _recount_if_moved(turn: Turn, event: "Played") -> Iterable[Line]:
    return recount(turn) if turn.store.has_changed(*BEAR_ON_A_VOTE) else ()


RULES = RuleSet(
    "motions",
    rows={"motions": Motion, "ballots": Ballot},
    actions=[
        OpenMotion,
        SetVote,
        EditMotion,
        CallMotion,
        TellVote,
        AnnounceMotion,
        HideMotion,
        CloseMotion,
    ],
    questions=[ShowMotion, OddsOfMotion],
    tellables={"motions": Motions},
    listeners={
        Amended: take_amended,
        Answered: _take_if_a_vote,
        Unheard: forget_answers,
        Disbanding: drop_motions,
        HouseChanged: carry_ratings,
        Entered: give_up_stage,
        Played: _recount_if_moved,
    },
    filing=Filing(
        [
            Family("motions", ("motion",), tables=("motions", "ballots"), rerolls=True),
            Family("bookkeeping", ("motion/tell", "motion/announce", "motion/hide", "motion/edit")),
        ],
        # Entries from format 2 have the last two.
        turning_points=(*TURNING_POINTS, "Motion decided", "Motion reopened"),
    ),
)
