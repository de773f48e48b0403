"""The characters whom the players know."""

from msgspec import Struct

from parley.storage.store import Store
from parley.world.characters import Character, party_of


class KnownCast(Struct, frozen=True):
    """By id, in the order of their names. Nothing shown to players names anyone else."""

    heroes: dict[int, Character]
    npcs: dict[int, Character]


def known_cast(store: Store) -> KnownCast:
    known = store.find(Character, removed=False, known=True, order="key")
    heroes = {hero.id: hero for hero in party_of(store)}
    return KnownCast(heroes, {npc.id: npc for npc in known if not npc.hero})
