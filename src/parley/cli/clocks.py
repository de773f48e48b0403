"""Commands for Social Combat."""

from typing import Any

from parley import campaign
from parley.cli import kit
from parley.cli.kit import command, family, flag, number, text, who, word
from parley.cli.playing import play
from parley.social_combat import Attribute

clock = family(
    "clock", "Start, try, set or abandon a clock.", "clock try Mira Orrow --attribute deft"
)
_WHICH = [who("hero", required=False), who("npc", required=False), *kit.WHICH_CLOCK]
_WINDOW = text("--window", "Time between tries: scene, week, '3 days'.", "TIME")


@command(
    "start",
    who("hero"),
    who("npc"),
    text("--goal", "What winning means."),
    word("--attribute", Attribute, "What the NPC defends with (its highest by default)"),
    text("--successes", "The clock's size: a number, or dice like 1d6 (4 by default).", "N|DICE"),
    _WINDOW,
    number("--defense --defence defense", "Type the defense instead of rolling it."),
    flag(
        "--influence/--no-influence",
        "Whether the defense gets +2 for Influence; it does by default.",
    ),
    kit.MODIFIERS,
    number("--progress", "Successes already won, as on a paper clock."),
    number("--limit", "The most tries allowed."),
    *kit.DICE,
    within=clock,
    example='clock start Tobin Voss --goal "join us" --successes 1d6 --window week',
)
def start(**options: Any) -> None:
    """Open an encounter for a hero, or for `party`. The window is a scene by default."""
    play(campaign.StartClock(**options))


@command(
    "try",
    *_WHICH,
    *kit.EFFORT,
    text("--describe --description description", "What the player says or does."),
    flag("--next", "First move game time to the next window."),
    *kit.DICE,
    kit.TOTAL,
    word("--award", ["success", "failure"], "Decide it with no check"),
    kit.DURATION,
    kit.FORCE,
    within=clock,
    example="clock try Mira Orrow --attribute deft --skill Lore --roll 4",
)
def try_(**options: Any) -> None:
    """Make this window's try."""
    play(campaign.TryClock(**options))


@command(
    "set",
    *_WHICH,
    number("--progress", "Successes so far."),
    number("--size --successes size", "Successes that it takes."),
    _WINDOW,
    number("--limit", "The most tries allowed; 0 for no limit."),
    text("--new-goal", "Reword the goal."),
    number("--defense --defence defense", "A new defense, which takes --force."),
    kit.FORCE,
    within=clock,
    example="clock set party Orrow --progress 2",
)
def set_(**options: Any) -> None:
    """Set a clock's counts outright."""
    play(campaign.SetClock(**options))


@command("abandon", *_WHICH, within=clock, example="clock abandon party Orrow")
def abandon(**options: Any) -> None:
    """End an encounter unwon."""
    play(campaign.AbandonClock(**options))
