"""Time and the journal on the GM screen."""

from functools import cached_property

from msgspec import Struct

from parley.engine.entries import Entry
from parley.rulesets import RULEBOOK
from parley.views.journal import entries
from parley.web.screen import Area, Page
from parley.world.checks import check_at
from parley.world.sightings import can_announce

_JOURNAL_PAGE = 50


class JournalPlace(Struct):
    everything: bool = False
    before: int = 0


class TimelineArea(Area):
    name = "timeline"
    pages = {
        "time": Page("timeline/time.html", "Time", order=30, checks=("try",)),
        "journal": Page("timeline/journal.html", "Journal", order=40),
    }
    panels = {"side": "timeline/side.html"}

    @cached_property
    def place(self) -> JournalPlace:
        return self.screen.query(JournalPlace)

    @cached_property
    def journal_page(self) -> tuple[list[Entry], bool]:
        found = entries(
            self.store,
            _JOURNAL_PAGE + 1,
            about=self.screen.place.id or None,
            undone=self.place.everything,
            before=self.place.before or None,
        )[::-1]
        return found[:_JOURNAL_PAGE], len(found) > _JOURNAL_PAGE

    def can_announce(self, entry: Entry) -> bool:
        """Only from the entry that has the check as it now stands."""
        check = check_at(self.store, RULEBOOK, entry.id)
        return check is not None and check.entry == entry.id and can_announce(self.store, check)
