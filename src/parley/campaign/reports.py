"""What an action reports. Terminal, page, JSON and journal all show this one object."""

from msgspec import Struct

from parley.campaign.records import Character
from parley.diplomacy import (
    BargainResult,
    BefriendResult,
    Deal,
    OpposedResult,
    Outcome,
    Relationship,
)
from parley.social_combat import Clock, ClockState, TryResult
from parley.table.words import Word


class Tone(Word):
    """How the news is for the heroes."""

    PLAIN = "plain"
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"


class Line(Struct, frozen=True):
    label: str
    text: str


class Report(Struct, frozen=True, kw_only=True):
    """`entry` is the journal entry's id; `overruled` lists the rules that the GM forced."""

    summary: str = ""
    lines: tuple[Line, ...] = ()
    tone: Tone = Tone.PLAIN
    entry: int = 0
    overruled: tuple[str, ...] = ()


class Who(Struct, frozen=True):
    """A character, with the name that it had at the time."""

    id: int
    name: str

    @classmethod
    def of(cls, character: Character) -> "Who":
        return cls(character.id, character.name)


class Reply(Struct, frozen=True):
    """One check of a bargain, whom it was against, and what it left in the campaign.

    `closed` maps each NPC whose talks it closed to how they were before.
    """

    name: str
    npcs: tuple[Who, ...]
    result: BargainResult
    sighting: int = 0
    offer: int | None = None
    closed: dict[int, tuple[bool, int | None]] = {}


class BargainReport(Report, frozen=True, kw_only=True, tag_field="check_kind", tag="bargain"):
    """The outcome keys are those of the first of `replies`, or the one just rerolled."""

    difficulty: int
    total: int | None
    margin: int | None
    outcome: Outcome
    counter_offer: Deal | None
    stance: Relationship | None
    hero: Who
    about: str
    offer: str
    ask: str
    replies: tuple[Reply, ...]


class BefriendReport(Report, frozen=True, kw_only=True, tag_field="check_kind", tag="befriend"):
    """`relationship`, `successes` and `failures` are as they stand afterwards."""

    difficulty: int
    total: int | None
    relationship: Relationship
    successes: int
    failures: int
    hero: Who
    npc: Who
    result: BefriendResult
    sighting: int
    warning: str = ""


class OpposedReport(Report, frozen=True, kw_only=True, tag_field="check_kind", tag="opposed"):
    """`sightings` maps each hero's id to the players' side of their roll."""

    winner: str
    totals: dict[str, int]
    sides: tuple[Who, ...]
    judge: Who | None
    about: str
    result: OpposedResult
    sightings: dict[int, int]


class TryReport(Report, frozen=True, kw_only=True, tag_field="check_kind", tag="try"):
    """`result` and `total` are None where the GM awarded the try."""

    total: int | None
    success: bool
    progress: int
    size: int
    won: bool
    state: ClockState
    defense: int
    hero: Who
    npc: Who
    goal: str
    description: str
    clock: int
    before: Clock
    result: TryResult | None
    sighting: int
    warning: str = ""


class ClockReport(Report, frozen=True, kw_only=True):
    clock: int
    defense: int
    size: int
    progress: int
    state: ClockState
    warning: str = ""


class CharacterReport(Report, frozen=True, kw_only=True):
    id: int
    name: str


class TimeReport(Report, frozen=True, kw_only=True):
    scene: int
    seconds: int


CheckReport = BargainReport | BefriendReport | OpposedReport | TryReport


def sightings_of(report: CheckReport) -> list[int]:
    if isinstance(report, BargainReport):
        return [reply.sighting for reply in report.replies]
    if isinstance(report, OpposedReport):
        return list(report.sightings.values())
    return [report.sighting]
