"""What a campaign remembers of bargains."""

from msgspec.structs import force_setattr

from parley.diplomacy import Deal
from parley.storage.rows import Index, Row


class Proposal(Row, frozen=True, kw_only=True):
    """A topic that an NPC has heard, and the scenes in which it was last put.

    `struck` is the sighting of a counter-offer on it that has been taken since. Where the situation
    has `changed`, the topic can be put again, and `struck` is a counter-offer that was still open.
    """

    table = "proposals"
    refers_to = {"npc": "characters"}
    indexes = (Index(("npc", "key"), unique=True),)
    npc: int
    key: str
    topic: str
    scene: int
    fight: int | None = None
    struck: int | None = None
    changed: bool = False

    def reveals(self) -> dict[str, object]:
        return {}


class Offer(Row, frozen=True, kw_only=True):
    """A counter-offer that is still open. The hero knows of it only once it is `made`."""

    table = "offers"
    refers_to = {"hero": "characters", "npcs": "characters", "sighting": "sightings"}
    indexes = (Index(("sighting",)), Index(("hero",)))
    hero: int
    npcs: tuple[int, ...]
    deal: str
    sighting: int
    topic: str = ""
    terms: str = ""
    made: bool = False
    combat: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "deal", Deal.if_printed(self.deal))

    def reveals(self) -> dict[str, object]:
        return {"a counter-offer": self.made}


class Breakdown(Row, frozen=True, kw_only=True):
    """One check that closed an NPC's talks. They stay closed while any such check stands.

    `fight` is its scene, if it was a plea. One with no `sighting` is a check of format 1.
    """

    table = "breakdowns"
    refers_to = {"npc": "characters", "sighting": "sightings"}
    indexes = (Index(("npc",)),)
    npc: int
    sighting: int | None = None
    fight: int | None = None

    def reveals(self) -> dict[str, object]:
        return {}


class Fight(Row, frozen=True, kw_only=True):
    """The GM's word on whether an NPC is in combat. It holds for one `scene`."""

    table = "fights"
    refers_to = {"npc": "characters"}
    indexes = (Index(("npc",), unique=True),)
    npc: int
    scene: int
    on: bool

    def reveals(self) -> dict[str, object]:
        return {}
