"""Commands to undo and redo."""

import sys

import click

from parley.cli.commands import command
from parley.cli.opening import opened
from parley.cli.options import flag
from parley.cli.playing import show, wants_json
from parley.cli.printing import print_report
from parley.errors import WouldRevealError
from parley.table.words import one_line

_YES = flag("--yes -y", "Do not ask, even if it shows the players something hidden.")


def _step(verb: str, yes: bool) -> None:
    """Only someone at a terminal can be asked; a script that calls this has decided."""
    may_ask = sys.stdin.isatty() and not (yes or wants_json())
    with opened() as campaign:
        try:
            report = getattr(campaign, verb)(reveal=not may_ask)
        except WouldRevealError as error:
            click.confirm(one_line(f"{error.message} Go ahead?"), abort=True, err=True)
            report = getattr(campaign, verb)()
    show(report, print_report)


@command("undo", _YES, example="undo")
def undo(yes: bool = False) -> None:
    """Take back the latest action."""
    _step("undo", yes)


@command("redo", _YES, example="redo")
def redo(yes: bool = False) -> None:
    """Put back what was just undone."""
    _step("redo", yes)
