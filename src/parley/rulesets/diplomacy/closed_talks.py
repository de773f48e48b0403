"""Talks that are over: closing them, taking that back after a reroll, and reopening them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import ConflictError, Remedy, RuleError
from parley.rulesets.diplomacy.rows import Breakdown
from parley.storage.store import Store
from parley.table.words import listed
from parley.world import names
from parley.world.characters import Character, meet

# Whether talks are closed and, if a plea closed them, in which scene.
Talks = tuple[bool, int | None]


def closed_among(store: Store, npcs: Iterable[Character], combat: bool) -> list[Character]:
    """Ruling: talks that closed before a fight do not bar a plea during it."""
    scene = store.settings.now.scene
    return [n for n in npcs if n.talks_closed and (not combat or n.closed_in_fight == scene)]


def closed_prohibitions(
    store: Store, npcs: Sequence[Character], combat: bool
) -> Iterator[RuleError]:
    for npc in closed_among(store, npcs, combat):
        yield RuleError(
            "talks_closed",
            f"Talks with {npc.name} are over: they will hear no more deals.",
            "Reopen them",
            remedy=Remedy("reopen", {"npc": npc.name}, label="Reopen talks"),
        )


def closed_words(store: Store, npcs: Iterable[Character], combat: bool = False) -> str:
    """A sentence for odds and advice, or nothing where all of them will still talk."""
    if not (closed := closed_among(store, npcs, combat)):
        return ""
    whom = listed(npc.name for npc in closed)
    return f"Talks with {whom} are over, so nobody can ask until you reopen them."


def close_talks(store: Store, npc: Character, sighting: int, fight: int | None) -> Talks:
    """Close them for this check, and return how they were."""
    if npc.talks_closed and not store.first(Breakdown, npc=npc.id):
        store.put(Breakdown(npc=npc.id, fight=npc.closed_in_fight))
    store.put(Breakdown(npc=npc.id, sighting=sighting, fight=fight))
    store.put(replace(npc, talks_closed=True, closed_in_fight=fight))
    return npc.talks_closed, npc.closed_in_fight


def take_back_closing(store: Store, npc: Character, sighting: int, before: Talks) -> None:
    """One check no longer closes the talks. Any other that closed them still does."""
    own = store.first(Breakdown, npc=npc.id, sighting=sighting)
    if own:
        store.delete(own)
    if other := store.first(Breakdown, npc=npc.id, order="-id"):
        closed, fight = True, other.fight
    else:
        # A check of format 1 has no row, and only its report knows how things were.
        closed, fight = (False, None) if own else before
    store.put(replace(npc, talks_closed=closed, closed_in_fight=fight))


class Reopen(Request, frozen=True):
    """Have an NPC or group hear deals again."""

    kind: ClassVar[str] = "reopen"
    npc: str | tuple[str, ...]

    def apply(self, turn: Turn) -> Report:
        store = turn.store
        npcs = names.members(store, self.npc)
        if not (closed := [npc for npc in npcs if npc.talks_closed]):
            raise ConflictError(f"Talks with {listed(npc.name for npc in npcs)} are open.")
        for npc in closed:
            for breakdown in store.find(Breakdown, npc=npc.id):
                store.delete(breakdown)
            meet(turn, store.put(replace(npc, talks_closed=False, closed_in_fight=None)))
        return Report(summary=f"Reopened talks with {listed(npc.name for npc in closed)}.")
