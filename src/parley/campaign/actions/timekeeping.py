"""Scenes, game time and the GM's own notes."""

from typing import ClassVar

from parley.campaign import names, telling
from parley.campaign.encounters import title_of
from parley.campaign.records import Encounter
from parley.campaign.reports import Line, Report, TimeReport
from parley.campaign.turn import Request, Turn
from parley.errors import BadInputError
from parley.table import Span, Unit, limits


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


def _report(turn: Turn, summary: str) -> TimeReport:
    now = turn.settings.now
    lines = tuple(
        Line("Clock", f"{title_of(turn.store, each)}: {telling.window_words(each.clock, now)}")
        for each in turn.store.find(Encounter, "running = 1")
    )
    return TimeReport(summary=summary, lines=lines, scene=now.scene, seconds=now.seconds)


class Note(Request, frozen=True):
    """Write a note in the journal, and in the histories of those it is `about`."""

    kind: ClassVar[str] = "note"
    text: str
    about: tuple[str, ...] = ()

    def apply(self, turn: Turn) -> Report:
        if not (text := limits.short(self.text, "A note")):
            raise BadInputError("The note is empty.")
        turn.meet(*(names.character(turn.store, name) for name in self.about))
        return Report(summary=f"Note: {text}")
