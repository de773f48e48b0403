"""Commands that bring characters in and take the campaign out."""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from parley.campaign import Campaign, Import, export
from parley.campaign.actions.importing import Reading, gathered, unsaved
from parley.campaign.faults import explained
from parley.campaign.file import new_file
from parley.cli import screen
from parley.cli.kit import command, family, flag, path_argument, text, word
from parley.cli.opening import opened, with_suffix
from parley.cli.playing import done, show, wants_json
from parley.cli.terminal import progress
from parley.errors import BadInputError, FileError
from parley.table import limits
from parley.table.words import counted, one_line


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
    with opened() as book, progress("Reading") as say:
        readings = gathered(_readings(files or ("-",), choices, say))
        say(f"Saving {counted(sum(len(each.found) for each in readings), 'character')}")
        report = book.play(Import(readings), dry_run=dry_run)
    show(unsaved(report) if dry_run else report, screen.report)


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


exports = family(
    "export", "Export the campaign, cast, grid, recap or notes.", "export cast cast.csv"
)
_FILE = path_argument("file", required=False)


def _export(make: Callable[[Campaign], str], file: Path | None) -> None:
    """To a new file, or else to standard output."""
    with opened() as book:
        made = make(book)
    if file:
        with new_file(file) as draft:
            draft.write_bytes(made.encode())
        done(f"Wrote {file}.", file=str(file))
    elif wants_json():
        done("Exported.", text=made)
    elif sys.stdout.isatty():
        click.echo("\n".join(map(one_line, made.removeprefix("\ufeff").splitlines())))
    else:
        click.echo(made.encode(), nl=False)


@command("json", _FILE, within=exports, example="export json river.json")
def export_json(file: Path | None = None) -> None:
    """The whole campaign, history included, for `restore`."""
    if wants_json() and not file:
        with opened() as book:
            click.echo(export.archive(book).encode(), nl=False)
    else:
        _export(export.archive, file)


@command("cast", _FILE, within=exports, example="export cast everyone.csv")
def export_cast(file: Path | None = None) -> None:
    """Every character, as CSV that imports again."""
    _export(export.cast_csv, file)


@command("grid", _FILE, within=exports, example="export grid grid.csv")
def export_grid(file: Path | None = None) -> None:
    """NPCs against heroes, as CSV that imports again."""
    _export(export.grid_csv, file)


@command(
    "recap",
    _FILE,
    text("--scenes", "One scene or a range, as in 3, 3-7 or 3-.", "RANGE"),
    flag("--players", "Only what the players have seen."),
    within=exports,
    example="export recap --scenes 1-2 --players",
)
def export_recap(file: Path | None = None, scenes: str = "1-", players: bool = False) -> None:
    """What happened, as Markdown."""
    if not (match := re.fullmatch(r"(\d{1,9})(?:(-|\.\.)(\d{1,9})?)?", scenes)):
        raise BadInputError(f"“{scenes}” is not a range of scenes.", "Write it like 3, 3-7 or 3-")
    first, last = int(match[1]), match[3] if match[2] else match[1]
    _export(
        lambda book: export.recap(book, first, int(last) if last else None, players=players), file
    )


@command(
    "obsidian",
    path_argument("folder"),
    flag("--all everyone", "The whole bestiary, not only those in play."),
    within=exports,
    example="export obsidian notes",
)
def export_obsidian(folder: Path, everyone: bool = False) -> None:
    """A new folder with a linked note for each character."""
    with opened() as book, explained(str(folder)):
        if folder.exists() and any(folder.iterdir()):
            raise FileError(
                f"{folder} is not empty.", "Name a new folder, so that no note is overwritten"
            )
        notes = export.obsidian_notes(book, everyone=everyone)
        folder.mkdir(parents=True, exist_ok=True)
        for name, note in notes.items():
            (folder / name).write_bytes(note.encode())
    done(f"Wrote {counted(len(notes), 'note')} in {folder}.", folder=str(folder), files=list(notes))


@command(
    "restore",
    path_argument("source"),
    path_argument("file"),
    example="restore river.json restored.parley",
)
def restore(source: Path, file: Path) -> None:
    """Make a new campaign FILE from a JSON export."""
    from parley.importers.recognise import decode

    with explained(str(source)):
        saved, _ = decode(source.read_bytes(), str(source))
    export.restore(saved, with_suffix(file)).close()
    done(f"Restored {with_suffix(file)}.", file=str(with_suffix(file)))
