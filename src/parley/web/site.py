"""What one server serves: a campaign file, at two addresses."""

import threading
from pathlib import Path
from secrets import compare_digest
from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from msgspec.structs import replace

from parley.campaign import Campaign, SetHouseRules
from parley.campaign.export.file_names import file_stems
from parley.demo import TITLE, play_demo
from parley.errors import ConflictError, NotFoundError
from parley.storage.births import birthmark
from parley.storage.store import Store
from parley.table import Preset
from parley.web import links
from parley.world import names
from parley.world.characters import Character

LOOPBACK = "127.0.0.1"


class SeatLink(NamedTuple):
    hero: Character
    url: str


def is_same(token: str, own: str) -> bool:
    return compare_digest(token.encode(), own.encode())


class Site:
    """`lan` is the address on the local network, if the server is shared with it."""

    def __init__(self, path: Path | None, folder: Path, port: int, lan: str | None) -> None:
        self.path, self.folder, self.port, self.lan = path, folder, port, lan
        self.tokens = links.load(path) if path else links.Tokens()
        self._changing = threading.Lock()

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

    def seat_links(self, store: Store) -> list[SeatLink]:
        """One for each hero. A hero who has no token yet is given one."""
        heroes = store.find(Character, removed=False, met=True, hero=True, order="key")
        marks = {hero.id: birthmark(store, hero) for hero in heroes}
        with self._changing:
            had = {seat.birthmark for seat in self.tokens.seats}
            if new := [links.SeatToken(n, mark) for n, mark in marks.items() if mark not in had]:
                self._keep(seats=(*self.tokens.seats, *new))
            tokens = {seat.birthmark: seat.token for seat in self.tokens.seats}
        address = f"http://{self.lan or LOOPBACK}:{self.port}/seat?token="
        return [SeatLink(hero, address + tokens[marks[hero.id]]) for hero in heroes]

    def seat_with(self, token: str) -> links.SeatToken | None:
        return next((seat for seat in self.tokens.seats if is_same(token, seat.token)), None)

    def has_hero_of(self, seat: links.SeatToken) -> bool:
        def look(store: Store) -> bool:
            hero = store.first(Character, id=seat.hero, removed=False, hero=True)
            return hero is not None and birthmark(store, hero) == seat.birthmark

        with self.opened() as campaign:
            return campaign.read(look)

    def revoke(self, *roles: str) -> None:
        """The roles are gm, player and seat, which is every seat."""
        with self._changing:
            self._keep(**{role: links.new_token() for role in roles if role != "seat"})
            if "seat" in roles:
                self._keep(seats=())

    def revoke_seat(self, name: str) -> None:
        with self.opened() as campaign:
            hero = campaign.read(lambda store: names.character(store, name))
        if not hero.hero:
            raise NotFoundError(f"{hero.name} is not a hero, and so has no seat.")
        with self._changing:
            self._keep(seats=tuple(seat for seat in self.tokens.seats if seat.hero != hero.id))

    def _keep(self, **changes: object) -> None:
        tokens = replace(self.tokens, **changes)
        self.tokens = links.save(self.path, tokens) if self.path else tokens


async def _site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site_of)]
