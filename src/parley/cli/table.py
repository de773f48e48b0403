"""Commands for time, the journal and the campaign's settings."""

import sys
from typing import Any

import click

from parley import campaign
from parley.campaign import Report
from parley.campaign.actions.settings import house_lines, settings_lines
from parley.cli import screen
from parley.cli.kit import command, flag, text, who
from parley.cli.opening import opened
from parley.cli.playing import house_changes, play, show, wants_json
from parley.errors import WouldRevealError
from parley.table.words import one_line

_YES = flag("--yes -y", "Do not ask, even if it shows the players something hidden.")


@command("status", example="status")
def status() -> None:
    """Show running clocks, open windows and counter-offers."""
    with opened() as book:
        show(book.status(), screen.status)


@command("scene", click.Argument(["title"], required=False), example='scene "At the toll bridge"')
def scene(**options: Any) -> None:
    """Start the next scene."""
    play(campaign.NewScene(**options))


@command(
    "advance",
    click.Argument(["span"], nargs=-1, required=True, metavar="N UNIT"),
    example="advance 3 days",
)
def advance(span: tuple[str, ...]) -> None:
    """Move game time on: rounds, minutes, hours, days, weeks, months or years."""
    play(campaign.Advance(" ".join(span)))


@command(
    "note",
    click.Argument(["text"]),
    text("--about", "Put it in this character's history.", "NAME", many=True),
    example='note "He flinched at the name" --about Voss',
)
def note(**options: Any) -> None:
    """Write a note in the journal."""
    play(campaign.Note(**options))


@command(
    "log",
    who("about", required=False),
    click.Option(
        ["--limit", "-n"], type=click.IntRange(0), metavar="N", help="Only the last N entries."
    ),
    flag("--undone --all undone", "Include entries that were undone."),
    flag("--full", "Show each entry's dice and terms."),
    example="log Voss --limit 5 --full",
)
def log(full: bool = False, **options: Any) -> None:
    """Show the journal, or one character's part of it."""
    with opened() as book:
        show(book.log(**options), lambda entries: screen.log(entries, full))


def _step(verb: str, yes: bool) -> None:
    """Only someone at a terminal can be asked; a script that calls this has decided."""
    may_ask = sys.stdin.isatty() and not (yes or wants_json())
    with opened() as book:
        try:
            report = getattr(book, verb)(reveal=not may_ask)
        except WouldRevealError as error:
            click.confirm(one_line(f"{error.message} Go ahead?"), abort=True, err=True)
            report = getattr(book, verb)()
    show(report, screen.report)


@command("undo", _YES, example="undo")
def undo(yes: bool = False) -> None:
    """Take back the latest action."""
    _step("undo", yes)


@command("redo", _YES, example="redo")
def redo(yes: bool = False) -> None:
    """Put back what was just undone."""
    _step("redo", yes)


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
        play(campaign.SetHouseRules(house_changes(options)))
        return
    with opened() as book:
        rules = book.status().house
    show(rules, lambda _: screen.report(Report(summary="House rules", lines=house_lines(rules))))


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
        play(campaign.ChangeSettings(**options))
        return
    with opened() as book:
        now = book.read(lambda store: store.settings)
    keys = {key: getattr(now, key) for key in campaign.ChangeSettings.__struct_fields__}
    show(keys, lambda _: screen.report(Report(summary="Settings", lines=settings_lines(now))))
