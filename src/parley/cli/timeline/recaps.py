"""Commands that export the story as Markdown."""

import re
from pathlib import Path

from parley.campaign import export
from parley.cli.commands import command
from parley.cli.exporting import EXPORT_FILE, write_export
from parley.cli.families import exports
from parley.cli.opening import opened
from parley.cli.options import flag, path_argument, text
from parley.cli.playing import done
from parley.errors import BadInputError, FileError
from parley.storage.faults import explained
from parley.table.words import counted


@command(
    "recap",
    EXPORT_FILE,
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
    write_export(
        lambda campaign: export.recap(
            campaign, first, int(last) if last else None, players=players
        ),
        file,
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
    with opened() as campaign, explained(str(folder)):
        if folder.exists() and any(folder.iterdir()):
            raise FileError(
                f"{folder} is not empty.", "Name a new folder, so that no note is overwritten"
            )
        notes = export.obsidian_notes(campaign, everyone=everyone)
        folder.mkdir(parents=True, exist_ok=True)
        for name, note in notes.items():
            (folder / name).write_bytes(note.encode())
    done(f"Wrote {counted(len(notes), 'note')} in {folder}.", folder=str(folder), files=list(notes))
