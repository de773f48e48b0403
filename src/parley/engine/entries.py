"""The journal, as it is read."""

from typing import Any

import msgspec
from msgspec import Struct

from parley.engine.nights import night_of
from parley.engine.reports import Line, Report, Tone
from parley.storage.journal import Record
from parley.table.time import day_number


class Entry(Struct, frozen=True):
    """One action. `report` is everything that it reported at the time, as plain data.

    `day` is in game time, from 1. `at` is the real time, in UTC, and `night` the date of the night
    of play; a campaign kept neither while it was in format 1.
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
    day: int
    night: str | None
    scene_title: str


def entry_of(record: Record, scene_title: str = "") -> Entry:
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
        day=day_number(record.seconds),
        night=night_of(record.at),
        scene_title=scene_title,
    )
