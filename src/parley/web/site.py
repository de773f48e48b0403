"""What one server serves: a campaign file, at two addresses."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from msgspec.structs import replace

from parley.campaign import Campaign, SetHouseRules
from parley.campaign.export.file_names import file_stems
from parley.demo import TITLE, play_demo
from parley.errors import ConflictError
from parley.table import Preset
from parley.web import links

LOOPBACK = "127.0.0.1"


class Site:
    """`lan` is the address on the local network, if the server is shared with it."""

    def __init__(self, path: Path | None, folder: Path, port: int, lan: str | None) -> None:
        self.path, self.folder, self.port, self.lan = path, folder, port, lan
        self.tokens = links.load(path) if path else links.Tokens()

    @property
    def gm_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/gm?token={self.tokens.gm}"

    @property
    def player_url(self) -> str:
        return f"http://{self.lan or LOOPBACK}:{self.port}/player?token={self.tokens.player}"

    def opened(self) -> Campaign:
        """A connection of its own for each request, as each command has."""
        if self.path is None:
            raise ConflictError("There is no campaign yet.", "Start one on the GM screen")
        return Campaign.open(self.path)

    def start(self, title: str, demo: bool, preset: str = Preset.BOOK) -> Path:
        if self.path:
            raise ConflictError("This server already has a campaign.")
        title = TITLE if demo else title
        with Campaign.in_memory(title) as draft:
            if demo:
                play_demo(draft)
            if Preset(preset) is not Preset.BOOK:
                draft.play(SetHouseRules({"preset": preset}))
            path = self.folder / f"{file_stems([title])[title]}.parley"
            draft.backup(path)
        links.save(path, self.tokens)
        self.path = path
        return path

    def revoke(self, *roles: str) -> None:
        tokens = replace(self.tokens, **{role: links.new_token() for role in roles})
        self.tokens = links.save(self.path, tokens) if self.path else tokens


async def _site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site_of)]
