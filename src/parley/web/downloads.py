"""Routes that take the campaign out."""

import io
import tempfile
import zipfile
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response

from parley.campaign import export
from parley.campaign.campaign import Campaign
from parley.web.site import TheSite

router = APIRouter(prefix="/api")


@router.get("/export/{what}", response_class=Response)
def export_campaign(
    site: TheSite,
    what: Literal["json", "cast", "grid", "recap", "obsidian", "backup"],
    first: int = 1,
    last: int | None = None,
    players: bool = False,
    everyone: bool = False,
) -> Response:
    """A download. A recap takes `first`, `last` and `players`; Obsidian notes take `everyone`."""
    with site.opened() as campaign:
        name, media_type, make = {
            "json": ("campaign.json", "application/json", export.archive),
            "cast": ("cast.csv", "text/csv", export.cast_csv),
            "grid": ("grid.csv", "text/csv", export.grid_csv),
            "recap": (
                "recap.md",
                "text/markdown",
                lambda campaign: export.recap(campaign, first, last, players=players),
            ),
            "obsidian": (
                "notes.zip",
                "application/zip",
                lambda campaign: _notes(campaign, everyone),
            ),
            "backup": ("backup.parley", "application/vnd.sqlite3", _backup),
        }[what]
        headers = {"content-disposition": f'attachment; filename="parley-{name}"'}
        return Response(make(campaign), headers=headers, media_type=media_type)


def _notes(campaign: Campaign, everyone: bool) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as folder:
        for name, note in export.obsidian_notes(campaign, everyone=everyone).items():
            folder.writestr(name, note)
    return packed.getvalue()


def _backup(campaign: Campaign) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        campaign.backup(copy := Path(folder, "copy.parley"))
        return copy.read_bytes()
