"""Moving on to the next scene, or through game time."""

from typing import ClassVar

from msgspec import Struct

from parley.engine.entries import entry_of
from parley.engine.reports import Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.storage.journal_search import first_in_scene
from parley.storage.store import Store
from parley.table import Moment, Span, Unit, limits
from parley.world.news import News, tell


class TimeReport(Report, frozen=True, kw_only=True):
    scene: int
    seconds: int


class NewScene(Request, frozen=True):
    """Start the next scene. No game time passes. Players see its title only if it is `shown`."""

    kind: ClassVar[str] = "scene"
    title: str = ""
    shown: bool = False

    def apply(self, turn: Turn) -> TimeReport:
        title = limits.short(self.title, "A scene's title", limits.NAME)
        turn.move_to(turn.settings.now.after(Span(1, Unit.SCENE)))
        scene = turn.settings.now.scene
        if title and self.shown:
            tell(turn, title, key=f"title {scene}", form="title")
        return _report(turn, f"Scene {scene}: {title}" if title else f"Scene {scene} begins.")


def scene_title(store: Store, scene: int) -> str:
    """The GM's title, which every format keeps in the summary of the entry that began the scene."""
    began = first_in_scene(store, scene)
    if began is None or began.kind != NewScene.kind:
        return ""
    return entry_of(began).summary.partition(": ")[2]


def seen_scene_title(store: Store, scene: int) -> str:
    shown = store.first(News, key=f"title {scene}")
    return str(shown.parts[0]) if shown else ""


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
