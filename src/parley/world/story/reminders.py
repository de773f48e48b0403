"""What the GM is reminded of when time passes, and when a character leaves play."""

from collections.abc import Iterator, Sequence
from typing import Any

from parley.engine.playing import TimePassed
from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.storage.conditions import between
from parley.table.words import counted
from parley.world.characters import Withdrawn
from parley.world.story.cards import Cards, PromiseCard, promises_of
from parley.world.story.due_dates import end_of_day
from parley.world.story.rows import Promise, PromiseState

_MOST_NAMED = 20


def name_those_falling_due(turn: Turn, event: TimePassed) -> Iterator[Line]:
    """Each is named when its day begins or, if that had begun, when its moment passes."""
    since, now = event.since, event.now
    new_day = end_of_day(now) > end_of_day(since)
    wanted: dict[str, Any] = {
        "state": PromiseState.OPEN,
        "due": between(since.seconds + 1, end_of_day(now) if new_day else now.seconds),
    }
    due = turn.store.find(Promise, order="due id", limit=_MOST_NAMED, **wanted)
    cards = [Cards(turn.store).promise(promise) for promise in due]
    return _lines("Due", cards, turn.store.count(Promise, **wanted) if due else 0)


def name_those_left_open(turn: Turn, event: Withdrawn) -> Iterator[Line]:
    left = promises_of(turn.store, event.character) if event.why != "recast" else []
    cards = [Cards(turn.store).promise(promise) for promise in left[:_MOST_NAMED]]
    return _lines("Still open", cards, len(left))


def _lines(label: str, cards: Sequence[PromiseCard], in_all: int) -> Iterator[Line]:
    for card in cards:
        yield Line(label, f"promise {card.number}. {card.words}")
    if more := in_all - len(cards):
        yield Line(label, f"and {counted(more, 'more promise')}")
