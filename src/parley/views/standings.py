"""How NPCs stand to heroes, as the GM sees it."""

from msgspec import Struct

from parley.diplomacy import Relationship
from parley.storage.changes import versions
from parley.storage.store import Store
from parley.world.characters import Character, party_of
from parley.world.standings import Standing, standing_of


class StandingCard(Struct, frozen=True):
    """`shown` is what players see of the relationship: hidden, true, or another relationship."""

    npc: str
    hero: str
    relationship: str
    inclination: int
    reason: str
    successes: int
    failures: int
    momentum: int
    stance: Relationship | None
    shown: str


def standing_card(store: Store, npc: Character, hero: Character) -> StandingCard:
    standing = standing_of(store, npc, hero)
    so_far = standing.with_npc(npc)
    return StandingCard(
        npc.name,
        hero.name,
        so_far.relationship,
        standing.inclination,
        standing.reason,
        so_far.successes,
        so_far.failures,
        so_far.momentum,
        standing.stance
        if standing.fought and standing.fought == store.settings.now.scene
        else None,
        (standing.shown_as or "true") if standing.shown else "hidden",
    )


def grid(store: Store) -> list[list[StandingCard]]:
    """A row for each NPC who has been met, with its standing to each hero."""
    heroes = party_of(store)
    npcs = store.find(Character, removed=False, met=True, hero=False, order="key") if heroes else []
    return [[standing_card(store, npc, hero) for hero in heroes] for npc in npcs]


def standing_over_time(store: Store, npc: Character, hero: Character) -> list[tuple[int, str]]:
    """The scene of each change in the relationship, from its start to the present scene."""
    points = [(1, npc.attitude)]
    for scene, standing in versions(store, Standing, standing_of(store, npc, hero).id):
        relationship = standing.with_npc(npc).relationship
        if relationship != points[-1][1]:
            points.append((scene, relationship))
    return [*points, (store.settings.now.scene, points[-1][1])]
