"""The one door for change: an action is checked, played and journalled in one transaction."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import Report
from parley.engine.rule_sets import Rulebook
from parley.engine.turn import Action, Actor, Turn
from parley.storage import journal
from parley.storage.store import Store
from parley.table import Moment

R = TypeVar("R", bound=Report)


class TimePassed(Struct, frozen=True):
    """The event after any action that moved to another scene or time."""

    since: Moment
    now: Moment


class Played(Struct, frozen=True):
    """The event at the end of every action, for a part that sums up the store's `changes`."""


class Finished(Struct, frozen=True):
    """The event once nothing more will change, for working out what the players were `told`."""


def play(
    store: Store,
    rules: Rulebook,
    action: Action[R],
    actor: Actor,
    overriding: Collection[str] | None = None,
    is_kept: bool = True,
) -> R:
    """An action that is not kept needs no entry in the journal."""
    store.changes.clear()
    turn = Turn(store, rules, actor, overriding)
    report, when = carry_out(turn, action)
    turn.notify(Finished())
    report = replace(
        report,
        entry=journal.next_id(store),
        overruled=tuple(turn.overruled),
        told=turn.told,
    )
    if not is_kept:
        return report
    record = journal.Record(
        id=report.entry,
        kind=turn.played_as or action.kind,
        state="live",
        scene=when.scene,
        seconds=when.seconds,
        actor=actor.name,
        at=datetime.now(UTC).isoformat(timespec="microseconds"),
        report=msgspec.json.encode(report).decode(),
    )
    journal.append(store, record, turn.mentions)
    return report


def carry_out(turn: Turn, action: Action[R]) -> tuple[R, Moment]:
    """Make an action's changes and all that follow from them. The moment is when it happened."""
    began = turn.settings.now
    report = turn.with_playing(action, action.apply(turn))
    when, now = turn.finish(), turn.settings.now
    passing = turn.notify(TimePassed(began, now)) if now != began else []
    summing_up = turn.notify(Played())
    # A check that is played again is in the past, and the action that amends it sums up today.
    closing = [] if turn.again else summing_up
    return replace(report, lines=(*report.lines, *passing, *closing)), when
