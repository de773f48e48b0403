"""Routes that bring characters in and take the campaign out."""

import io
import tempfile
import zipfile
from collections.abc import AsyncIterator, Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from msgspec.structs import replace
from starlette.datastructures import FormData, UploadFile

from parley.campaign import Campaign, Import, Report, export
from parley.campaign.actions.importing import ImportReport, Reading, gathered, unsaved
from parley.importers import Choices, read_bytes
from parley.importers.recognise import is_worth_reading, read_in_folder
from parley.table import limits
from parley.web.openapi import shapes
from parley.web.playing import TheWriter
from parley.web.site import TheSite

router = APIRouter(prefix="/api")
_TEXT = {"type": "string"}
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_CHOICES = ("abilities", "level_from", "encoding")
_FORM = {
    "type": "object",
    "properties": {"files": _FILES, "folder": _FILES}
    | dict.fromkeys(["text", "map", *_CHOICES], _TEXT),
}


async def _form_of(request: Request) -> AsyncIterator[FormData]:
    async with request.form(
        max_files=limits.IMPORT_NPCS, max_part_size=limits.IMPORT_BYTES
    ) as form:
        yield form


@router.post(
    "/import",
    openapi_extra=shapes(ImportReport)
    | {"requestBody": {"content": {"multipart/form-data": {"schema": _FORM}}}},
)
def import_characters(
    writer: TheWriter, form: Annotated[FormData, Depends(_form_of)], dry_run: bool = False
) -> Response:
    """Import `files`, a `folder` of them, or pasted `text`. `map` has a HEADING=FIELD a line."""
    action = Import(gathered(_readings(form)))

    def act(book: Campaign) -> Report:
        report = book.play(action, dry_run=dry_run)
        return unsaved(report) if dry_run else report

    return writer.once(msgspec.json.encode([action, dry_run]), act)


def _readings(form: FormData) -> Iterator[Reading]:
    choices = Choices(
        columns=tuple(line for line in str(form.get("map", "")).splitlines() if line.strip()),
        **{key: str(form[key]) for key in _CHOICES if form.get(key)},
    )
    for field, value in form.multi_items():
        if field == "text" and isinstance(value, str) and value.strip():
            yield read_bytes(value.encode(), choices=replace(choices, encoding="utf-8"))
        elif isinstance(value, UploadFile) and (name := value.filename):
            if field != "folder":
                yield read_bytes(value.file.read(), name, choices)
            elif is_worth_reading(PurePosixPath(name)):
                # A browser's path begins with the folder's own name.
                yield read_in_folder(value.file.read(), name.partition("/")[2] or name, choices)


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
    with site.opened() as book:
        name, media_type, make = {
            "json": ("campaign.json", "application/json", export.archive),
            "cast": ("cast.csv", "text/csv", export.cast_csv),
            "grid": ("grid.csv", "text/csv", export.grid_csv),
            "recap": (
                "recap.md",
                "text/markdown",
                lambda book: export.recap(book, first, last, players=players),
            ),
            "obsidian": ("notes.zip", "application/zip", lambda book: _notes(book, everyone)),
            "backup": ("backup.parley", "application/vnd.sqlite3", _backup),
        }[what]
        headers = {"content-disposition": f'attachment; filename="parley-{name}"'}
        return Response(make(book), headers=headers, media_type=media_type)


def _notes(book: Campaign, everyone: bool) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as folder:
        for name, note in export.obsidian_notes(book, everyone=everyone).items():
            folder.writestr(name, note)
    return packed.getvalue()


def _backup(book: Campaign) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        book.backup(copy := Path(folder, "copy.parley"))
        return copy.read_bytes()
