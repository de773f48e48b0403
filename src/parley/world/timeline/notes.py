"""The GM's own notes."""

from typing import ClassVar

from parley.engine.reports import Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.table import limits
from parley.world import names
from parley.world.characters import meet


class Note(Request, frozen=True):
    """Write a note in the journal, and in the histories of those it is `about`."""

    kind: ClassVar[str] = "note"
    aside: ClassVar[bool] = True
    text: str
    about: tuple[str, ...] = ()

    def apply(self, turn: Turn) -> Report:
        if not (text := limits.short(self.text, "A note")):
            raise BadInputError("The note is empty.")
        meet(turn, *(names.character(turn.store, name) for name in self.about))
        return Report(summary=f"Note: {text}")
