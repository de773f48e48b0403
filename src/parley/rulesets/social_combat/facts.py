"""The shapes of the facts in answers about Social Combat."""

from fractions import Fraction
from typing import TypedDict


class ClockFacts(TypedDict):
    check: Fraction
    won: Fraction
    mean_windows: Fraction | None
    median_windows: int | None
    curve: list[float]
    defense: int
    windows: int
    size: int
    progress: int


class RaceFacts(TypedDict):
    wins: list[Fraction]
    undecided: Fraction
    sides: list[str]
    checks: list[Fraction]
    windows: int


class RankedApproach(TypedDict):
    attribute: str
    skill: str
    check: Fraction


class ApproachFacts(TypedDict):
    defense: int
    approaches: list[RankedApproach]


class ClockSizeFacts(TypedDict):
    check: Fraction
    wanted: Fraction
    largest: int
    sizes: list[int]
    won: dict[int, Fraction]
