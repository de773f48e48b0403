"""Commands that copy, verify and bring back a campaign."""

from datetime import datetime
from pathlib import Path

from parley.campaign import export
from parley.campaign.campaign import Campaign
from parley.campaign.export.archive import archive_parts
from parley.cli.commands import command
from parley.cli.exporting import EXPORT_FILE, write_export
from parley.cli.families import exports
from parley.cli.opening import campaign_path, opened, wanted_path, with_suffix
from parley.cli.options import path_argument
from parley.cli.playing import done
from parley.cli.terminal import progress
from parley.errors import FileError
from parley.storage.faults import explained


@command("backup", path_argument("file", required=False), example="backup")
def backup(file: Path | None = None) -> None:
    """Copy the campaign, even while it is played, and check the copy."""
    with opened() as campaign, progress("Copying"):
        # Not named *.parley, so that the folder still has just one campaign.
        file = file or Path(f"{campaign_path()}.{datetime.now():%Y%m%d-%H%M%S}.bak")
        campaign.backup(file)
    fault = _fault_in(file)
    use = "To use it, copy it to a new name that ends in .parley."
    warning = f"Keep your earlier backups, because this one does not pass `check`: {fault}"
    done(f"Backed up to {file}. {warning if fault else use}", file=str(file), ok=not fault)


def _fault_in(file: Path) -> str:
    """A copy has whatever damage its campaign has, and may still be worth keeping."""
    try:
        with progress("Checking"), Campaign.open(file, read_only=True) as copy:
            copy.check()
    except FileError as error:
        return error.message
    return ""


@command("check", path_argument("file", required=False), example="check")
def check(file: Path | None = None) -> None:
    """Verify a campaign file."""
    with progress("Checking"), Campaign.open(file or wanted_path(), read_only=True) as campaign:
        rows = campaign.check()
    counts = f"{rows['characters']:,} characters and {rows['journal']:,} journal entries"
    done(f"{file or campaign_path()} is sound: {counts}.", ok=True, rows=rows)


@command("json", EXPORT_FILE, within=exports, example="export json river.json")
def export_json(file: Path | None = None) -> None:
    """The whole campaign, history included, for `restore`."""
    write_export(archive_parts, file, is_json=True)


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
    with progress("Restoring"):
        export.restore(saved, with_suffix(file)).close()
    done(f"Restored {with_suffix(file)}.", file=str(with_suffix(file)))
