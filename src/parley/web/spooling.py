"""Responses by way of a file, so that a large one takes no memory and a fault is still an error."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from fastapi import Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from parley.campaign import Campaign
from parley.storage.faults import explained
from parley.web.site import Site
from parley.web.wire import encoded

Writing = Callable[[Campaign, Path], None]


def spooled(site: Site, write: Writing, media_type: str, filename: str | None = None) -> Response:
    """With a `filename`, a browser saves it."""
    with ExitStack() as cleanup, explained("the folder for temporary files"):
        file = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), filename or "response")
        with site.opened() as campaign:
            write(campaign, file)
        afterwards = BackgroundTask(cleanup.pop_all().close)
    return FileResponse(file, media_type=media_type, filename=filename, background=afterwards)


def as_text(make: Callable[[Campaign], str | Iterable[str]]) -> Writing:
    def write(campaign: Campaign, file: Path) -> None:
        made = make(campaign)
        with file.open("w", encoding="utf-8", newline="") as out:
            out.writelines([made] if isinstance(made, str) else made)

    return write


def json_list(items: Iterable[object]) -> Iterator[str]:
    """An item at a time."""
    yield "["
    for place, item in enumerate(items):
        yield ("," if place else "") + encoded(item)
    yield "]"
