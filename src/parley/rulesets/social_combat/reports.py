"""What Social Combat's actions report."""

from parley.engine.reports import CheckReport, Report, Who
from parley.social_combat import Clock, ClockState, TryResult


class TryReport(CheckReport, frozen=True, kw_only=True, tag="try"):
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

    def sighting_ids(self) -> list[int]:
        return [self.sighting]


class ClockReport(Report, frozen=True, kw_only=True):
    clock: int
    defense: int
    size: int
    progress: int
    state: ClockState
    warning: str = ""
