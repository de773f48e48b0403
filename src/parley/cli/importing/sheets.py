"""Commands that export spreadsheets which import again."""

from pathlib import Path

from parley.campaign import export
from parley.cli.commands import command
from parley.cli.exporting import EXPORT_FILE, write_export
from parley.cli.families import exports


@command("cast", EXPORT_FILE, within=exports, example="export cast everyone.csv")
def export_cast(file: Path | None = None) -> None:
    """Every character, as CSV that imports again."""
    write_export(export.cast_csv, file)


@command("grid", EXPORT_FILE, within=exports, example="export grid grid.csv")
def export_grid(file: Path | None = None) -> None:
    """NPCs against heroes, as CSV that imports again."""
    write_export(export.grid_csv, file)
