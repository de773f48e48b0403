"""Routes that take the campaign out."""

import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response

from parley.campaign import Campaign, export
from parley.campaign.export.archive import archive_parts
from parley.campaign.export.obsidian import vault_notes
from parley.campaign.export.recaps import recap_parts
from parley.views.recaps.shapes import RecapChoice
from parley.web.site import TheSite
from parley.web.spooling import Writing, as_text, spooled

router = APIRouter(prefix="/api")


@router.get("/export/{what}", response_class=Response)
def export_campaign(
    site: TheSite,
    what: Literal["json", "cast", "grid", "recap", "obsidian", "backup"],
    first: int = 1,
    last: int | None = None,
    players: bool = False,
    last_night: bool = False,
    dice: bool = False,
    everyone: bool = False,
) -> Response:
    """A download. Obsidian notes take `everyone`, and the other parameters are a recap's."""

    def recap(campaign: Campaign) -> Iterable[str]:
        return recap_parts(campaign, RecapChoice(first, last, players, last_night, dice))

    def notes(campaign: Campaign, file: Path) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as folder:
            for name, note in vault_notes(campaign, everyone=everyone):
                folder.writestr(name, note)

    downloads: dict[str, tuple[str, str, Writing]] = {
        "json": ("campaign.json", "application/json", as_text(archive_parts)),
        "cast": ("cast.csv", "text/csv", as_text(export.cast_csv)),
        "grid": ("grid.csv", "text/csv", as_text(export.grid_csv)),
        "recap": ("recap.md", "text/markdown", as_text(recap)),
        "obsidian": ("notes.zip", "application/zip", notes),
        "backup": ("backup.parley", "application/vnd.sqlite3", Campaign.backup),
    }
    name, media_type, write = downloads[what]
    return spooled(site, write, media_type, f"parley-{name}")
