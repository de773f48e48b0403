"""Writing an export to a new file, or to standard output."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from parley.campaign import Campaign
from parley.cli.opening import opened
from parley.cli.options import path_argument
from parley.cli.playing import done, wants_json
from parley.cli.terminal import progress
from parley.storage.file import new_file
from parley.table.words import one_line

EXPORT_FILE = path_argument("file", required=False)


def write_export(
    make: Callable[[Campaign], str | Iterable[str]], file: Path | None, is_json: bool = False
) -> None:
    """`make` gives the text, whole or in parts. One that `is_json` is not wrapped for --json."""
    with opened() as campaign:
        made = make(campaign)
        parts = [made] if isinstance(made, str) else made
        if file:
            _to_file(parts, file)
        elif wants_json() and not is_json:
            _as_json_text(parts)
        elif sys.stdout.isatty():
            for part in parts:
                click.echo(_printable(part, is_json), nl=False)
        else:
            _to_stream(parts)
    if file:
        done(f"Wrote {file}.", file=str(file))


def _to_file(parts: Iterable[str], file: Path) -> None:
    with progress(f"Writing {file}"), new_file(file) as draft, draft.open("wb") as out:
        out.writelines(part.encode() for part in parts)


def _to_stream(parts: Iterable[str]) -> None:
    with progress("Exporting"):
        sys.stdout.buffer.writelines(part.encode() for part in parts)


def _as_json_text(parts: Iterable[str]) -> None:
    opening = '{"summary": "Exported.", "text": "'
    # Nothing is printed until the export has begun, so that a refusal stands alone.
    for part in parts:
        sys.stdout.write(opening + json.dumps(part)[1:-1])
        opening = ""
    sys.stdout.write(opening + '"}\n')


def _printable(part: str, is_json: bool) -> str:
    """With no control character but the ends of lines. JSON escapes them, and so loses nothing."""
    if is_json:
        return "".join(c if c == "\n" or c == one_line(c) else f"\\u{ord(c):04x}" for c in part)
    lines = part.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
    return "\n".join(map(one_line, lines))
