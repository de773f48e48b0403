"""The folder of campaigns: what is in it, and how a new one gets there."""

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_documents_path

from parley.campaign import Campaign, SetHouseRules
from parley.campaign.export.archive import keep_as, saved_in
from parley.campaign.export.obsidian import file_stems
from parley.demo import TITLE, play_demo
from parley.errors import BadInputError, NotFoundError
from parley.storage import backups
from parley.storage.faults import explained
from parley.storage.file import peek_at_settings
from parley.table import Preset
from parley.web.serving import links, state

_AWAY = ".put-away"


class Shelved(NamedTuple):
    """A campaign or a backup. `file` is its path within the shelf's folder."""

    file: str
    title: str
    changed: datetime
    is_daily: bool = False


class GoneBack(NamedTuple):
    """A campaign's file that is behind a backup. `later` is a campaign that has all of its play."""

    file: str
    backup: str
    words: str
    later: str | None


def usual_folder() -> Path:
    return Path(os.environ.get("PARLEY_SHELF") or user_documents_path() / "Parley")


class Shelf:
    """Its own token outlasts any one campaign's, and opens nothing but the shelf."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._owner = state.owner_at(self.folder)
        links.inherit(self.folder, self._owner)

    @property
    def token(self) -> str:
        return links.load(self._owner).gm

    @property
    def link(self) -> str:
        return f"/shelf?token={self.token}"

    def revoke(self) -> None:
        links.change(self._owner, lambda tokens: tokens.changed(gm=links.new_token()))

    def make(self) -> None:
        with explained(str(self.folder)):
            self.folder.mkdir(parents=True, exist_ok=True)

    def campaigns(self) -> list[Shelved]:
        """The one last played comes first."""

        def titled(each: Shelved) -> Shelved:
            settings = peek_at_settings(self.folder / each.file)
            return each._replace(title=settings.title) if settings else each

        return [titled(each) for each in self._files("*.parley")]

    def put_away(self) -> set[str]:
        """The files of the campaigns that are listed out of the way. They stay where they are."""
        marks = self.folder.glob(f".*{_AWAY}")
        return {mark.name[1:].removesuffix(_AWAY) for mark in marks}

    def set_away(self, file: str, away: bool) -> None:
        mark = self.folder / f".{file}{_AWAY}"
        with explained(str(self.folder)):
            if away:
                mark.touch()
            elif mark.exists():
                mark.unlink()

    def gone_back(self) -> list[GoneBack]:
        found, files = [], [each.file for each in self._files("*.parley")]
        for file in files:
            if ahead := backups.later_backup(self.folder / file):
                backup = ahead.path.relative_to(self.folder).as_posix()
                later = (f for f in files if backups.continues(self.folder / f, ahead.path))
                found.append(GoneBack(file, backup, f"{file} {ahead.words}", next(later, None)))
        return found

    def backups(self) -> list[Shelved]:
        """Parley's own and the user's, newest first, even those of a campaign that is gone."""
        return self._files("*.bak", f"{backups.FOLDER}/*.bak", f"{backups.FOLDER}/*.parley")

    def _files(self, *patterns: str) -> list[Shelved]:
        found = []
        for path in (path for pattern in patterns for path in self.folder.glob(pattern)):
            with suppress(OSError):
                if path.is_file() and not path.name.startswith("."):
                    file = path.relative_to(self.folder).as_posix()
                    title = re.sub(r"\.parley(\..*)?$|\.bak$", "", path.name)
                    changed = datetime.fromtimestamp(path.stat().st_mtime)
                    is_daily = path.parent != self.folder and re.fullmatch(backups.DAILY, path.name)
                    found.append(Shelved(file, title, changed, bool(is_daily)))
        return sorted(found, key=lambda each: each.changed, reverse=True)

    def path_of(self, file: str, among: list[Shelved]) -> Path:
        """A request can name only what the shelf lists."""
        if file not in (each.file for each in among):
            raise NotFoundError("That file is not on the shelf now.", "Load the page again")
        return self.folder / file

    def start(self, title: str, preset: str, demo: bool = False, game: str | None = None) -> Path:
        with Campaign.in_memory(TITLE if demo else title, game or "") as draft:
            if demo:
                play_demo(draft)
            if Preset(preset) is not Preset.BOOK:
                draft.play(SetHouseRules({"preset": preset}))
            draft.backup(path := self._vacant(draft.status().title))
        return path

    def restore(self, source: Path) -> Path:
        """A new campaign from a backup or a JSON export, which is checked first."""
        try:
            with saved_in(source) as saved:
                path = self._vacant(f"{saved.status().title} (restored)")
                keep_as(saved, path).close()
        except BadInputError:
            raise BadInputError(
                f"{source.name} is not a Parley export or a backup, or is only part of one.",
                "Choose a .bak or .parley file, or the JSON export of a whole campaign",
            ) from None
        return path

    def _vacant(self, title: str) -> Path:
        """Nor has it any backups, so that the shelf never lists two campaigns' under one name."""
        self.make()
        stem = file_stems([title])[title]
        paths = (self.folder / f"{stem}{f' {n}' if n > 1 else ''}.parley" for n in count(1))
        path = next(path for path in paths if not (path.exists() or backups.daily_backups(path)))
        self.set_away(path.name, away=False)
        return path

    @property
    def demo(self) -> Path:
        """Kept with the tokens, so that it is never the campaign that a command finds."""
        return state.state_file(self.folder, ".demo")

    def write_demo(self) -> None:
        with explained(str(self.demo)), Campaign.in_memory(TITLE) as draft:
            play_demo(draft)
            self.demo.parent.mkdir(parents=True, exist_ok=True)
            self.demo.unlink(missing_ok=True)
            draft.backup(self.demo)
