"""A campaign's daily backups. One is replaced or thinned out only by a continuation of itself."""

import re
from datetime import date, datetime
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path

from msgspec import Struct

from parley.lazy import lazy_imports
from parley.storage import file
from parley.storage.drafts import draft_in, files_in
from parley.storage.faults import explained
from parley.storage.store import Store

with lazy_imports(globals()):
    from parley.storage.identity import has_reached, point_reached

FOLDER = "Parley backups"
KEPT = 10
# Only a file in that folder, with exactly this form of name, is ever replaced or deleted.
DAILY = r"(?P<campaign>.+)\.daily-(?P<day>\d{4}-\d\d-\d\d)(\.\d+)?\.bak"


class LaterBackup(Struct, frozen=True):
    """A backup with play that its campaign's file lacks. `made` is in local time."""

    path: Path
    made: datetime

    @property
    def words(self) -> str:
        when = f"{self.made.day} {self.made:%B %Y, %H:%M}"
        return f"has gone back in time: its backup of {when} has play that it lacks."


def daily_backups(campaign: Path, day: date | None = None) -> list[Path]:
    """Those under its file's name, whichever campaign they hold. The latest day comes first."""
    found = ((re.fullmatch(DAILY, f.name), f) for f in files_in(campaign.parent / FOLDER))
    own = ((m["day"], f) for m, f in found if m and m["campaign"] == campaign.name)
    return [f for made, f in sorted(own, reverse=True) if day is None or made == str(day)]


def continues(later: Path, earlier: Path) -> bool:
    """Whether the one holds the other's campaign and all its play. Not if either is unreadable."""
    point = file.peek(earlier, point_reached)
    return bool(point and file.peek(later, partial(has_reached, point)))


def write_daily(store: Store, campaign: Path, today: date) -> None:
    """Where the day has a backup that this does not continue, it gets a second."""
    folder = campaign.parent / FOLDER
    folder.mkdir(exist_ok=True)
    with draft_in(folder) as draft:
        file.write_copy(store, draft)
        for number in count(1):
            backup = folder / f"{campaign.name}.daily-{today}{f'.{number}' * (number > 1)}.bak"
            if not backup.exists() or continues(draft, backup):
                break
        draft.replace(backup)
    earlier = [f for f in daily_backups(campaign) if f != backup and continues(backup, f)]
    for old in earlier[KEPT - 1 :]:
        old.unlink(missing_ok=True)


def later_backup(path: str | PathLike[str]) -> LaterBackup | None:
    """The latest daily backup that is ahead of this campaign file, if the file has gone back."""
    with explained(str(path)):
        ahead = [(each.stat().st_mtime, each) for each in _ahead_of(Path(path))]
    if not ahead:
        return None
    made, backup = max(ahead)
    return LaterBackup(backup, datetime.fromtimestamp(made))


def set_aside_later_backups(path: str | PathLike[str]) -> list[Path]:
    """Play on from the file as it is. They are kept for good, under the names that are returned."""
    kept = []
    for backup in _ahead_of(Path(path)):
        names = (backup.with_suffix(f".set-aside-{n}.bak") for n in count(1))
        with explained(str(backup)):
            kept.append(backup.rename(next(each for each in names if not each.exists())))
    return kept


def _ahead_of(campaign: Path) -> list[Path]:
    found = []
    for backup in daily_backups(campaign):
        point = file.peek(backup, point_reached)
        # A glance that fails gives None, and says nothing either way.
        if point and file.peek(campaign, partial(has_reached, point)) is False:
            own = file.peek_at_identity(campaign)
            found += [backup] if own and own.id == point.campaign else []
    return found
