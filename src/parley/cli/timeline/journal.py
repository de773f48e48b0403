"""Commands that write and read the journal."""

from collections.abc import Sequence
from typing import Any

import click

from parley.cli.commands import command
from parley.cli.opening import opened
from parley.cli.options import flag, text, who
from parley.cli.playing import play, show
from parley.cli.printing import COLOURS
from parley.cli.terminal import labelled, say
from parley.engine.entries import Entry
from parley.world.timeline.notes import Note


@command(
    "note",
    click.Argument(["text"]),
    text("--about", "Put it in this character's history.", "NAME", many=True),
    example='note "He flinched at the name" --about Voss',
)
def note(**options: Any) -> None:
    """Write a note in the journal."""
    play(Note(**options))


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
    with opened() as campaign:
        show(campaign.log(**options), lambda entries: print_log(entries, full))


def print_log(entries: Sequence[Entry], full: bool) -> None:
    scene = 0
    for entry in entries:
        if entry.scene != scene:
            say((f"Scene {(scene := entry.scene)}", "bold"))
        marks = " (forced)" * entry.forced + " (undone)" * entry.undone
        say(
            (f"{entry.id:>5}  ", "dim"),
            (entry.summary, COLOURS[entry.tone]),
            (marks, "dim"),
            indent=7,
        )
        if full:
            labelled((f"     {line.label}", line.text) for line in entry.lines)
    if not entries:
        say("The journal is empty.")
