"""Commands for time and the journal."""

import json
import re
import sys
from collections.abc import Iterable
from typing import Any

import click

from parley.cli.commands import Option, command
from parley.cli.opening import opened
from parley.cli.options import flag, number, text, who, word
from parley.cli.playing import play, wants_json
from parley.cli.printing import COLOURS
from parley.cli.terminal import labelled, say
from parley.engine.entries import Entry, night_words
from parley.engine.reports import plain
from parley.errors import BadInputError
from parley.views.entry_kinds import families, turning_points
from parley.views.journal import JournalFilter
from parley.views.journal_pages import marks_of, scene_heading
from parley.world.presence import Enter, Exit
from parley.world.timeline import Advance, NewScene, Note, RevealNote

SCENES = text("--scenes", "One scene or a range, as in 3, 3-7 or 3-.", "RANGE")
LAST_NIGHT = flag("--last last_night", "Only the last night of play.")
_MARGIN = 7


def scene_range(typed: str) -> tuple[int, int | None]:
    if not (match := re.fullmatch(r"(\d{1,9})(?:(-|\.\.)(\d{1,9})?)?", typed)):
        raise BadInputError(f"“{typed}” is not a range of scenes.", "Write it like 3, 3-7 or 3-")
    last = match[3] if match[2] else match[1]
    return int(match[1]), int(last) if last else None


@command(
    "scene",
    click.Argument(["title"], required=False),
    flag("--show --players shown", "Show the players its title, in their recap."),
    text("--with npcs", "An NPC who is in it; give it for each.", "NPC", many=True),
    example='scene "At the toll bridge" --show',
)
def scene(**options: Any) -> None:
    """Start the next scene."""
    play(NewScene(**options))


@command(
    "enter",
    who("npc", many=True),
    flag("--secret", "Do not tell the players."),
    flag("--instead", "Any other face of the same person leaves."),
    example="enter Voss Ilse",
)
def enter(**options: Any) -> None:
    """Bring NPCs into this scene. The first goes on the players' display."""
    play(Enter(**options))


@command("exit", who("npc", many=True), example="exit Voss")
def leave(**options: Any) -> None:
    """Take NPCs out of this scene."""
    play(Exit(**options))


@command(
    "advance",
    click.Argument(["span"], nargs=-1, required=True, metavar="N UNIT"),
    example="advance 3 days",
)
def advance(span: tuple[str, ...]) -> None:
    """Move game time on: rounds, minutes, hours, days, weeks, months or years."""
    play(Advance(" ".join(span)))


@command(
    "note",
    click.Argument(["text"]),
    text("--about", "Put it in this character's history; give it for each.", "NAME", many=True),
    flag("--show --players shown", "Show it to the players, in their recap."),
    example='note "He flinched at the name" --about Voss',
)
def note(**options: Any) -> None:
    """Write a note in the journal."""
    play(Note(**options))


@command(
    "share",
    number("--entry", "The note's number in the journal; by default, the latest note."),
    flag("--hide", "Take it out of their recap again."),
    example="share",
)
def share(entry: int | None = None, hide: bool = False) -> None:
    """Show the players a note that is already written."""
    play(RevealNote(entry, shown=not hide))


@command(
    "log",
    who("about", required=False),
    text("--search", 'Only entries with all these words, or this "exact phrase".'),
    word("--kind", families(), "Only entries of one kind"),
    number("--days", "Only the last N days of game time."),
    SCENES,
    LAST_NIGHT,
    Option("--limit -n", "Only the last N entries.", type=click.IntRange(0), metavar="N"),
    flag("--undone --all undone", "Include entries that were undone."),
    flag("--full", "Show each entry's dice and terms."),
    example="log Voss --search toll --days 30 --full",
)
def log(full: bool = False, limit: int | None = None, scenes: str = "", **options: Any) -> None:
    """Show or search the journal, or one character's part of it."""
    first, last = scene_range(scenes) if scenes else (None, None)
    wanted = JournalFilter(first_scene=first, last_scene=last, **options)
    with opened() as campaign:
        found = campaign.entries(wanted, limit)
        if wants_json():
            _print_json(found)
        elif not _print_log(found, full):
            is_whole = wanted == JournalFilter(undone=wanted.undone) and limit != 0
            say("The journal is empty." if is_whole else "No entry matches.")


def _print_json(entries: Iterable[Entry]) -> None:
    """Nothing is printed before the first entry is read, so that a refusal stands alone."""
    opening = "["
    for entry in entries:
        sys.stdout.write(opening + json.dumps(plain(entry)))
        opening = ", "
    sys.stdout.write("[]\n" if opening == "[" else "]\n")


def _print_log(entries: Iterable[Entry], full: bool) -> bool:
    """Whether there were any."""
    night: str | None = ""
    heading = ""
    for entry in entries:
        if entry.night != night:
            night, heading = entry.night, ""
            say((night_words(night), "bold underline"))
        if scene_heading(entry) != heading:
            say((heading := scene_heading(entry), "bold"))
        _print_entry(entry)
        if lines := entry.lines if full else turning_points(entry.lines):
            labelled((f"     {line.label}", line.text) for line in lines)
    return bool(heading)


def _print_entry(entry: Entry) -> None:
    marks = "".join(f" ({mark})" for mark in marks_of(entry))
    first, *rest = entry.summary.splitlines() or [""]
    colour = COLOURS[entry.tone]
    say((f"{entry.id:>5}  ", "dim"), (first, colour), (marks, "dim"), indent=_MARGIN)
    for line in rest:
        say(" " * _MARGIN, (line, colour), indent=_MARGIN)
