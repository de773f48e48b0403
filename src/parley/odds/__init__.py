"""Exact chances and advice, as fractions, from the same rule functions that play uses."""

from parley.odds.bargains import BargainOdds, GroupOdds, bargain_odds, cheapest_deal, group_odds
from parley.odds.befriending import Courtship, LongRun, NextChange, Prospects
from parley.odds.clocks import ClockOdds, check_chance, clock_odds, fate_chance, largest_clock
from parley.odds.opposed import OpposedOdds, opposed_odds
from parley.odds.policy import Move, Policy, ask_or_befriend
from parley.odds.weights import conviction_chance
from parley.odds.wording import chance_words, exact

__all__ = [
    "BargainOdds",
    "ClockOdds",
    "Courtship",
    "GroupOdds",
    "LongRun",
    "Move",
    "NextChange",
    "OpposedOdds",
    "Policy",
    "Prospects",
    "ask_or_befriend",
    "bargain_odds",
    "chance_words",
    "cheapest_deal",
    "check_chance",
    "clock_odds",
    "conviction_chance",
    "exact",
    "fate_chance",
    "group_odds",
    "largest_clock",
    "opposed_odds",
]
