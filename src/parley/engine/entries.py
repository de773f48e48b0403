"""The journal, as it is read."""

from typing import Any

import msgspec
from msgspec import Struct

from parley.engine.reports import Line, Report, Tone
from parley.storage.journal import Record


class Entry(Struct, frozen=True):
    """One action. `report` is everything that it reported at the time, as plain data.

    `at` is the real time, in UTC; a campaign kept none while it was in format 1.
    """

    id: int
    kind: str
    scene: int
    seconds: int
    summary: str
    lines: tuple[Line, ...]
    tone: Tone
    forced: bool
    undone: bool
    report: dict[str, Any]
    actor: str
    at: str | None


def entry_of(record: Record) -> Entry:
    report = msgspec.json.decode(record.report, type=Report)
    return Entry(
        id=record.id,
        kind=record.kind,
        scene=record.scene,
        seconds=record.seconds,
        summary=report.summary,
        lines=report.lines,
        tone=report.tone,
        forced=bool(report.overruled),
        undone=record.state != "live",
        report=msgspec.json.decode(record.report),
        actor=record.actor,
        at=record.at,
    )
