"""The sides of a race, and whose turn it is. A clock on its own is a race of one."""

from collections.abc import Sequence

from msgspec.structs import replace

from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.windows import as_scheduled
from parley.social_combat import Clock, whose_turn
from parley.storage.store import Store
from parley.table import Moment
from parley.world.characters import Character


def sides_of(store: Store, row: SavedClock) -> list[SavedClock]:
    """The clocks of this one's race in their order, with this one as it is given."""
    if row.race is None:
        return [row]
    return [row if side.id == row.id else side for side in store.find(SavedClock, race=row.race)]


def characters_in(store: Store, row: SavedClock) -> list[Character]:
    return [store.get(Character, n) for n in row.characters]


def is_npc_side(store: Store, row: SavedClock) -> bool:
    return bool(row.race and row.hero and not store.get(Character, row.hero).hero)


def can_be_tried(store: Store, row: SavedClock) -> bool:
    """A clock waits while its side or its opponent is dead or gone."""
    return row.running and not any(each.retired for each in characters_in(store, row))


def in_play(store: Store, row: SavedClock) -> Clock:
    """The clock for turns and odds, to which one that waits is as good as abandoned."""
    waits = row.running and not can_be_tried(store, row)
    return replace(row.clock, abandoned=True) if waits else as_scheduled(store, row)


def next_side(store: Store, sides: Sequence[SavedClock], now: Moment) -> SavedClock | None:
    place = whose_turn([in_play(store, side) for side in sides], now)
    return None if place is None else sides[place]
