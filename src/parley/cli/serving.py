"""The commands that start the server."""

import json
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

import click

from parley.cli.commands import Option, command
from parley.cli.opening import campaign_path
from parley.cli.options import flag, path_argument, text
from parley.cli.playing import wants_json

if TYPE_CHECKING:
    from parley.web.serving.site import Site


def _port(about: str) -> click.Option:
    return Option("--port", about, type=click.IntRange(0, 65535), metavar="N")


@command(
    "serve",
    _port("7420 by default; 0 takes any free port."),
    flag("--lan", "Share it with the local network, over plain HTTP."),
    text(
        "--public-url",
        "Answer the players at this https address, behind a tunnel or a proxy.",
        "URL",
    ),
    flag("--no-browser", "Do not open the GM screen."),
    flag("--new-links", "Revoke every address, and make new ones."),
    example="serve --lan",
)
def serve(
    port: int = 7420,
    lan: bool = False,
    public_url: str = "",
    no_browser: bool = False,
    new_links: bool = False,
) -> None:
    """Open the GM screen and the player view in the browser."""
    from parley.web.serving.launcher import browse
    from parley.web.serving.server import run

    def ready(site: "Site") -> None:
        proxy_port = site.network.proxy_port
        if as_json:
            urls = {"gm_url": site.gm_url, "player_url": site.player_url}
            click.echo(json.dumps(urls | {"proxy_port": proxy_port}))
        else:
            click.echo(f"GM screen: {site.gm_url}  Players: {site.player_url}")
            proxy = f"To play online, point the tunnel or proxy at http://127.0.0.1:{proxy_port}"
            click.echo(proxy, err=True)
            click.echo("Keep the GM's address to yourself. Ctrl-C stops the server.", err=True)
        if not no_browser:
            browse(site.gm_url)

    as_json = wants_json()
    run(
        campaign_path(),
        Path.cwd(),
        port=port,
        lan=lan,
        new_links=new_links,
        public_url=public_url,
        ready=ready,
    )


@command(
    "open",
    path_argument("folder", required=False),
    _port("The first to try; 7420 by default."),
    flag("--no-browser", "Only print the address."),
    example="open",
)
def open_the_shelf(folder: Path | None = None, port: int = 7420, no_browser: bool = False) -> None:
    """Open your shelf of campaigns in the browser.

    They are kept in FOLDER, which is Parley in your documents unless you name another.
    """
    from parley.web.serving.launcher import browse, open_shelf

    def tell(url: str, already_running: bool) -> None:
        if as_json:
            click.echo(json.dumps({"shelf_url": url, "already_running": already_running}))
        else:
            click.echo(f"{'Parley is already running' if already_running else 'Shelf'}: {url}")

    def ready(url: str) -> None:
        tell(url, already_running=False)
        if not no_browser:
            browse(url)

    as_json = wants_json()
    if running := open_shelf(folder, port, ready):
        tell(running, already_running=True)
        if not no_browser:
            webbrowser.open(running)
