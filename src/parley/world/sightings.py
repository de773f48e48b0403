"""The players' side of each check."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import CheckReport
from parley.engine.turn import Turn
from parley.storage.conditions import above
from parley.storage.rows import Index, Row
from parley.storage.store import Store
from parley.world.characters import Character


class Sighting(Row, frozen=True, kw_only=True):
    """The players' side of one check: all that they may ever learn of it.

    `dice` is theirs at once, `outcome` once announced, and `stakes` only at an open table.
    """

    table = "sightings"
    refers_to = {"hero": "characters", "npcs": "characters", "clock": "clocks"}
    indexes = (Index(("scene",)),)
    what: str
    hero: int
    npcs: tuple[int, ...]
    scene: int
    dice: str = ""
    outcome: str = ""
    stakes: str = ""
    clock: int | None = None
    announced: bool = False

    def reveals(self) -> dict[str, object]:
        return {"the outcome of a check": self.announced and self.outcome}


class Announced(Struct, frozen=True):
    """The event when the players have been told a check's outcome."""

    check: CheckReport


def open_sighting(
    turn: Turn, what: str, hero: Character, npcs: Iterable[Character], stakes: str = ""
) -> int:
    """Start the players' side of a check, for `fill_sighting` to complete."""
    sighting = Sighting(
        what=what,
        hero=hero.id,
        npcs=tuple(npc.id for npc in npcs),
        scene=turn.settings.now.scene,
        stakes=stakes,
        announced=turn.settings.auto_announce,
    )
    return turn.store.put(sighting).id


def fill_sighting(turn: Turn, sighting: int, **parts: object) -> Sighting:
    return turn.store.put(replace(turn.store.get(Sighting, sighting), **parts))


def sightings_of(store: Store, check: CheckReport) -> list[Sighting]:
    return [store.get(Sighting, n) for n in check.sighting_ids()]


def untold_after(store: Store, sighting: int) -> list[Sighting]:
    return store.find(Sighting, id=above(sighting), announced=False)


def can_announce(store: Store, check: CheckReport) -> bool:
    """Whether announcing the check would tell the players anything."""
    untold = [each for each in sightings_of(store, check) if not each.announced]
    return any(not s.npcs or any(store.get(Character, n).known for n in s.npcs) for s in untold)
