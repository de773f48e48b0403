"""Commands that show or change house rules and settings."""

from typing import Any

import click

from parley.cli.commands import command
from parley.cli.opening import opened
from parley.cli.options import flag, house_changes, text
from parley.cli.playing import play, show
from parley.cli.printing import print_report
from parley.engine.reports import Report
from parley.world.table_rules.changing import (
    ChangeSettings,
    SetHouseRules,
    house_lines,
    settings_lines,
)


@command(
    "house",
    click.Argument(["house"], nargs=-1, metavar="[KEY=VALUE]..."),
    example="house ties=fail plain_d6=on",
)
def house(**options: Any) -> None:
    """Show or change the house rules.

    \b
    ties           succeed or fail: what a total equal to the target does
    bargain_base   10 by the book
    befriend_base  15 by the book
    plain_d6       on turns off explosions and critical failures
    """
    if options:
        play(SetHouseRules(house_changes(options)))
        return
    with opened() as campaign:
        rules = campaign.status().house
    show(rules, lambda _: print_report(Report(summary="House rules", lines=house_lines(rules))))


@command(
    "settings",
    text("--title", "The campaign's title, which players see."),
    flag("--open-table/--no-open-table", "Show players Difficulties, defenses and odds."),
    flag("--auto-announce/--no-auto-announce", "Tell players each outcome at once."),
    example="settings --auto-announce",
)
def settings(**options: Any) -> None:
    """Show or change the title and what players are told."""
    if options:
        play(ChangeSettings(**options))
        return
    with opened() as campaign:
        now = campaign.read(lambda store: store.settings)
    keys = {key: getattr(now, key) for key in ChangeSettings.__struct_fields__}
    show(keys, lambda _: print_report(Report(summary="Settings", lines=settings_lines(now))))
