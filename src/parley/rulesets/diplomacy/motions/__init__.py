"""Motions: one topic before a group whose members each vote."""

from parley.engine.playing import Played
from parley.engine.rule_sets import RuleSet
from parley.rulesets.diplomacy.events import Answered, Unheard
from parley.rulesets.diplomacy.motions import following
from parley.rulesets.diplomacy.motions.actions import CloseMotion, EditMotion, OpenMotion, SetVote
from parley.rulesets.diplomacy.motions.calling import CallMotion
from parley.rulesets.diplomacy.motions.cards import ShowMotion
from parley.rulesets.diplomacy.motions.odds import OddsOfMotion
from parley.rulesets.diplomacy.motions.rows import Ballot, Motion
from parley.rulesets.diplomacy.motions.secrets import AnnounceMotion, HideMotion
from parley.world.groups import Disbanding
from parley.world.table_rules.events import HouseChanged

RULES = RuleSet(
    "motions",
    rows=[Motion, Ballot],
    actions=[OpenMotion, SetVote, EditMotion, CallMotion, AnnounceMotion, HideMotion, CloseMotion],
    questions=[ShowMotion, OddsOfMotion],
    listeners={
        Answered: following.take_answer,
        Unheard: following.forget_answers,
        Disbanding: following.drop_motions,
        HouseChanged: following.carry_ratings,
        Played: following.recount,
    },
)
