"""The command that starts the server."""

import json
import threading
import webbrowser
from pathlib import Path

import click

from parley.cli.commands import command
from parley.cli.opening import campaign_path
from parley.cli.options import flag
from parley.cli.playing import wants_json


@command(
    "serve",
    click.Option(
        ["--port"],
        type=click.IntRange(0, 65535),
        metavar="N",
        help="7420 by default; 0 takes any free port.",
    ),
    flag("--lan", "Share it with the local network, over plain HTTP."),
    flag("--no-browser", "Do not open the GM screen."),
    flag("--new-links", "Revoke every address, and make new ones."),
    example="serve --lan",
)
def serve(
    port: int = 7420, lan: bool = False, no_browser: bool = False, new_links: bool = False
) -> None:
    """Open the GM screen and the player view in the browser."""
    from parley.web.server import run

    def ready(gm_url: str, player_url: str) -> None:
        if as_json:
            click.echo(json.dumps({"gm_url": gm_url, "player_url": player_url}))
        else:
            click.echo(f"GM screen: {gm_url}  Players: {player_url}")
            click.echo("Keep the GM's address to yourself. Ctrl-C stops the server.", err=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[gm_url], daemon=True).start()

    as_json = wants_json()
    run(campaign_path(), Path.cwd(), port=port, lan=lan, new_links=new_links, ready=ready)
