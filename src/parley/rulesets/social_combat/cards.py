"""A clock as the GM sees it."""

from msgspec import Struct

from parley.rulesets.social_combat.races import characters_in, next_side, sides_of
from parley.rulesets.social_combat.rows import SavedClock, Visibility
from parley.rulesets.social_combat.windows import as_scheduled, schedule_words
from parley.rulesets.social_combat.wording import title_of
from parley.social_combat import ClockState
from parley.storage.store import Store
from parley.table.words import listed
from parley.world.characters import Character


class ClockCard(Struct, frozen=True):
    """`hero` is the side, or None for the party, and `npc` its opponent.

    The clocks of a race share its number in `race`, and one of them has the next `turn`.
    """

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
    race: int | None = None
    turn: bool = False


def clock_card(store: Store, row: SavedClock) -> ClockCard:
    clock, now = row.clock, store.settings.now
    *side, opponent = everyone = characters_in(store, row)
    away = [f"{each.name} is {each.retired}" for each in everyone if each.retired and row.running]
    return ClockCard(
        id=row.id,
        title=title_of(store, row),
        hero=side[0].name if side else None,
        npc=opponent.name,
        goal=row.goal,
        defense=row.defense,
        progress=clock.progress,
        size=clock.size,
        window=str(clock.window),
        tries=clock.tries,
        limit=clock.limit,
        state=clock.state,
        open=row.running and not away and as_scheduled(store, row).next_window(now) == now,
        when=f"waiting, as {listed(away)}" if away else schedule_words(store, row, now),
        shown=row.shown,
        race=row.race,
        turn=row.race is not None and next_side(store, sides_of(store, row), now) == row,
    )


def running_clocks(store: Store) -> tuple[ClockCard, ...]:
    return tuple(clock_card(store, each) for each in store.find(SavedClock, running=True))


def clocks_of(store: Store, character: Character) -> tuple[ClockCard, ...]:
    """The running clocks that a hero has a part in, or all those that an NPC has."""
    if character.hero:
        running = store.find(SavedClock, running=True)
        found = [row for row in running if row.hero is None or character.id in row.characters]
    else:
        found = clocks_with(store, character.id)
    return tuple(clock_card(store, row) for row in found)


def clocks_with(store: Store, npc: int) -> list[SavedClock]:
    """Those against an NPC and its own, oldest first."""
    found = [*store.find(SavedClock, npc=npc), *store.find(SavedClock, hero=npc)]
    return sorted(found, key=lambda row: row.id)
