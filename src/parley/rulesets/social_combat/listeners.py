"""What becomes of the clocks when a character leaves play, and how they stand as time passes."""

from collections.abc import Iterator

from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.rulesets.social_combat.clocks import abandon
from parley.rulesets.social_combat.races import can_be_tried
from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.windows import schedule_words
from parley.rulesets.social_combat.wording import title_of
from parley.table.words import pips
from parley.world.characters import Withdrawn
from parley.world.timeline.scenes import TimeMovedOn


def withdraw_from_clocks(turn: Turn, event: Withdrawn) -> Iterator[Line]:
    """The dead and the gone can come back, so their clocks wait. Anyone else's are abandoned."""
    store = turn.store
    for row in store.find(SavedClock, running=True):
        if event.character.id not in row.characters:
            continue
        words = f"{title_of(store, row)}, at {pips(row.clock.progress, row.clock.size)}"
        if event.why in ("dead", "gone"):
            yield Line("Clock left open", words)
        else:
            abandon(turn, row)
            yield Line("Clock ended", words)


def window_lines(turn: Turn, event: TimeMovedOn) -> Iterator[Line]:
    store = turn.store
    for row in store.find(SavedClock, running=True):
        if can_be_tried(store, row):
            when = schedule_words(store, row, event.now)
            yield Line("Clock", f"{title_of(store, row)}: {when}")
