"""Commands that take downtime one window at a time."""

from typing import Any

import click

from parley.cli.commands import command, family
from parley.cli.opening import opened
from parley.cli.options import flag
from parley.cli.playing import play, show
from parley.cli.social_combat.options import A_CLOCK
from parley.cli.social_combat.printing import print_downtime
from parley.rulesets.social_combat.downtime import (
    EndDowntime,
    SkipWindow,
    StartDowntime,
    downtime_card,
)

downtime = family(
    "downtime", "Pass game time, one clock window at a time.", 'downtime start "4 weeks"'
)


@command(
    "start",
    click.Argument(["span"], nargs=-1, required=True),
    within=downtime,
    example='downtime start "4 weeks"',
)
def start(span: tuple[str, ...]) -> None:
    """Begin downtime. Play each window with `clock try --next`."""
    play(StartDowntime(" ".join(span)))


@command("show", within=downtime, example="downtime show")
def show_() -> None:
    """Show the time left, and whose window comes next."""
    with opened() as campaign:
        show(campaign.read(downtime_card), print_downtime)


@command(
    "skip",
    *A_CLOCK,
    flag("--all", "Leave that clock alone for the rest of the downtime."),
    within=downtime,
    example="downtime skip",
)
def skip(**options: Any) -> None:
    """Let the next window go by, or the next of the clock named."""
    play(SkipWindow(**options))


@command(
    "end",
    flag("--now", "Stop here, and pass no more time."),
    within=downtime,
    example="downtime end",
)
def end(**options: Any) -> None:
    """Pass the rest of the downtime."""
    play(EndDowntime(**options))
