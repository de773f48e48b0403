"""Diplomacy in a campaign: bargaining, befriending, opposed checks and pleas in combat."""

from parley.engine.rule_sets import CheckKind, RuleSet
from parley.rulesets.diplomacy import follow_ups, motions, verdicts
from parley.rulesets.diplomacy.advice import AllAdvice, AskOrBefriend, WhoShouldAsk
from parley.rulesets.diplomacy.bargaining import Bargain
from parley.rulesets.diplomacy.befriending import Befriend
from parley.rulesets.diplomacy.closed_talks import Reopen
from parley.rulesets.diplomacy.conviction import SpendConviction
from parley.rulesets.diplomacy.counter_offers import CounterOffer, carry_offers, drop_offers
from parley.rulesets.diplomacy.fights import SetCombat, SetStance
from parley.rulesets.diplomacy.held_relationships import show_held_relationship
from parley.rulesets.diplomacy.negotiating import Negotiate
from parley.rulesets.diplomacy.odds import OddsOfBargain, OddsOfBefriending, OddsOfNegotiation
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport
from parley.rulesets.diplomacy.rows import Breakdown, Fight, Offer, Proposal
from parley.rulesets.diplomacy.seating import SEATING
from parley.rulesets.diplomacy.second_tries import SituationChanged
from parley.world.characters import Withdrawn
from parley.world.sightings import Announced
from parley.world.table_rules.events import HouseChanged

RULES = RuleSet(
    "Diplomacy",
    rows=[Proposal, Offer, Breakdown, Fight],
    actions=[
        Bargain,
        CounterOffer,
        SituationChanged,
        Reopen,
        Befriend,
        Negotiate,
        SpendConviction,
        SetCombat,
        SetStance,
    ],
    questions=[
        OddsOfBargain,
        OddsOfBefriending,
        OddsOfNegotiation,
        AskOrBefriend,
        WhoShouldAsk,
        AllAdvice,
    ],
    checks=[
        CheckKind(BargainReport, verdicts.of_bargain, follow_ups.after_bargain, verdicts.headline),
        CheckKind(BefriendReport, verdicts.of_befriending, follow_ups.after_befriending),
        CheckKind(OpposedReport, verdicts.of_negotiation, follow_ups.after_negotiation),
    ],
    listeners={
        Withdrawn: drop_offers,
        HouseChanged: carry_offers,
        Announced: show_held_relationship,
    },
    parts=[motions.RULES],
    seating=SEATING,
)
