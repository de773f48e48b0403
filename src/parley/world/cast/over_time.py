"""How a relationship has moved, told in the rungs of the present ladder."""

from parley.engine.turn import Turn
from parley.storage.field_history import values_over_time
from parley.storage.rows import Row
from parley.storage.store import Store
from parley.table import Ladder
from parley.table.house import HouseRules
from parley.world.characters import Character
from parley.world.standings import Standing
from parley.world.table_rules.events import HouseChanged


class FormerLadder(Row, frozen=True, kw_only=True):
    """A relationship ladder that the table has used, and by which old rungs can be placed."""

    table = "former_ladders"
    refers_to = {}
    ladder: str

    def reveals(self) -> dict[str, object]:
        return {}


def remember_ladder(turn: Turn, event: HouseChanged) -> None:
    if event.old.ladder != event.new.ladder:
        turn.store.put(FormerLadder(ladder=event.old.ladder))


def standing_over_time(store: Store, npc: Character, standing: Standing) -> list[tuple[int, str]]:
    """The scene of each change in the relationship, from its start to the present scene."""
    settings = store.settings
    ladder = settings.house.relationship_ladder
    former = [HouseRules(ladder=row.ladder).relationship_ladder for row in store.find(FormerLadder)]
    points = [(1, npc.attitude)]
    for scene, stored in values_over_time(store, standing, "friendship.relationship"):
        rung = _carried(stored or npc.attitude, [*former, ladder])
        if rung != points[-1][1]:
            points.append((scene, rung))
    return [*points, (settings.now.scene, standing.with_npc(npc).relationship)]


def _carried(rung: str, ladders: list[Ladder]) -> str:
    """From the latest ladder that has the rung, through each change that came after it."""
    if rung in ladders[-1]:
        return rung
    return ladders[-1].carried(_carried(rung, ladders[:-1]), ladders[-2])
