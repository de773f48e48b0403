"""Clocks and downtime, as the campaign keeps them."""

from msgspec import Struct
from msgspec.structs import replace

from parley.social_combat import Clock, ClockState
from parley.storage.rows import Index, Row
from parley.table import Moment
from parley.table.words import Word


class Visibility(Word):
    """How much of a clock the players see."""

    HIDDEN = "hidden"
    NAME = "name"
    FULL = "full"


class SavedClock(Row, frozen=True, kw_only=True):
    """One side's clock against an opponent's defense.

    `hero` is the side, or None for the party, and `npc` is the opponent. In a race the side can be
    an NPC, and in a `debate` that NPC's opponent is a hero. The clocks of a race all have the id
    of the first as their `race`, and try in the order of their ids.

    `held` is the clock without its first unannounced try and those after it. `rewarded` is whether
    the GM has given the step up in the relationship that a win offers.
    """

    table = "clocks"
    refers_to = {"hero": "characters", "npc": "characters", "race": "clocks"}
    indexes = (
        Index(("npc",)),
        Index(("hero",)),
        Index(("race",)),
        Index(("running",)),
        Index(("shown",)),
    )
    hero: int | None
    npc: int
    defense: int
    clock: Clock
    goal: str = ""
    running: bool = False
    shown: Visibility = Visibility.HIDDEN
    held: Clock | None = None
    race: int | None = None
    debate: bool = False
    rewarded: bool = False

    def reveals(self) -> dict[str, object]:
        return {
            f"the clock “{self.goal}”": self.shown is not Visibility.HIDDEN,
            "a clock's progress": self.shown is Visibility.FULL,
        }

    @property
    def characters(self) -> list[int]:
        return [self.npc] if self.hero is None else [self.hero, self.npc]

    def with_clock(self, clock: Clock) -> "SavedClock":
        return replace(self, clock=clock, running=clock.state is ClockState.RUNNING)


class SkippedWindow(Struct, frozen=True):
    """The last window that was skipped, which counts until the clock has had more `tries`."""

    tries: int
    opened: Moment


class Downtime(Row, frozen=True, kw_only=True):
    """The stretch of downtime under way, which lasts `until` so many seconds of game time.

    `skipped` is by the id of the clock. Those `left_alone` are offered no more windows in it.
    """

    table = "downtime"
    refers_to = {"left_alone": "clocks"}
    until: int
    skipped: dict[int, SkippedWindow] = {}
    left_alone: tuple[int, ...] = ()

    def reveals(self) -> dict[str, object]:
        return {}
