"""The scripts, styles and fonts, which a browser fetches once and keeps."""

import hashlib
import mimetypes
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

_FOLDER = Path(__file__).with_name("static")


def address_of(folder: Path) -> str:
    """It changes with any of the files, so no page meets one that was kept from another version."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return f"/static/{hashlib.sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:12]}"


STATIC = address_of(_FOLDER)


class _KeptFiles(StaticFiles):
    def file_response(self, *args: Any, **options: Any) -> Response:
        response = super().file_response(*args, **options)
        response.headers["cache-control"] = "max-age=31536000, immutable"
        return response


def mounts() -> list[Mount]:
    # Windows may have scripts registered as plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    fonts = [
        Mount(f"{STATIC}/fonts/{face}", _KeptFiles(packages=[(f"font_source_{face}_pro", "files")]))
        for face in ("sans", "serif")
    ]
    return [*fonts, Mount(STATIC, _KeptFiles(directory=_FOLDER))]
