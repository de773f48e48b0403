"""When a clock's next window opens, given what downtime has let go by."""

from msgspec.structs import replace

from parley.rulesets.social_combat.rows import Downtime, SavedClock
from parley.rulesets.social_combat.wording import window_words
from parley.social_combat import Clock
from parley.storage.store import Store
from parley.table import Moment


def next_opening(store: Store, row: SavedClock) -> Moment:
    """When the clock's next window opens, leaving out any that downtime has skipped."""
    return _after_skips(row, store.first(Downtime)).next_window(store.settings.now)


def as_scheduled(store: Store, row: SavedClock) -> Clock:
    """The clock as if it had been tried in the last window that downtime lets go by."""
    downtime = store.first(Downtime)
    clock, now = _after_skips(row, downtime), store.settings.now
    if downtime is None or row.id not in downtime.left_alone:
        return clock
    if not clock.window.seconds:
        return replace(clock, last_try=now)
    # It opens just after the downtime, whose last moment can still have the others' windows.
    opens = max(downtime.until + 1, clock.next_window(now).seconds)
    return replace(clock, last_try=Moment(now.scene, opens - clock.window.seconds))


def schedule_words(store: Store, row: SavedClock, now: Moment) -> str:
    """When the clock is next to be tried, or how it ended, for the GM."""
    downtime = store.first(Downtime)
    if row.running and downtime and row.id in downtime.left_alone:
        return "left alone for the rest of the downtime"
    return window_words(_after_skips(row, downtime), now)


def _after_skips(row: SavedClock, downtime: Downtime | None) -> Clock:
    skipped = downtime.skipped.get(row.id) if downtime else None
    if skipped and skipped.tries == row.clock.tries:
        return replace(row.clock, last_try=skipped.opened)
    return row.clock
