"""Commands for Social Combat's odds and advice."""

from typing import Any

from parley.cli.commands import command
from parley.cli.families import advise, odds
from parley.cli.options import CHANCE, HOUSE, house_changes, number, text
from parley.cli.playing import ask
from parley.cli.social_combat.options import A_CLOCK, EFFORT
from parley.rulesets.social_combat.odds import HowBigAClock, OddsOfClock, WhichApproach
from parley.rulesets.social_combat.race_odds import OddsOfRace

_WINDOWS = number("--windows", "How many windows to look ahead.")
_CLOCK = [
    *A_CLOCK,
    *EFFORT,
    number("--bonus", "In place of a hero: attribute plus skill."),
    number("--defense --defence defense", "In place of a running clock's."),
    HOUSE,
]


def _ask_social_combat(question: Any, options: dict[str, Any]) -> None:
    house = house_changes(options)
    ask(question(house=house, **options), bare=not {"hero", "clock"} & options.keys())


@command(
    "clock",
    *_CLOCK,
    number("--successes", "The clock's size."),
    number("--progress", "Successes so far."),
    _WINDOWS,
    text("--window", "Time between tries, to give the mean in game time.", "TIME"),
    within=odds,
    example="odds clock --bonus 2 --defense 11 --successes 4 --windows 12 --disadvantage",
)
def odds_clock(**options: Any) -> None:
    """The odds of one try, and of filling the clock."""
    _ask_social_combat(OddsOfClock, options)


@command(
    "race",
    *A_CLOCK,
    *EFFORT,
    number("--bonus bonuses", "A side's attribute plus skill, in the order they try.", many=True),
    number("--defense --defence defenses", "One for all the sides, or one for each.", many=True),
    number("--successes", "The size of each clock."),
    _WINDOWS,
    HOUSE,
    within=odds,
    example="odds race --bonus 5 --bonus 4 --defense 9 --successes 4 --windows 12",
)
def odds_race(**options: Any) -> None:
    """Each side's chance to win a race or a debate.

    Name one side of a running race and its opponent, or give bare numbers.
    """
    _ask_social_combat(OddsOfRace, options)


@command("approach", *_CLOCK, within=advise, example="advise approach Mira Orrow")
def advise_approach(**options: Any) -> None:
    """Which attribute and skill?"""
    _ask_social_combat(WhichApproach, options)


@command(
    "clock",
    *_CLOCK,
    CHANCE,
    _WINDOWS,
    within=advise,
    example="advise clock Mira --defense 9 --windows 8 --chance 50%",
)
def advise_clock(**options: Any) -> None:
    """How big a clock?"""
    _ask_social_combat(HowBigAClock, options)
