"""The shapes of the facts in answers about Diplomacy."""

from fractions import Fraction
from typing import NotRequired, TypedDict

from parley.odds import Move
from parley.odds.bargains import BargainOdds
from parley.odds.befriending import LongRun, NextChange
from parley.odds.outline import Outline
from parley.table.terms import Term


class BargainFacts(TypedDict):
    """The last four are for a group whose members each decide alone."""

    difficulty: int
    difficulty_terms: tuple[Term, ...]
    outcomes: dict[str, Fraction]
    stances: dict[str, Fraction] | None
    lie_holds: Fraction | None
    difficulty_if_caught: int | None
    warning: str
    all: NotRequired[Fraction]
    any: NotRequired[Fraction]
    how_many: NotRequired[tuple[Fraction, ...]]
    each: NotRequired[dict[str, BargainOdds]]


class BefriendingFacts(TypedDict):
    difficulty: int
    difficulty_terms: tuple[Term, ...]
    relationship_after: dict[str, Fraction]
    curve: dict[str, list[float]]
    next_try: dict[str, Fraction]
    next_change: NextChange
    long_run: LongRun
    warning: str
    advice: str
    momentum: int


class NegotiationFacts(TypedDict):
    wins: dict[str, Fraction]
    tie: Fraction


class PolicyFacts(TypedDict):
    now: Fraction
    best: Fraction
    risk: Fraction
    first_move: Move
    first_take: int | None
    curve: list[float]
    plan: Outline
    taking_5: NotRequired[Fraction]


class HeroChances(TypedDict):
    hero: str
    chances: dict[str, Fraction]
    cheapest: str | None


class DealFacts(TypedDict):
    wanted: Fraction
    heroes: list[HeroChances]
    hero: str
    deal: str | None


class AdviceFacts(TypedDict):
    """The last two are for one NPC, out of combat."""

    deal: DealFacts
    bargain: NotRequired[PolicyFacts]
    befriend: NotRequired[BefriendingFacts]
