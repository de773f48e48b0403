"""A stretch of downtime, taken one clock window at a time."""

from collections.abc import Collection

from msgspec import Struct

from parley.rulesets.social_combat.rows import SavedClock
from parley.storage.store import Store
from parley.table import Moment, Span, Unit, limits
from parley.table.time import SECONDS


class Downtime(Struct, frozen=True):
    """The clock whose window comes next and when it opens, if any does; and the time left."""

    saved: SavedClock | None
    opens: Moment
    left: Span | None


def downtime(store: Store, until: int, passed_over: Collection[int] = ()) -> Downtime:
    """Where downtime stands that ends at `until`, in seconds of game time."""
    now, windows = store.settings.now, []
    for each in store.find(SavedClock, running=True):
        opens = each.clock.next_window(now)
        # Scenes take no game time, so a scene's window is offered only while it is open.
        in_time = opens == now or (each.clock.window.seconds and opens.seconds <= until)
        if in_time and each.id not in passed_over:
            windows.append((each, opens))
    saved, opens = min(windows, key=lambda window: window[1].seconds, default=(None, now))
    return Downtime(saved, opens, _span_of(until - now.seconds))


def _span_of(seconds: int) -> Span | None:
    """In the largest unit that is exact, or else rounded up in the finest that is in limits."""
    if seconds <= 0:
        return None
    units = (Unit.ROUND, Unit.MINUTE, Unit.HOUR, Unit.DAY, Unit.WEEK, Unit.YEAR)
    counts = {unit: -(-seconds // SECONDS[unit]) for unit in units}
    fitting = [unit for unit in units if counts[unit] <= limits.SPAN] or [Unit.YEAR]
    exact = [unit for unit in fitting if seconds % SECONDS[unit] == 0]
    unit = exact[-1] if exact else fitting[0]
    return Span(counts[unit], unit)
