"""Commands that make, copy and verify campaign files."""

from datetime import datetime
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from parley.campaign import Campaign
from parley.cli import screen
from parley.cli.kit import command, path_argument, text
from parley.cli.opening import campaign_path, opened, with_suffix
from parley.cli.playing import done, show, wants_json
from parley.demo import TITLE, play_demo
from parley.table.words import command as suggestion


@command(
    "new",
    path_argument("file"),
    text("--title", "Its title; the file's name by default."),
    example="new river.parley",
)
def new(file: Path, title: str | None = None) -> None:
    """Start a campaign file. An existing file is never overwritten."""
    file = with_suffix(file)
    Campaign.create(file, title).close()
    done(f"Started {file}. Add a hero with `parley add NAME --hero --diplomacy N`.", file=str(file))


@command("demo", path_argument("file", required=False), example="demo sample.parley")
def demo(file: Path | None = None) -> None:
    """Play a short sample campaign, and keep it in FILE if one is named."""
    file = with_suffix(file) if file else None
    with Campaign.in_memory(TITLE) as book:
        reports = play_demo(book)
        if file:
            book.backup(file)
    if wants_json():
        done(f"Played {TITLE}.", file=file and str(file), played=reports)
        return
    show(reports, screen.reports)
    if file:
        done(f"Saved as {file}. Open it with `{suggestion('serve', '--campaign', str(file))}`.")
    else:
        done("Nothing was saved. To play on, run `parley demo demo.parley`, then `parley serve`.")


@command("backup", path_argument("file", required=False), example="backup")
def backup(file: Path | None = None) -> None:
    """Copy the campaign, safely even while it is being played."""
    with opened() as book:
        # Not named *.parley, so that the folder still has just one campaign.
        file = file or Path(f"{campaign_path()}.{datetime.now():%Y%m%d-%H%M%S}.bak")
        book.backup(file)
    done(f"Backed up to {file}. To use it, copy it to a name that ends in .parley.", file=str(file))


@command("check", path_argument("file", required=False), example="check")
def check(file: Path | None = None) -> None:
    """Verify a campaign file."""
    with Campaign.open(file) if file else opened() as book:
        rows = book.check()
    counts = f"{rows['characters']:,} characters and {rows['journal']:,} journal entries"
    done(f"{file or campaign_path()} is sound: {counts}.", ok=True, rows=rows)


@command(
    "completion",
    click.Argument(["shell"], type=click.Choice(["bash", "zsh", "fish"])),
    example="completion bash",
)
def completion(shell: str) -> None:
    """Print a shell's completion script.

    In ~/.bashrc or ~/.zshrc: eval "$(parley completion bash)". In fish, pipe it to `source`.
    """
    completer = get_completion_class(shell)
    assert completer
    root = click.get_current_context().find_root().command
    script = completer(root, {}, "parley", "_PARLEY_COMPLETE").source()
    show(script, click.echo)
