"""Moving on to the next scene, or through game time."""

from typing import ClassVar

from msgspec import Struct

from parley.engine.reports import Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.table import Moment, Span, Unit, limits


class TimeReport(Report, frozen=True, kw_only=True):
    scene: int
    seconds: int


class NewScene(Request, frozen=True):
    """Start the next scene. No game time passes."""

    kind: ClassVar[str] = "scene"
    title: str = ""

    def apply(self, turn: Turn) -> TimeReport:
        title = limits.short(self.title, "A scene's title", limits.NAME)
        turn.move_to(turn.settings.now.after(Span(1, Unit.SCENE)))
        scene = f"Scene {turn.settings.now.scene}"
        return _report(turn, f"{scene}: {title}" if title else f"{scene} begins.")


class Advance(Request, frozen=True):
    """Move game time on, as in `3 days`. An hour or more starts a new scene."""

    kind: ClassVar[str] = "advance"
    span: str

    def apply(self, turn: Turn) -> TimeReport:
        span = Span.parse(self.span)
        turn.move_to(turn.settings.now.after(span))
        return _report(turn, f"{span} later: {turn.settings.now}.")


class TimeMovedOn(Struct, frozen=True):
    """The event when the GM moves time on for its own sake, and wants to hear how things stand."""

    now: Moment


def _report(turn: Turn, summary: str) -> TimeReport:
    now = turn.settings.now
    lines = tuple(turn.notify(TimeMovedOn(now)))
    return TimeReport(summary=summary, lines=lines, scene=now.scene, seconds=now.seconds)
