"""Diplomacy in a campaign: bargaining, befriending, opposed checks and pleas in combat."""

from parley.engine.rule_sets import CheckKind, RuleSet
from parley.rulesets.diplomacy import follow_ups, motions, verdicts
from parley.rulesets.diplomacy.advice import AskOrBefriend, WhoShouldAsk
from parley.rulesets.diplomacy.bargaining import Bargain
from parley.rulesets.diplomacy.befriending import Befriend, show_held_relationship
from parley.rulesets.diplomacy.conviction import SpendConviction
from parley.rulesets.diplomacy.counter_offers import CounterOffer, drop_offers
from parley.rulesets.diplomacy.negotiating import Negotiate
from parley.rulesets.diplomacy.odds import OddsOfBargain, OddsOfBefriending, OddsOfNegotiation
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport
from parley.rulesets.diplomacy.rows import Offer, Proposal
from parley.rulesets.diplomacy.second_tries import Reopen, SituationChanged
from parley.world.characters import Withdrawn
from parley.world.sightings import Announced

RULES = RuleSet(
    "Diplomacy",
    rows=[Proposal, Offer],
    actions=[Bargain, CounterOffer, SituationChanged, Reopen, Befriend, Negotiate, SpendConviction],
    questions=[OddsOfBargain, OddsOfBefriending, OddsOfNegotiation, AskOrBefriend, WhoShouldAsk],
    checks=[
        CheckKind(BargainReport, verdicts.of_bargain, follow_ups.after_bargain),
        CheckKind(BefriendReport, verdicts.of_befriending, follow_ups.after_befriending),
        CheckKind(OpposedReport, verdicts.of_negotiation, follow_ups.after_negotiation),
    ],
    listeners={Withdrawn: drop_offers, Announced: show_held_relationship},
    parts=[motions.RULES],
)
