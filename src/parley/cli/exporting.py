"""Writing an export to a new file, or to standard output."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from parley.campaign.campaign import Campaign
from parley.cli.opening import opened
from parley.cli.options import path_argument
from parley.cli.playing import done, wants_json
from parley.storage.file import new_file
from parley.table.words import one_line

EXPORT_FILE = path_argument("file", required=False)


def write_export(make: Callable[[Campaign], str], file: Path | None) -> None:
    """To a new file, or else to standard output."""
    with opened() as campaign:
        made = make(campaign)
    if file:
        with new_file(file) as draft:
            draft.write_bytes(made.encode())
        done(f"Wrote {file}.", file=str(file))
    elif wants_json():
        done("Exported.", text=made)
    elif sys.stdout.isatty():
        click.echo("\n".join(map(one_line, made.removeprefix("\ufeff").splitlines())))
    else:
        click.echo(made.encode(), nl=False)
