"""A clock, as the campaign keeps it."""

from msgspec.structs import replace

from parley.social_combat import Clock, ClockState
from parley.storage.rows import Index, Row
from parley.table.words import Word


class Visibility(Word):
    """How much of a clock the players see."""

    HIDDEN = "hidden"
    NAME = "name"
    FULL = "full"


class SavedClock(Row, frozen=True, kw_only=True):
    """A Social Combat clock, for one hero or, with none, the party.

    `held` is the clock that players go on seeing while a try is unannounced.
    """

    table = "clocks"
    refers_to = {"hero": "characters", "npc": "characters"}
    indexes = (
        Index(("npc",)),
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

    def reveals(self) -> dict[str, object]:
        return {
            f"the clock “{self.goal}”": self.shown is not Visibility.HIDDEN,
            "a clock's progress": self.shown is Visibility.FULL,
        }

    def with_clock(self, clock: Clock) -> "SavedClock":
        return replace(self, clock=clock, running=clock.state is ClockState.RUNNING)
