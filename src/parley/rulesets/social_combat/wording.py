"""Clocks in words, as a GM would say them."""

from collections.abc import Sequence

from parley.rulesets.social_combat.rows import SavedClock
from parley.social_combat import Clock, ClockState
from parley.storage.store import Store
from parley.table import Moment, Unit
from parley.table.time import length
from parley.table.words import counted, listed
from parley.world.characters import Character


def side_name(store: Store, row: SavedClock) -> str:
    return store.get(Character, row.hero).name if row.hero else "The party"


def title_of(store: Store, row: SavedClock) -> str:
    return f"{side_name(store, row)} against {store.get(Character, row.npc).name}{_goal(row)}"


def race_title(store: Store, sides: Sequence[SavedClock]) -> str:
    first = sides[0]
    if first.debate or first.race is None:
        return title_of(store, first)
    rivals = listed(side_name(store, side) for side in sides)
    return f"{rivals} for {store.get(Character, first.npc).name}{_goal(first)}"


def _goal(row: SavedClock) -> str:
    return f" ({row.goal})" if row.goal else ""


def window_words(clock: Clock, now: Moment) -> str:
    """When the clock can next be tried, or how it ended."""
    if clock.state is not ClockState.RUNNING:
        return clock.state.replace("-", " ")
    opens = clock.next_window(now)
    if opens == now:
        text = "window open"
    elif clock.window.unit is Unit.SCENE:
        text = f"next window in scene {opens.scene}"
    else:
        text = f"next window in {length(opens.seconds - now.seconds)}"
    if clock.limit is not None:
        text += f", {counted(clock.limit - clock.tries, 'try', 'tries')} left"
    return text
