"""Commands for bargaining, befriending and opposed checks."""

from typing import Any

import click

from parley import campaign
from parley.campaign.actions.aftermath import Decision
from parley.campaign.campaign import bargain_once
from parley.cli import kit, screen
from parley.cli.kit import command, flag, number, text, who, word
from parley.cli.playing import (
    asking_for_dice,
    bare_numbers,
    by_side,
    house_changes,
    pairs,
    play,
    show,
)
from parley.diplomacy import Grade, Outcome
from parley.errors import BadInputError
from parley.table import HouseRules

_WHOLE = click.types.IntParamType()
_ROLLING = [
    kit.TAKE,
    *kit.DICE,
    kit.TOTAL,
    number("--bluff-total", "A called-out sum for the hero's Bluff."),
    kit.DURATION,
    kit.FORCE,
]


@command(
    "bargain",
    who("hero", required=False),
    who("npc", required=False, many=True),
    text("--about", "The topic. There is no second try at one.", "TOPIC"),
    text("--offer", "What the hero offers."),
    text("--ask", "What the hero asks for."),
    *kit.PITCH,
    kit.CLAIM,
    kit.COMBAT,
    *kit.DECIDES,
    *_ROLLING,
    word("--award", ["success", "failure", *Outcome], "Decide it with no check"),
    *kit.NUMBERS,
    kit.HOUSE,
    example='bargain Mira Voss --about "the prisoner" --deal favorable --roll 14',
    scales=True,
)
def bargain(**options: Any) -> None:
    """Put a deal to an NPC, to several, or to a saved group."""
    numbers, changes = bare_numbers(options), house_changes(options)
    if numbers:
        house = HouseRules().changed(changes)
        show(
            asking_for_dice(
                lambda action: bargain_once(action, numbers, house), campaign.Bargain(**options)
            ),
            screen.report,
        )
    elif changes:
        raise BadInputError(
            "A campaign plays by its own house rules.", "Change them", "parley house KEY=VALUE"
        )
    else:
        play(campaign.Bargain(**options))


@command(
    "counter",
    click.Argument(["decision"], type=click.Choice(list(map(str, Decision)), case_sensitive=False)),
    who("npc", required=False),
    text("--about", "Pick one by its topic.", "TOPIC"),
    number("--number", "Pick one by the number that `status` shows."),
    text("--terms", "What the NPC wants."),
    kit.FORCE,
    example='counter take --terms "double the toll"',
)
def counter(**options: Any) -> None:
    """Make, withhold, take or decline a counter-offer."""
    play(campaign.CounterOffer(**options))


@command(
    "changed",
    who("npc", many=True),
    text("--about", "Only this topic.", "TOPIC"),
    text("--reason", "What is new."),
    example='changed Voss --reason "new evidence"',
)
def changed(**options: Any) -> None:
    """The situation has changed: allow a second try."""
    play(campaign.SituationChanged(**options))


@command("reopen", who("npc", many=True), example="reopen Voss")
def reopen(**options: Any) -> None:
    """Reopen talks that are over."""
    play(campaign.Reopen(**options))


@command("hostile", who("hero"), who("npc", many=True), example="hostile Mira Voss")
def hostile(**options: Any) -> None:
    """Make an NPC a hero's enemy, unless already worse."""
    play(campaign.TurnHostile(**options))


@command(
    "befriend",
    who("hero"),
    who("npc"),
    *kit.PITCH,
    kit.FALSE_PRETENSES,
    flag("--combat", "In combat, where the rules forbid it."),
    *_ROLLING,
    word("--award", Grade, "Decide it with no check"),
    example="befriend Mira Ilse --roll 12",
    scales=True,
)
def befriend(**options: Any) -> None:
    """Try to befriend an NPC, once a scene."""
    play(campaign.Befriend(**options))


@command(
    "negotiate",
    who("sides", many=True),
    text("--judge", "Who hears the two advocates.", "NAME"),
    text("--about", "The topic.", "TOPIC"),
    kit.SIDE_MODIFIERS,
    text("--total totals", "One side's called-out sum.", "NAME=N", many=True),
    *kit.DICE,
    kit.DURATION,
    example="negotiate Mira Sefa --judge Orrow --roll 11,15",
)
def negotiate(
    modifiers: tuple[str, ...] = (), totals: tuple[str, ...] = (), **options: Any
) -> None:
    """Roll an opposed check among two or more."""
    called = {name: _WHOLE(total) for name, total in pairs(totals, "NAME=N")}
    play(campaign.Negotiate(modifiers=by_side(modifiers), totals=called, **options))
