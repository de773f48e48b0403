"""The command that brings characters in."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from parley.cli.commands import command
from parley.cli.opening import opened
from parley.cli.options import flag, text, word
from parley.cli.playing import show
from parley.cli.printing import print_report
from parley.cli.terminal import progress
from parley.table import limits
from parley.table.words import counted
from parley.world.importing.action import Import, unsaved
from parley.world.importing.readings import Reading, gathered


@command(
    "import",
    click.Argument(["files"], nargs=-1, type=click.Path(readable=False)),
    flag("--dry-run", "Report what would happen, and change nothing."),
    word("--abilities", ["scores", "modifiers"], "What a spreadsheet's abilities are"),
    word("--level-from", ["level", "hd", "cr"], "What to try first for a level"),
    text(
        "--map columns", "Read a column as a field, as in Savvy=wisdom.", "HEADING=FIELD", many=True
    ),
    text("--encoding", "The text encoding, if it is misjudged.", "CODEC"),
    example="import cast.csv --dry-run",
)
def import_(files: tuple[str, ...] = (), dry_run: bool = False, **choices: Any) -> None:
    """Import characters from files, folders or standard input.

    It reads spreadsheets (CSV, xlsx, ods), Foundry VTT actors, 5e-bits and Open5e JSON, Fantasy
    Statblocks notes, and pasted stat blocks (5e, 3.5, Pathfinder, True20, OSR+).
    """
    if not files and sys.stdin.isatty():
        click.echo("Paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    with opened() as campaign, progress("Reading") as say:
        readings = gathered(_readings(files or ("-",), choices, say))
        say(f"Saving {counted(sum(len(each.found) for each in readings), 'character')}")
        report = campaign.play(Import(readings), dry_run=dry_run)
    show(unsaved(report) if dry_run else report, print_report)


def _readings(
    files: tuple[str, ...], choices: dict[str, Any], say: Callable[[str], None]
) -> Iterator[Reading]:
    # Imported here, so that `parley --help` does not wait for every reader.
    from parley.importers import Choices, read_bytes, read_paths

    paths = (file for file in files if file != "-")
    for n, reading in enumerate(read_paths(paths, Choices(**choices)), 1):
        say(f"Read {counted(n, 'file')}")
        yield reading
    if "-" in files:
        data = sys.stdin.buffer.read(limits.IMPORT_BYTES + 1)
        yield read_bytes(data, "standard input", Choices(**choices))
