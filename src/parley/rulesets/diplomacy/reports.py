"""What each Diplomacy check reports."""

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import (
    BargainResult,
    BefriendResult,
    Lie,
    OpposedResult,
    Outcome,
    Relationship,
    Speaker,
)
from parley.engine.reports import CheckReport, Who


class Reply(Struct, frozen=True):
    """One check of a bargain, whom it was against, and what it left in the campaign.

    `closed` maps each NPC whose talks it closed to how they were before. `believed` is whether
    they took a lie for the truth. The stance in `result` is the one that they then held.
    """

    name: str
    npcs: tuple[Who, ...]
    result: BargainResult
    sighting: int = 0
    offer: int | None = None
    closed: dict[int, tuple[bool, int | None]] = {}
    leader: int | None = None
    believed: bool = False

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(who.id for who in self.npcs)


class Words(Struct, frozen=True):
    """What a bargain is about. `due` is when its promises fall due, in seconds of game time.

    Where that was given as a length of time, `due_in` is its seconds from the deal being struck.
    """

    about: str = ""
    offer: str = ""
    ask: str = ""
    due: int | None = None
    due_in: int | None = None


class BargainReport(CheckReport, frozen=True, kw_only=True, tag="bargain"):
    """The outcome keys are those of the first of `replies`, or the one just rerolled."""

    difficulty: int
    total: int | None
    margin: int | None
    outcome: Outcome
    counter_offer: str | None
    stance: Relationship | None
    hero: Who
    about: str
    offer: str
    ask: str
    replies: tuple[Reply, ...]
    due: int | None = None
    due_in: int | None = None

    @property
    def words(self) -> Words:
        return Words(self.about, self.offer, self.ask, self.due, self.due_in)

    def sighting_ids(self) -> list[int]:
        return [reply.sighting for reply in self.replies]


class Approach(Struct, frozen=True):
    """How a hero goes about befriending."""

    speaker: Speaker
    deal: str
    lie: Lie | None


class Aim(Struct, frozen=True):
    """The deal that a hero will ask for, the `scenes` left to befriend in, and what they may take.

    Each is None until the GM gives it.
    """

    toward: str | None = None
    scenes: int | None = None
    may_take: int | None = None

    def a_scene_on(self) -> "Aim":
        return replace(self, scenes=self.scenes and self.scenes - 1)


class BefriendReport(CheckReport, frozen=True, kw_only=True, tag="befriend"):
    """`relationship`, `successes` and `failures` are as they stand afterwards."""

    difficulty: int
    total: int | None
    relationship: str
    successes: int
    failures: int
    hero: Who
    npc: Who
    result: BefriendResult
    sighting: int
    warning: str = ""
    advice: str = ""
    approach: Approach | None = None
    aim: Aim = Aim()

    def sighting_ids(self) -> list[int]:
        return [self.sighting]


class OpposedReport(CheckReport, frozen=True, kw_only=True, tag="opposed"):
    """`sightings` maps each hero's id to the players' side of their roll."""

    winner: str
    totals: dict[str, int]
    sides: tuple[Who, ...]
    judge: Who | None
    about: str
    result: OpposedResult
    sightings: dict[int, int]

    def sighting_ids(self) -> list[int]:
        return list(self.sightings.values())
