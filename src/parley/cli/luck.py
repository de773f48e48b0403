"""Commands for Conviction and fate points."""

from typing import Any

from parley import campaign
from parley.cli.kit import DICE, FORCE, command, family, number, text, who
from parley.cli.playing import play

spend = family("spend", "Spend a point on the latest check.", "spend conviction")


@command(
    "conviction",
    text("--on", "Which die, if the check had several: the NPC, or the negotiating hero.", "NAME"),
    *DICE,
    FORCE,
    within=spend,
    example="spend conviction --roll 7",
)
def conviction(**options: Any) -> None:
    """Reroll the d20: 1 to 10 gains 10, and the better roll stands."""
    play(campaign.SpendConviction(**options))


@command("fate", *DICE, FORCE, within=spend, example="spend fate --roll 4")
def fate(**options: Any) -> None:
    """Roll another d6 and add it."""
    play(campaign.SpendFate(**options))


@command(
    "refill",
    who("hero", required=False),
    number("--conviction", "Make this the full size of the pool."),
    number("--fate", "Make this the full size of the pool."),
    example="refill Mira",
)
def refill(**options: Any) -> None:
    """Refill a hero's points, or the whole party's."""
    play(campaign.Refill(**options))
