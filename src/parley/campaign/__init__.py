"""A campaign: characters, relationships, clocks and the journal, in one SQLite file.

Changes are actions, given to `Campaign.play`. Odds and advice are questions, for `Campaign.ask`.
"""

from parley.campaign.actions.aftermath import CounterOffer, Reopen, SituationChanged
from parley.campaign.actions.bargaining import Bargain
from parley.campaign.actions.befriending import Befriend
from parley.campaign.actions.cast import Add, Edit, Refill, Remove
from parley.campaign.actions.clocks import AbandonClock, SetClock, StartClock
from parley.campaign.actions.groups import RemoveGroup, SaveGroup
from parley.campaign.actions.importing import Import
from parley.campaign.actions.negotiating import Negotiate
from parley.campaign.actions.relating import Relate, TurnHostile
from parley.campaign.actions.revealing import Announce, RevealClock, RevealNpc, RevealRelationship
from parley.campaign.actions.settings import ChangeSettings, SetHouseRules
from parley.campaign.actions.spending import SpendConviction, SpendFate
from parley.campaign.actions.timekeeping import Advance, NewScene, Note
from parley.campaign.actions.trying import TryClock
from parley.campaign.campaign import Campaign
from parley.campaign.plain import plain
from parley.campaign.questions.answers import Answer
from parley.campaign.questions.asking import AskOrBefriend, WhoShouldAsk
from parley.campaign.questions.diplomacy import OddsOfBargain, OddsOfBefriending, OddsOfNegotiation
from parley.campaign.questions.social_combat import HowBigAClock, OddsOfClock, WhichApproach
from parley.campaign.reports import Report
from parley.campaign.sides import Numbers

__all__ = [
    "AbandonClock",
    "Add",
    "Advance",
    "Announce",
    "Answer",
    "AskOrBefriend",
    "Bargain",
    "Befriend",
    "Campaign",
    "ChangeSettings",
    "CounterOffer",
    "Edit",
    "HowBigAClock",
    "Import",
    "Negotiate",
    "NewScene",
    "Note",
    "Numbers",
    "OddsOfBargain",
    "OddsOfBefriending",
    "OddsOfClock",
    "OddsOfNegotiation",
    "Refill",
    "Relate",
    "Remove",
    "RemoveGroup",
    "Reopen",
    "Report",
    "RevealClock",
    "RevealNpc",
    "RevealRelationship",
    "SaveGroup",
    "SetClock",
    "SetHouseRules",
    "SituationChanged",
    "SpendConviction",
    "SpendFate",
    "StartClock",
    "TryClock",
    "TurnHostile",
    "WhichApproach",
    "WhoShouldAsk",
    "plain",
]
