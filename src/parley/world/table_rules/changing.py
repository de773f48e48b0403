"""Changing the house rules and the table's settings."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import asdict, replace

from parley.engine.reports import Line, Report
from parley.engine.requests import HouseChanges, Request
from parley.engine.turn import Turn
from parley.storage.settings import Settings
from parley.table import HouseRules, Ladder
from parley.table.words import listed
from parley.world import names
from parley.world.table_rules.carrying import carry_cast
from parley.world.table_rules.events import HouseChanged


def _word(is_on: bool) -> str:
    return "on" if is_on else "off"


def house_lines(house: HouseRules) -> tuple[Line, ...]:
    return tuple(Line(house.label(key), text) for key, text in house.as_text().items())


def _changed_lines(old: HouseRules, new: HouseRules) -> Iterator[Line]:
    was = old.as_text()
    ladders = {
        "ladder": (old.relationship_ladder, new.relationship_ladder),
        "deals": (old.deal_ladder, new.deal_ladder),
    }
    for key, text in new.as_text().items():
        if text != was[key]:
            words = _rungs_changed(*ladders[key]) if key in ladders else f"{text} (was {was[key]})"
            yield Line(new.label(key), words)


def _rungs_changed(old: Ladder, new: Ladder) -> str:
    """Only the rungs that differ, since two long ladders side by side cannot be read."""
    parts = [f"{len(new)} rungs"]
    for verb, ladder, other in (("gains", new, old), ("loses", old, new)):
        if rungs := [rung.spelled for rung in ladder.rungs if rung not in other.rungs]:
            parts.append(f"{verb} {listed(rungs)}")
    return "; ".join(parts)


def settings_lines(settings: Settings) -> tuple[Line, ...]:
    return (
        Line("Title", settings.title),
        Line("Open table", _word(settings.open_table)),
        Line("Auto-announce", _word(settings.auto_announce)),
    )


class SetHouseRules(Request, frozen=True):
    """Change house rules, by their keys. The key `preset` sets several at once.

    When a ladder changes, each stored rung becomes that of the same name, or else the nearest.
    """

    kind: ClassVar[str] = "house"
    rules: HouseChanges

    def apply(self, turn: Turn) -> Report:
        old = turn.settings.house
        new = old.changed(self.rules)
        if new == old:
            return Report(summary="The house rules stay as they are.")
        turn.settings = turn.store.put(replace(turn.settings, house=new))
        change = HouseChanged(old, new)
        moves = [*carry_cast(turn.store, change), *turn.notify(change)]
        if not moves and (old.ladder, old.deals) != (new.ladder, new.deals):
            moves = [Line("Moves", "nobody moves to another rung")]
        return Report(summary="Set the house rules.", lines=(*_changed_lines(old, new), *moves))


def as_preview(report: Report) -> Report:
    """The report of a dry run of `SetHouseRules`."""
    outcome = "This is what would change." if report.lines else "No rule would change."
    return replace(report, summary=f"Nothing is saved yet. {outcome}", entry=0)


class ChangeSettings(Request, frozen=True, kw_only=True):
    """An open table shows players Difficulties, defenses and odds."""

    kind: ClassVar[str] = "settings"
    aside: ClassVar[bool] = True
    title: str | None = None
    open_table: bool | None = None
    auto_announce: bool | None = None

    def apply(self, turn: Turn) -> Report:
        given = {key: value for key, value in asdict(self).items() if value is not None}
        if self.title is not None:
            given["title"] = names.checked(self.title)[0]
        settings = turn.store.put(replace(turn.settings, **given))
        return Report(summary="Changed the table's settings.", lines=settings_lines(settings))
