"""Commands for odds and advice."""

from typing import Any

from parley import campaign
from parley.cli import kit
from parley.cli.kit import command, family, number, text, who
from parley.cli.playing import ask, bare_numbers, by_side, house_changes

odds = family("odds", "Exact odds, from the campaign or bare numbers.", "odds bargain Mira Voss")
advise = family("advise", "Whom to send, what to offer, and when.", "advise deal Voss")

_HERO = who("hero", required=False)
_PITCH = [who("npc", required=False, many=True), *kit.PITCH, *kit.NUMBERS, kit.HOUSE]
_BARGAIN = [*_PITCH, kit.TAKE, kit.CLAIM, kit.COMBAT, *kit.DECIDES]
_SCENES = number("--scenes", "How many scenes of befriending (10 by default).")
_CHANCE = text("--chance", "The chance wanted, as in 75%.", "CHANCE")
_WINDOWS = number("--windows", "How many windows to look ahead.")
_CLOCK = [
    _HERO,
    who("npc", required=False),
    *kit.WHICH_CLOCK,
    *kit.EFFORT,
    number("--bonus", "In place of a hero: attribute plus skill."),
    number("--defense --defence defense", "In place of a running clock's."),
    kit.HOUSE,
]


def _ask_diplomacy(question: Any, options: dict[str, Any]) -> None:
    numbers, house = bare_numbers(options), house_changes(options)
    ask(question(numbers=numbers, house=house, **options), bare=numbers is not None)


def _ask_social_combat(question: Any, options: dict[str, Any]) -> None:
    house = house_changes(options)
    ask(question(house=house, **options), bare=not {"hero", "clock"} & options.keys())


@command(
    "bargain",
    _HERO,
    *_BARGAIN,
    within=odds,
    scales=True,
    example="odds bargain --level 4 --wisdom 1 --bonus 8",
)
def odds_bargain(**options: Any) -> None:
    """The chance of each outcome of a bargain."""
    _ask_diplomacy(campaign.OddsOfBargain, options)


@command(
    "befriend",
    _HERO,
    *_PITCH,
    kit.TAKE,
    kit.FALSE_PRETENSES,
    _SCENES,
    within=odds,
    scales=True,
    example="odds befriend Mira Voss --scenes 10",
)
def odds_befriend(**options: Any) -> None:
    """Where a relationship goes, with a try in every scene."""
    _ask_diplomacy(campaign.OddsOfBefriending, options)


@command(
    "negotiate",
    who("sides", required=False, many=True),
    kit.SIDE_MODIFIERS,
    number("--bonus bonuses", "In place of names: once for each side.", many=True),
    within=odds,
    example="odds negotiate --bonus 8 --bonus 5 --bonus 5",
)
def odds_negotiate(modifiers: tuple[str, ...] = (), **options: Any) -> None:
    """Each side's chance in an opposed check."""
    ask(
        campaign.OddsOfNegotiation(modifiers=by_side(modifiers), **options),
        bare="sides" not in options,
    )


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
    _ask_social_combat(campaign.OddsOfClock, options)


@command(
    "bargain",
    _HERO,
    *_PITCH,
    kit.CLAIM,
    _SCENES,
    number("--take", "Let the hero take 5, or with 10 either, wherever it helps."),
    within=advise,
    scales=True,
    example="advise bargain Mira Voss --deal horrible --scenes 6",
)
def advise_bargain(**options: Any) -> None:
    """Ask now, or befriend first?"""
    _ask_diplomacy(campaign.AskOrBefriend, options)


@command(
    "deal",
    *(each for each in _BARGAIN if each.name != "deal"),
    _CHANCE,
    within=advise,
    scales=True,
    example="advise deal Voss --chance 75%",
)
def advise_deal(**options: Any) -> None:
    """Who should ask, and what must we offer?"""
    _ask_diplomacy(campaign.WhoShouldAsk, options)


@command("approach", *_CLOCK, within=advise, example="advise approach Mira Orrow")
def advise_approach(**options: Any) -> None:
    """Which attribute and skill?"""
    _ask_social_combat(campaign.WhichApproach, options)


@command(
    "clock",
    *_CLOCK,
    _CHANCE,
    _WINDOWS,
    within=advise,
    example="advise clock Mira --defense 9 --windows 8 --chance 50%",
)
def advise_clock(**options: Any) -> None:
    """How big a clock?"""
    _ask_social_combat(campaign.HowBigAClock, options)
