"""The one row that every campaign has."""

from parley.storage.rows import Row
from parley.table import HouseRules, Moment


class Settings(Row, frozen=True, kw_only=True):
    table = "settings"
    refers_to = {}
    title: str
    now: Moment = Moment()
    house: HouseRules = HouseRules()
    open_table: bool = False
    auto_announce: bool = False

    def reveals(self) -> dict[str, object]:
        return {"Difficulties, defenses and odds": self.open_table}
