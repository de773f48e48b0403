"""Routes that take the campaign out."""

import tempfile
import zipfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from parley.campaign import Campaign, export
from parley.campaign.export.archive import archive_parts
from parley.campaign.export.obsidian import vault_notes
from parley.campaign.export.recaps import recap_parts
from parley.storage.faults import explained
from parley.views.recaps.shapes import RecapChoice
from parley.web.site import Site, TheSite

router = APIRouter(prefix="/api")
Writing = Callable[[Campaign, Path], None]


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
        "json": ("campaign.json", "application/json", _as_text(archive_parts)),
        "cast": ("cast.csv", "text/csv", _as_text(export.cast_csv)),
        "grid": ("grid.csv", "text/csv", _as_text(export.grid_csv)),
        "recap": ("recap.md", "text/markdown", _as_text(recap)),
        "obsidian": ("notes.zip", "application/zip", notes),
        "backup": ("backup.parley", "application/vnd.sqlite3", Campaign.backup),
    }
    return _download(site, *downloads[what])


def _as_text(make: Callable[[Campaign], str | Iterable[str]]) -> Writing:
    def write(campaign: Campaign, file: Path) -> None:
        made = make(campaign)
        with file.open("w", encoding="utf-8", newline="") as out:
            out.writelines([made] if isinstance(made, str) else made)

    return write


def _download(site: Site, name: str, media_type: str, write: Writing) -> Response:
    """By way of a file, so that a large one takes no memory and a fault is told as an error."""
    with ExitStack() as cleanup, explained("the folder for temporary files"):
        file = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), name)
        with site.opened() as campaign:
            write(campaign, file)
        afterwards = BackgroundTask(cleanup.pop_all().close)
    return FileResponse(
        file, media_type=media_type, filename=f"parley-{name}", background=afterwards
    )
