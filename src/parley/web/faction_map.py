"""Where each faction and each tie lies on the map of factions."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from parley.table.ladders import Ladder
from parley.web.pictures import tone_of
from parley.world.factions.regard import Faction
from parley.world.groups import Bond

_WIDTH, _BOX_WIDTH, _BOX_HEIGHT = 640, 210, 58
_PITCH = 70
_INNER_EDGE = _WIDTH // 2 - _BOX_WIDTH - 2


class Box(NamedTuple):
    """`x` and `y` are of the middle of the edge that faces the other column."""

    faction: Faction
    tone: str
    x: int
    y: int
    width: int = _BOX_WIDTH
    height: int = _BOX_HEIGHT

    @property
    def left(self) -> int:
        return self.x - self.width if self.x < 0 else self.x


class Link(NamedTuple):
    bond: Bond
    path: str
    ends: tuple[str, str]


class FactionMap(NamedTuple):
    view_box: str
    boxes: list[Box]
    links: list[Link]

    def links_of(self, box: Box) -> list[Link]:
        return [link for link in self.links if box.faction.name in link.ends]


def faction_map(factions: Sequence[Faction], ladder: Ladder) -> FactionMap:
    """Two columns, the friendlier on the left, so that no tie passes behind a faction."""

    def modifier(faction: Faction) -> int:
        return ladder.modifier(faction.regard) + faction.inclination if faction.regard else 0

    rows = ceil(len(factions) / 2)
    boxes = {
        faction.name: Box(
            faction,
            tone_of(modifier(faction)),
            -_INNER_EDGE if n < rows else _INNER_EDGE,
            _PITCH // 2 + n % rows * _PITCH,
        )
        for n, faction in enumerate(sorted(factions, key=modifier))
    }
    links = [
        Link(bond, _path(box, boxes[other]), (name, other))
        for name, box in boxes.items()
        for bond, others in ((Bond.ALLIES, box.faction.allies), (Bond.RIVALS, box.faction.rivals))
        for other in others
        if name < other
    ]
    return FactionMap(f"{-_WIDTH // 2} 0 {_WIDTH} {rows * _PITCH}", list(boxes.values()), links)


def _path(one: Box, other: Box) -> str:
    """A tie within one column bulges more the further it runs, so that it covers no other."""
    bulge = _INNER_EDGE if one.x != other.x else min(_INNER_EDGE, 20 + abs(one.y - other.y) // 3)
    first, second = (box.x + (bulge if box.x < 0 else -bulge) for box in (one, other))
    return f"M{one.x} {one.y}C{first} {one.y} {second} {other.y} {other.x} {other.y}"
