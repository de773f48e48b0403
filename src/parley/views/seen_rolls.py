"""The checks, as far as the players may know them."""

from msgspec import Struct

from parley.engine.follow_ups import Die
from parley.storage.store import Store
from parley.table.words import listed
from parley.world.known import KnownCast
from parley.world.sightings import Sighting


class SeenRoll(Struct, frozen=True):
    """`npcs` are the known ones. `outcome` and `stakes` are empty until they may be told.

    `faces` and `total` are the hero's own, and `dice` has them in words.
    """

    scene: int
    what: str
    hero: str
    npcs: tuple[str, ...]
    dice: str
    outcome: str
    stakes: str
    faces: tuple[Die, ...] = ()
    total: int | None = None
    topic: str = ""
    offer: str = ""
    ask: str = ""
    terms: str = ""

    @property
    def title(self) -> str:
        return f"{self.what} with {listed(self.npcs)}" if self.npcs else self.what


def seen_rolls(store: Store, known: KnownCast, most: int | None) -> list[SeenRoll]:
    """The latest, oldest first."""
    open_table, seen = store.settings.open_table, list[SeenRoll]()
    for sighting in store.each(Sighting, order="-id"):
        named = tuple(sorted(known.npcs[n].name for n in sighting.npcs if n in known.npcs))
        told = sighting.announced and bool(named or not sighting.npcs)
        # A result that the GM awarded has no dice, so until it is told nothing has happened.
        if sighting.hero in known.heroes and (sighting.dice or told):
            outcome = sighting.outcome if told else ""
            stakes = sighting.stakes if open_table and named else ""
            hero = known.heroes[sighting.hero].name
            s = sighting
            terms = (s.topic, s.offer, s.ask, s.terms) if told and s.terms_told else ()
            seen.append(
                SeenRoll(
                    s.scene, s.what, hero, named, s.dice, outcome, stakes, s.faces, s.total, *terms
                )
            )
            if len(seen) == most:
                break
    return seen[::-1]
