"""The one door for secrets: all that a player may learn is built here, from allowed fields.

Nothing here carries an id, and lists are ordered by what is visible, since a gap in a
sequence would betray a hidden action.
"""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from parley.campaign import counsel, telling
from parley.campaign.records import (
    ROWS,
    Character,
    Encounter,
    Row,
    Settings,
    Sighting,
    Standing,
    Visibility,
)
from parley.campaign.store import Change, Store
from parley.diplomacy import Relationship
from parley.odds import chance_words
from parley.table.words import listed

RECENT_ROLLS = 12


class SeenHero(Struct, frozen=True):
    """A pool is None unless the hero has stats for its rule set."""

    name: str
    conviction: int | None
    fate: int | None


class SeenNpc(Struct, frozen=True):
    """`relationships` is by hero, and has only those that the GM shows."""

    name: str
    relationships: dict[str, Relationship]


class SeenClock(Struct, frozen=True):
    """A clock that is shown by name only has None and empty text for the rest."""

    hero: str
    npc: str
    goal: str
    progress: int | None = None
    size: int | None = None
    when: str = ""
    stakes: str = ""


class SeenRoll(Struct, frozen=True):
    """`npcs` are the known ones. `outcome` and `stakes` are empty until they may be told."""

    scene: int
    what: str
    hero: str
    npcs: tuple[str, ...]
    dice: str
    outcome: str
    stakes: str

    @property
    def title(self) -> str:
        return f"{self.what} with {listed(self.npcs)}" if self.npcs else self.what


class PlayerView(Struct, frozen=True):
    """`rolls` are oldest first."""

    title: str
    when: str
    heroes: tuple[SeenHero, ...]
    npcs: tuple[SeenNpc, ...]
    clocks: tuple[SeenClock, ...]
    rolls: tuple[SeenRoll, ...]


def player_view(store: Store, rolls: int | None = RECENT_ROLLS) -> PlayerView:
    """The view with its latest `rolls`, or with None all of them."""
    settings = store.settings
    heroes = {hero.id: hero for hero in store.heroes()}
    known = store.find(Character, "removed = 0 AND known = 1 ORDER BY key")
    npcs = {npc.id: npc for npc in known if not npc.hero}
    relationships: dict[int, dict[str, Relationship]] = {n: {} for n in npcs}
    where = "npc IN (SELECT id FROM characters WHERE removed = 0 AND known = 1)"
    for standing in store.find(Standing, where):
        if standing.shown and standing.npc in npcs and standing.hero in heroes:
            truth = standing.held or standing.with_npc(npcs[standing.npc]).relationship
            relationships[standing.npc][heroes[standing.hero].name] = standing.shown_as or truth
    clocks = [
        _clock(store, each, heroes[each.hero].name if each.hero else "The party", npcs[each.npc])
        for each in store.find(Encounter, "shown = 1")
        if each.npc in npcs and (each.hero is None or each.hero in heroes)
    ]
    return PlayerView(
        settings.title,
        str(settings.now),
        tuple(map(_hero, heroes.values())),
        tuple(SeenNpc(npc.name, dict(sorted(relationships[n].items()))) for n, npc in npcs.items()),
        tuple(sorted(clocks, key=msgspec.json.encode)),
        tuple(_rolls(store, heroes, npcs, rolls)),
    )


def _hero(hero: Character) -> SeenHero:
    conviction = hero.conviction if hero.plays_diplomacy else None
    return SeenHero(hero.name, conviction, hero.fate if hero.attributes else None)


def _clock(store: Store, encounter: Encounter, hero: str, npc: Character) -> SeenClock:
    settings, stakes = store.settings, ""
    if settings.open_table:
        best = counsel.best_on(store, encounter)
        chance = f", best chance {chance_words(best.chance)} a try" if best else ""
        stakes = f"Defense {encounter.defense}{chance}"
    if encounter.shown is not Visibility.FULL:
        return SeenClock(hero, npc.name, encounter.goal, stakes=stakes)
    clock = encounter.held or encounter.clock
    when = "awaiting the GM" if encounter.held else telling.window_words(clock, settings.now)
    return SeenClock(hero, npc.name, encounter.goal, clock.progress, clock.size, when, stakes)


def _rolls(
    store: Store, heroes: dict[int, Character], npcs: dict[int, Character], most: int | None
) -> list[SeenRoll]:
    open_table, seen = store.settings.open_table, list[SeenRoll]()
    for (body,) in store.sql.execute("SELECT body FROM sightings ORDER BY id DESC"):
        sighting = msgspec.json.decode(body, type=Sighting)
        named = tuple(sorted(npcs[n].name for n in sighting.npcs if n in npcs))
        told = sighting.announced and bool(named or not sighting.npcs)
        # A result that the GM awarded has no dice, so until it is told nothing has happened.
        if sighting.hero in heroes and (sighting.dice or told):
            outcome = sighting.outcome if told else ""
            stakes = sighting.stakes if open_table and named else ""
            hero = heroes[sighting.hero].name
            seen.append(
                SeenRoll(sighting.scene, sighting.what, hero, named, sighting.dice, outcome, stakes)
            )
            if len(seen) == most:
                break
    return seen[::-1]


def would_reveal(changes: Iterable[Change]) -> str:
    """What these changes would newly show the players, if anything."""
    for change in changes:
        if change.after:
            kind = ROWS[change.table]
            old = msgspec.json.decode(change.before, type=kind) if change.before else None
            for secret, fact in _facts(msgspec.json.decode(change.after, type=kind)).items():
                if fact and fact != _facts(old).get(secret):
                    return secret
    return ""


def _facts(row: Row | None) -> dict[str, object]:
    """The secrets that a row gives away, each with the form in which it does."""
    match row:
        case Settings():
            return {"Difficulties, defenses and odds": row.open_table}
        case Character(removed=False, hero=False):
            return {f"the NPC {row.name}": row.known}
        case Standing(shown=True):
            return {"a relationship": row.shown_as or "true"}
        case Encounter(shown=Visibility.NAME | Visibility.FULL):
            return {
                f"the clock “{row.goal}”": True,
                "a clock's progress": row.shown is Visibility.FULL,
            }
        case Sighting(announced=True):
            return {"the outcome of a check": True}
    return {}
