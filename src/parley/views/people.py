"""All that the players know of each NPC, gathered by person."""

from collections import defaultdict

from msgspec.structs import asdict

from parley.storage.store import Store
from parley.world.cast.seen_npcs import SeenNpc, seen_npcs
from parley.world.groups import Group
from parley.world.secrecy.known import Known
from parley.world.secrecy.rolls import seen_checks
from parley.world.secrecy.sentences import retold
from parley.world.secrecy.sightings import Sighting
from parley.world.story.secrets import open_promises

MOST_DEALINGS = 10


class KnownPerson(SeenNpc, frozen=True):
    """`promises` are the open ones. `dealings` are the latest told checks, the newest first."""

    factions: tuple[str, ...] = ()
    promises: tuple[str, ...] = ()
    dealings: tuple[str, ...] = ()


def known_people(store: Store, name: str | None = None) -> list[KnownPerson]:
    """In the order of their names; with a `name`, only whoever is called exactly that."""
    known = Known(store)
    wanted = {n: seen for n, seen in seen_npcs(known).items() if name in (None, seen.name)}
    faces = {n: n for n in wanted} | {m.id: m.person for m in known.unmasked if m.person in wanted}
    groups, promises = store.find(Group, shown=True, order="key"), open_promises(known)
    dealings = _dealings(known, faces)

    def person(npc: int, seen: SeenNpc) -> KnownPerson:
        own = {face for face in faces if faces[face] == npc}
        names = set(known.names(own))
        return KnownPerson(
            **asdict(seen),
            factions=tuple(g.name for g in groups if own.intersection(g.shown_members)),
            promises=tuple(p.words for p in promises if names.intersection(p.parties)),
            dealings=tuple(dealings[npc]),
        )

    return [person(*each) for each in wanted.items()]


def _dealings(known: Known, faces: dict[int, int]) -> dict[int, list[str]]:
    """By person, for some faces that each have the id of whom they are taken for."""
    found, unfinished = defaultdict[int, list[str]](list), set(faces.values())
    told = known.store.each(Sighting, announced=True, order="-scene -id")
    theirs = (each for each in told if any(faces.get(npc) in unfinished for npc in each.seen))
    people = {known.name(face): npc for face, npc in faces.items()}
    for check in seen_checks(known, theirs) if faces else ():
        rolls = defaultdict(list)
        for roll in check.rolls:
            for npc in unfinished.intersection(map(people.get, roll.npcs)):
                rolls[npc].append(roll)
        for npc, own in rolls.items():
            found[npc].append(retold(own))
        unfinished -= {npc for npc in rolls if len(found[npc]) == MOST_DEALINGS}
        if not unfinished:
            break
    return found
