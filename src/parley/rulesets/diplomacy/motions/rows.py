"""What a campaign remembers of motions."""

from msgspec import Struct

from parley.diplomacy import MotionState, Outcome, Vote, vote_of
from parley.storage.rows import Index, Row
from parley.storage.store import Store


class Announcement(Struct, frozen=True):
    """What the GM last told the players of a motion. `votes` are by the voter's id."""

    state: MotionState
    votes: dict[int, Vote]


class Motion(Row, frozen=True, kw_only=True):
    """One topic before a group. Without `needs`, it needs more than half of the members.

    The tally is counted afresh each time. `noted` is the state that the journal last recorded.
    """

    table = "motions"
    refers_to = {"group": "groups"}
    indexes = (Index(("key", "group"), unique=True),)
    group: int
    topic: str
    key: str
    needs: int | None = None
    noted: MotionState = MotionState.OPEN
    announced: Announcement | None = None

    def reveals(self) -> dict[str, object]:
        return {"a motion": self.announced}

    @property
    def news_key(self) -> str:
        return f"motion {self.group} {self.key}"


class Response(Struct, frozen=True):
    """How an NPC answered a hero's bargain on the topic."""

    hero: int
    outcome: Outcome
    counter_taken: bool | None
    sighting: int

    @property
    def vote(self) -> Vote:
        return vote_of(self.outcome, self.counter_taken)


class Ballot(Row, frozen=True, kw_only=True):
    """Where one NPC stands on a motion. An outsider can have one, which counts if it joins.

    `deal` is its rating, and None the neutral one. A vote that the GM has `set` outranks the
    `response`, until there is a new one.
    """

    table = "ballots"
    refers_to = {"motion": "motions", "npc": "characters"}
    indexes = (Index(("motion", "npc"), unique=True),)
    motion: int
    npc: int
    deal: str | None = None
    set: Vote | None = None
    response: Response | None = None

    def reveals(self) -> dict[str, object]:
        return {}

    @property
    def vote(self) -> Vote | None:
        return self.set or (self.response.vote if self.response else None)


def ballot_of(store: Store, motion: Motion, npc: int) -> Ballot:
    """The NPC's ballot, which is blank and unsaved if nothing is known of it."""
    return store.first(Ballot, motion=motion.id, npc=npc) or Ballot(motion=motion.id, npc=npc)
