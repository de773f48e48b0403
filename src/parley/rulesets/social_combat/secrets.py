"""What the players may see of a clock."""

from typing import ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import Report
from parley.engine.turn import Turn
from parley.odds import chance_words
from parley.rulesets.social_combat.approaches import best_on
from parley.rulesets.social_combat.choosing import OnClock
from parley.rulesets.social_combat.reports import TryReport
from parley.rulesets.social_combat.rows import SavedClock, Visibility
from parley.rulesets.social_combat.wording import title_of, window_words
from parley.storage.conditions import one_of
from parley.storage.store import Store
from parley.world.cast.revealing import still_hidden
from parley.world.characters import Character, meet
from parley.world.known import KnownCast
from parley.world.sightings import Announced, untold_after


class SeenClock(Struct, frozen=True):
    """A clock that is shown by name only has None and empty text for the rest."""

    hero: str
    npc: str
    goal: str
    progress: int | None = None
    size: int | None = None
    when: str = ""
    stakes: str = ""


class RevealClock(OnClock, frozen=True, kw_only=True):
    """Show a clock: `shown` is hidden, name or full."""

    kind: ClassVar[str] = "reveal/clock"
    aside: ClassVar[bool] = True
    shown: str = "full"

    def apply(self, turn: Turn) -> Report:
        shown = Visibility(self.shown)
        saved = turn.store.put(replace(self.saved_clock(turn.store), shown=shown, held=None))
        npc, title = turn.store.get(Character, saved.npc), title_of(turn.store, saved)
        meet(turn, npc)
        if shown is Visibility.HIDDEN:
            return Report(summary=f"Hid the clock: {title}.")
        how = "all" if shown is Visibility.FULL else "only the name"
        return Report(
            summary=f"Players see {how} of the clock: {title}.", lines=still_hidden([npc])
        )


def show_held_clock(turn: Turn, event: Announced) -> None:
    """While a later try is untold, what it changed stays held back."""
    store, check = turn.store, event.check
    if not isinstance(check, TryReport):
        return
    if all(later.clock != check.clock for later in untold_after(store, check.sighting)):
        store.put(replace(store.get(SavedClock, check.clock), held=None))


def seen_clocks(store: Store, known: KnownCast) -> tuple[SeenClock, ...]:
    heroes, npcs = known.heroes, known.npcs
    clocks = [
        _clock(store, each, heroes[each.hero].name if each.hero else "The party", npcs[each.npc])
        for each in store.find(SavedClock, shown=one_of([Visibility.NAME, Visibility.FULL]))
        if each.npc in npcs and (each.hero is None or each.hero in heroes)
    ]
    return tuple(sorted(clocks, key=msgspec.json.encode))


def _clock(store: Store, saved: SavedClock, hero: str, npc: Character) -> SeenClock:
    settings, stakes = store.settings, ""
    if settings.open_table:
        best = best_on(store, saved)
        chance = f", best chance {chance_words(best.chance)} a try" if best else ""
        stakes = f"Defense {saved.defense}{chance}"
    if saved.shown is not Visibility.FULL:
        return SeenClock(hero, npc.name, saved.goal, stakes=stakes)
    clock = saved.held or saved.clock
    when = "awaiting the GM" if saved.held else window_words(clock, settings.now)
    return SeenClock(hero, npc.name, saved.goal, clock.progress, clock.size, when, stakes)
