"""The rows that make up a campaign's state.

A field at its default is not stored, so the defaults here are part of the file format.
"""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Deal, Friendship, Relationship
from parley.errors import MissingStatError
from parley.social_combat import Attribute, Clock, ClockState
from parley.table import HouseRules, Moment
from parley.table.words import Word, command

STAT_NAMES = {
    "level": "level",
    "wisdom": "Wisdom",
    "charisma": "Charisma",
    "diplomacy": "Diplomacy",
    "bluff": "Bluff",
    "sense_motive": "Sense Motive",
    "mighty": "Mighty",
    "deft": "Deft",
    "smart": "Smart",
}
_UNTRAINED = {"diplomacy": "charisma", "bluff": "charisma", "sense_motive": "wisdom"}


class Decides(Word):
    """How a group makes up its mind."""

    LED = "led"
    CONSENSUS = "consensus"
    ALONE = "alone"


class Visibility(Word):
    """How much of a clock the players see."""

    HIDDEN = "hidden"
    NAME = "name"
    FULL = "full"


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    table: ClassVar[str]
    id: int = 0


class Settings(Row, frozen=True, kw_only=True):
    table = "settings"
    title: str
    now: Moment = Moment()
    house: HouseRules = HouseRules()
    open_table: bool = False
    auto_announce: bool = False


class Source(Struct, frozen=True, omit_defaults=True):
    """Where an imported character came from: enough to know it again."""

    format: str
    name: str
    occurrence: int = 1
    id: str = ""
    file: str = ""


class Character(Row, frozen=True, kw_only=True):
    """A hero or an NPC. A removed one stays, unlisted, so that history keeps its subject."""

    table = "characters"
    name: str
    key: str
    hero: bool = False
    level: int | None = None
    wisdom: int | None = None
    charisma: int | None = None
    diplomacy: int | None = None
    bluff: int | None = None
    sense_motive: int | None = None
    attitude: Relationship = Relationship.INDIFFERENT
    mighty: int | None = None
    deft: int | None = None
    smart: int | None = None
    skills: tuple[str, ...] = ()
    advantage: tuple[Attribute, ...] = ()
    disadvantage: tuple[Attribute, ...] = ()
    conviction: int = 3
    full_conviction: int = 3
    fate: int = 3
    full_fate: int = 3
    note: str = ""
    derived: tuple[str, ...] = ()
    source: Source | None = None
    met: bool = False
    known: bool = False
    removed: bool = False
    talks_closed: bool = False
    closed_in_fight: int | None = None

    def bonus(self, stat: str) -> int | None:
        """A stat as play uses it: an untrained skill is its ability."""
        value: int | None = getattr(self, stat)
        return self.bonus(_UNTRAINED[stat]) if value is None and stat in _UNTRAINED else value

    def need(self, stat: str) -> int:
        if (value := self.bonus(stat)) is None:
            flag = "--" + stat.replace("_", "-")
            raise MissingStatError(
                f"{self.name} has no {STAT_NAMES[stat]}.",
                "Fill it in",
                command("edit", self.name, flag, "N"),
            )
        return value

    @property
    def attributes(self) -> dict[Attribute, int]:
        """Those of Mighty, Deft and Smart that the character has."""
        return {each: value for each in Attribute if (value := self.bonus(each)) is not None}

    @property
    def plays_diplomacy(self) -> bool:
        needed = ["diplomacy"] if self.hero else ["level", "wisdom"]
        return all(self.bonus(stat) is not None for stat in needed)


class Group(Row, frozen=True, kw_only=True):
    table = "groups"
    name: str
    key: str
    members: tuple[int, ...]
    decides: Decides
    leader: int | None = None


class Standing(Row, frozen=True, kw_only=True):
    """How one NPC stands to one hero. Until it has a `friendship`, the NPC's attitude holds.

    `tried` and `fought` are the scenes of the last befriending try and the last fight, and
    `stance` lasts for that fight. Players see the relationship if it is `shown`, or `shown_as`
    in its place; `held` is what they go on seeing while a change is unannounced.
    """

    table = "standings"
    npc: int
    hero: int
    friendship: Friendship | None = None
    inclination: int = 0
    reason: str = ""
    tried: int | None = None
    fought: int | None = None
    stance: Relationship = Relationship.ENEMY
    shown: bool = False
    shown_as: Relationship | None = None
    held: Relationship | None = None

    def with_npc(self, npc: Character) -> Friendship:
        return self.friendship or Friendship(npc.attitude)


class Proposal(Row, frozen=True, kw_only=True):
    """A topic that an NPC has heard, and the scenes in which it was last put."""

    table = "proposals"
    npc: int
    key: str
    topic: str
    scene: int
    fight: int | None = None


class Offer(Row, frozen=True, kw_only=True):
    """A counter-offer that is still open. The hero knows of it only once it is `made`."""

    table = "offers"
    hero: int
    npcs: tuple[int, ...]
    deal: Deal
    sighting: int
    topic: str = ""
    terms: str = ""
    made: bool = False
    combat: bool = False


class Encounter(Row, frozen=True, kw_only=True):
    """A Social Combat clock, for one hero or, with none, the party.

    `held` is the clock that players go on seeing while a try is unannounced.
    """

    table = "clocks"
    hero: int | None
    npc: int
    defense: int
    clock: Clock
    goal: str = ""
    running: bool = False
    shown: Visibility = Visibility.HIDDEN
    held: Clock | None = None

    def with_clock(self, clock: Clock) -> "Encounter":
        return replace(self, clock=clock, running=clock.state is ClockState.RUNNING)


class Sighting(Row, frozen=True, kw_only=True):
    """The players' side of one check: all that they may ever learn of it.

    `dice` is theirs at once, `outcome` once announced, and `stakes` only at an open table.
    """

    table = "sightings"
    what: str
    hero: int
    npcs: tuple[int, ...]
    scene: int
    dice: str = ""
    outcome: str = ""
    stakes: str = ""
    clock: int | None = None
    announced: bool = False


ROWS: dict[str, type[Row]] = {
    kind.table: kind
    for kind in (Settings, Character, Group, Standing, Proposal, Offer, Encounter, Sighting)
}
