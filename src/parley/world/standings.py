"""How one NPC stands to one hero."""

from parley.diplomacy import Friendship, Relationship
from parley.diplomacy.befriending import FAILURES_TO_FALL, SUCCESSES_TO_RISE
from parley.storage.rows import Index, Row
from parley.storage.store import Store
from parley.table.words import pips
from parley.world.characters import Character


class Standing(Row, frozen=True, kw_only=True):
    """How one NPC stands to one hero. Until it has a `friendship`, the NPC's attitude holds.

    `tried` and `fought` are the scenes of the last befriending try and the last fight, and
    `stance` lasts for that fight. Players see the relationship if it is `shown`, or `shown_as`
    in its place; `held` is what they go on seeing while a change is unannounced.
    """

    table = "standings"
    refers_to = {"npc": "characters", "hero": "characters"}
    indexes = (
        Index(("npc", "hero"), unique=True),
        Index(("hero",)),
    )
    npc: int
    hero: int
    friendship: Friendship | None = None
    inclination: int = 0
    reason: str = ""
    tried: int | None = None
    fought: int | None = None
    stance: Relationship = Relationship.ENEMY
    shown: bool = False
    shown_as: str | None = None
    held: str | None = None

    def reveals(self) -> dict[str, object]:
        return {"a relationship": self.shown and (self.shown_as or "true")}

    def with_npc(self, npc: Character) -> Friendship:
        return self.friendship or Friendship(npc.attitude)


def standing_of(store: Store, npc: Character, hero: Character) -> Standing:
    """The pair's standing, which is blank and unsaved if they have not met."""
    found = store.first(Standing, npc=npc.id, hero=hero.id)
    return found or Standing(npc=npc.id, hero=hero.id)


def counts(friendship: Friendship) -> str:
    return (
        f"successes {pips(friendship.successes, SUCCESSES_TO_RISE)},"
        f" failures {pips(friendship.failures, FAILURES_TO_FALL)}"
    )
