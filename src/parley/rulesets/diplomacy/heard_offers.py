"""Counter-offers as the players last heard. One that has lapsed in secret is still open to them."""

from collections.abc import Iterator
from typing import Any

from parley.rulesets.diplomacy.counter_offers import SEEN, Decision
from parley.rulesets.diplomacy.replies import BARGAIN, PLEA
from parley.rulesets.diplomacy.rows import Offer
from parley.storage.conditions import above, one_of
from parley.storage.store import Store
from parley.table.words import fold
from parley.world.sightings import Sighting, npcs_in_sight


def heard_offers(store: Store, **wanted: Any) -> Iterator[Sighting]:
    """The sighting of each that they have yet to answer, as far as they know."""
    for each in store.find(Sighting, outcome=SEEN[Decision.MAKE], announced=True, **wanted):
        if store.first(Offer, sighting=each.id) or not _is_seen_replaced(store, each):
            yield each


def _is_seen_replaced(store: Store, offer: Sighting) -> bool:
    """Whether all who made it have since been heard to answer the hero on the same topic."""
    waiting = {npc.id for npc in npcs_in_sight(store, offer) if not npc.removed}
    if not waiting:
        return False
    bargains = one_of([BARGAIN, PLEA])
    told = store.each(Sighting, id=above(offer.id), hero=offer.hero, what=bargains, announced=True)
    for later in told:
        if fold(later.topic) == fold(offer.topic):
            waiting -= {npc.id for npc in npcs_in_sight(store, later)}
            if not waiting:
                return True
    return False
