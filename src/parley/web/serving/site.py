"""One open campaign: its file, its addresses, and the work that goes on beside play."""

import os
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from parley.campaign import Campaign
from parley.errors import ConflictError, FileError, NotFoundError
from parley.storage.row_history import row_identity
from parley.storage.store import Store
from parley.web.discord import channel
from parley.web.discord.posting import Poster
from parley.web.serving import links, resuming, state
from parley.web.serving.links import SeatToken, Tokens
from parley.web.serving.network import Network
from parley.web.shelf.backups import DailyBackups
from parley.web.shelf.folder import Shelf
from parley.world import names
from parley.world.characters import Character


class SeatLink(NamedTuple):
    hero: Character
    url: str


class Site:
    """With no `path` it waits for a campaign. Once it has one, it never has another.

    `tokens` are as last read. Another server may revoke one, so they are read again for each
    request, and each time that the open pages are brought up to date.
    """

    def __init__(self, path: Path | None, shelf: Shelf, network: Network) -> None:
        self.path, self.shelf, self.network = path, shelf, network
        self.tokens = Tokens()
        self.is_closed = False
        self._identity = ""
        self._owner: state.Owner | None = None
        self._troubles: dict[str, str] = {}
        self._poster: Poster | None = None
        self._backups: DailyBackups | None = None
        self._changing = threading.Lock()
        if path:
            with Campaign.open(path) as campaign:
                identity = campaign.identity()
            self._identity, self._owner = identity.id, state.owner_at(path, identity.id)
            if identity.by_upgrade:
                links.inherit(path, self._owner)
            self.read_tokens()

    @property
    def gm_link(self) -> str:
        return f"/gm?token={self.tokens.gm}"

    @property
    def gm_url(self) -> str:
        return self.network.own_url + self.gm_link

    @property
    def player_url(self) -> str:
        return f"{self.network.players_url}/player?token={self.tokens.player}"

    @property
    def is_demo(self) -> bool:
        return self.path == self.shelf.demo

    def is_at(self, path: Path) -> bool:
        return self.path is not None and self.path.resolve() == path.resolve()

    @property
    def owner(self) -> state.Owner:
        """Whose records are this campaign's."""
        if self._owner is None:
            raise _no_campaign()
        return self._owner

    def opened(self) -> Campaign:
        """A connection of its own for each request, as each command has."""
        if self.path is None:
            raise _no_campaign()
        with ExitStack() as cleanup:
            campaign = cleanup.enter_context(Campaign.open(self.path))
            if campaign.identity().id != self._identity:
                raise FileError(
                    f"Another campaign has taken the place of {self.path.name}.",
                    "Open it from the shelf, and it will have links of its own",
                )
            cleanup.pop_all()
        return campaign

    def adopt(self, path: Path) -> None:
        """Take a new campaign, which keeps the addresses that are in use."""
        with Campaign.open(path) as campaign:
            identity = campaign.identity().id
        links.start_afresh(owner := state.owner_at(path, identity), self.tokens)
        self._identity, self._owner, self.path = identity, owner, path
        self.begin()

    def begin(self) -> None:
        if self.path is None:
            return
        resuming.remember(self.shelf.folder, campaign=os.fsencode(self.path.absolute()))
        if not self.is_demo:
            self._backups = DailyBackups(self.path, partial(self.report, "backups"))
            self._backups.start()
        self._poster = Poster(self.owner, self.path, self.opened, partial(self.report, "discord"))
        self._poster.start()

    def close(self) -> None:
        """Its tokens open nothing until the campaign is opened again."""
        self.is_closed = True
        for work in (self._poster, self._backups):
            if work:
                work.stop()

    @property
    def troubles(self) -> dict[str, str]:
        """By their source, the failures of work beside play which the GM should know of."""
        troubles = dict(self._troubles)
        if self._owner:
            with state.reading(self._owner) as records:
                troubles["channel"] = str(channel.trouble_in(records))
        return {source: trouble for source, trouble in troubles.items() if trouble}

    def stamp(self, revision: str) -> str:
        """It differs whenever the GM's page may.

        The revision alone would repeat if a backup were copied over the file, so the file's time
        follows it. So do the server's own troubles, since the page shows those too.
        """
        changed = self.path.stat().st_mtime_ns if self.path else 0
        return " ".join([revision, str(changed), *self.troubles.values()])

    def traces(self) -> list[object]:
        """What shows at a glance, with no file opened, that the open pages may be out of date."""
        found: list[object] = list(self._troubles.values())
        for file in filter(None, (self.path, state.records_file())):
            with suppress(OSError):
                found.append(file.stat().st_mtime_ns)
        return found

    def report(self, source: str, trouble: str) -> None:
        """An empty one takes that source's last away."""
        self._troubles[source] = trouble

    def dismiss_troubles(self) -> None:
        self._troubles.clear()
        if self._owner:
            with state.changing(self._owner) as records:
                records.drop(channel.TROUBLE)

    def read_tokens(self) -> Tokens:
        with self._changing:
            self.tokens = links.load(self._owner) if self._owner else self.tokens
            return self.tokens

    def seat_links(self, store: Store) -> list[SeatLink]:
        """One for each hero. A hero who has no token yet is given one."""
        heroes = store.find(Character, removed=False, met=True, hero=True, order="key")
        marks = {hero.id: row_identity(store, hero) for hero in heroes}

        def with_every_seat(tokens: Tokens) -> Tokens:
            had = {seat.birthmark for seat in tokens.seats}
            new = [SeatToken(n, mark) for n, mark in marks.items() if mark not in had]
            return tokens.changed(seats=(*tokens.seats, *new))

        tokens = {seat.birthmark: seat.token for seat in self._change(with_every_seat).seats}
        address = f"{self.network.players_url}/seat?token="
        return [SeatLink(hero, address + tokens[marks[hero.id]]) for hero in heroes]

    def has_hero_of(self, seat: SeatToken) -> bool:
        def look(store: Store) -> bool:
            hero = store.first(Character, id=seat.hero, removed=False, hero=True)
            return hero is not None and row_identity(store, hero) == seat.birthmark

        with self.opened() as campaign:
            return campaign.read(look)

    def revoke(self, *roles: str) -> None:
        """The roles are gm, player and seats, which is every seat."""
        fresh = Tokens()
        self._change(lambda old: old.changed(**{role: getattr(fresh, role) for role in roles}))
        # Whoever had the GM's address could read the shelf's.
        if "gm" in roles:
            self.shelf.revoke()

    def revoke_seat(self, name: str) -> None:
        with self.opened() as campaign:
            hero = campaign.read(lambda store: names.character(store, name))
        if not hero.hero:
            raise NotFoundError(f"{hero.name} is not a hero, and so has no seat.")
        self._change(
            lambda old: old.changed(seats=tuple(seat for seat in old.seats if seat.hero != hero.id))
        )

    def _change(self, how: Callable[[Tokens], Tokens]) -> Tokens:
        with self._changing:
            self.tokens = links.change(self._owner, how) if self._owner else how(self.tokens)
            return self.tokens


def _no_campaign() -> ConflictError:
    return ConflictError("There is no campaign yet.", "Start one on the GM screen")


async def _site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site_of)]
