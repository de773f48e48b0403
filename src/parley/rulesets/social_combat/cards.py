"""A clock as the GM sees it."""

from msgspec import Struct

from parley.rulesets.social_combat.rows import SavedClock, Visibility
from parley.rulesets.social_combat.wording import title_of, window_words
from parley.social_combat import ClockState
from parley.storage.store import Store
from parley.world.characters import Character


class ClockCard(Struct, frozen=True):
    """`hero` is None for the party's clock."""

    id: int
    title: str
    hero: str | None
    npc: str
    goal: str
    defense: int
    progress: int
    size: int
    window: str
    tries: int
    limit: int | None
    state: ClockState
    open: bool
    when: str
    shown: Visibility


def clock_card(store: Store, saved: SavedClock) -> ClockCard:
    clock, now = saved.clock, store.settings.now
    return ClockCard(
        saved.id,
        title_of(store, saved),
        store.get(Character, saved.hero).name if saved.hero else None,
        store.get(Character, saved.npc).name,
        saved.goal,
        saved.defense,
        clock.progress,
        clock.size,
        str(clock.window),
        clock.tries,
        clock.limit,
        clock.state,
        saved.running and clock.next_window(now) == now,
        window_words(clock, now),
        saved.shown,
    )


def running_clocks(store: Store) -> tuple[ClockCard, ...]:
    return tuple(clock_card(store, each) for each in store.find(SavedClock, running=True))


def clocks_of(store: Store, character: Character) -> tuple[ClockCard, ...]:
    """The running clocks that a hero may try, or all those against an NPC."""
    if character.hero:
        running = store.find(SavedClock, running=True)
        found = [each for each in running if each.hero in (None, character.id)]
    else:
        found = store.find(SavedClock, npc=character.id)
    return tuple(clock_card(store, each) for each in found)
