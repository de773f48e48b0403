"""Changing the house rules and the table's settings."""

from typing import ClassVar

from msgspec.structs import asdict, replace

from parley.engine.reports import Line, Report
from parley.engine.requests import HouseChanges, Request
from parley.engine.turn import Turn
from parley.storage.settings import Settings
from parley.table.house import HouseRules
from parley.world import names


def _word(value: object) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


def house_lines(house: HouseRules) -> tuple[Line, ...]:
    return tuple(Line(key, _word(value)) for key, value in asdict(house).items())


def settings_lines(settings: Settings) -> tuple[Line, ...]:
    return (
        Line("Title", settings.title),
        Line("Open table", _word(settings.open_table)),
        Line("Auto-announce", _word(settings.auto_announce)),
    )


class SetHouseRules(Request, frozen=True):
    """Change house rules: `ties`, `bargain_base`, `befriend_base`, `plain_d6`."""

    kind: ClassVar[str] = "house"
    rules: HouseChanges

    def apply(self, turn: Turn) -> Report:
        house = turn.settings.house.changed(self.rules)
        turn.store.put(replace(turn.settings, house=house))
        return Report(summary="Set the house rules.", lines=house_lines(house))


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
