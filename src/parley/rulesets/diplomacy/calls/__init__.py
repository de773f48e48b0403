"""Diplomacy's checks as calls."""

from parley.rulesets.diplomacy.calls.bargain import BargainCall
from parley.rulesets.diplomacy.calls.befriending import BefriendingCall
from parley.rulesets.diplomacy.calls.motion import MotionCall
from parley.rulesets.diplomacy.calls.negotiation import NegotiationCall

CALLS = (BargainCall(), BefriendingCall(), NegotiationCall(), MotionCall())
