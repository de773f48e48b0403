"""What Social Combat's actions report."""

from parley.engine.reports import CheckReport, Report, Who
from parley.social_combat import Clock, ClockState, TryResult
from parley.table import Term


class TryReport(CheckReport, frozen=True, kw_only=True, tag="try"):
    """`result` and `total` are None where the GM awarded the try.

    `hero` is who rolled and `npc` the opponent, even on an NPC's own clock. `declared` is the part
    of the result's `added` that the players know: counted help and a tag.
    """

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
    helpers: tuple[str, ...] = ()
    declared: tuple[Term, ...] = ()

    def sighting_ids(self) -> list[int]:
        return [self.sighting]


class ClockReport(Report, frozen=True, kw_only=True):
    """`clocks` are the ids of every side of its race, and `defenses` those that the sides face."""

    clock: int
    defense: int
    size: int
    progress: int
    state: ClockState
    warning: str = ""
    clocks: tuple[int, ...] = ()
    defenses: tuple[int, ...] = ()
