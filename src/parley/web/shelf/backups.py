"""A backup of the open campaign for each day on which it changes."""

import logging
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from parley.campaign import Campaign
from parley.errors import ParleyError
from parley.storage import journal
from parley.storage.faults import explained

FOLDER = "Parley backups"
KEPT = 10
# Only a file in that folder, with exactly this form of name, is ever replaced or deleted.
DAILY = re.compile(r"(?P<campaign>.+)\.daily-(?P<day>\d{4}-\d\d-\d\d)\.bak")
_LOOK_SECONDS = 30
_REFRESH_SECONDS = 30 * 60
_log = logging.getLogger(__name__)


def daily_backups(campaign: Path) -> list[Path]:
    """Newest first."""
    found = ((DAILY.fullmatch(f.name), f) for f in (campaign.parent / FOLDER).glob("*.bak"))
    return sorted((f for m, f in found if m and m["campaign"] == campaign.name), reverse=True)


class DailyBackups:
    """`report` is told of a failure, and of an empty one when all is well again."""

    def __init__(self, campaign: Path, report: Callable[[str], None]) -> None:
        self._path, self._report = campaign, report
        self._kept = _revision(campaign)
        for newest in daily_backups(campaign)[:1]:
            self._kept = _revision(newest)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_looking, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """The day's backup is brought up to date first."""
        self._stopping.set()
        self._thread.join()

    def _keep_looking(self) -> None:
        while not self._stopping.wait(_LOOK_SECONDS):
            self.look(date.today())
        if failure := self.look(date.today(), is_last=True):
            _log.warning(failure)

    def look(self, today: date, is_last: bool = False) -> str:
        """Back up if that is due. Returns what went wrong, if anything did."""
        backup = self._path.parent / FOLDER / f"{self._path.name}.daily-{today}.bak"
        failure = ""
        try:
            with explained(str(backup)):
                age = time.time() - backup.stat().st_mtime if backup.exists() else None
                is_due = is_last or age is None or abs(age) > _REFRESH_SECONDS
                if is_due and (revision := _revision(self._path)) not in (None, self._kept):
                    self._write(backup)
                    self._kept = revision
        except ParleyError as error:
            failure = f"Today's backup was not made. {error.message}"
        self._report(failure)
        return failure

    def _write(self, backup: Path) -> None:
        backup.parent.mkdir(exist_ok=True)
        draft = backup.with_name(f".{self._path.name}.draft")
        draft.unlink(missing_ok=True)
        with Campaign.open(self._path) as campaign, campaign.snapshot() as copy:
            # A damaged campaign must not take the place of a sound backup.
            copy.check()
            copy.backup(draft)
        draft.replace(backup)
        for old in [each for each in daily_backups(self._path) if each != backup][KEPT - 1 :]:
            old.unlink()


def _revision(path: Path) -> str | None:
    """None for a file that cannot be read."""
    with suppress(ParleyError), Campaign.open(path, read_only=True) as campaign:
        return campaign.read(journal.revision)
    return None
