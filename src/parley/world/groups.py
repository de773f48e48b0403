"""Saved groups of NPCs."""

from msgspec import Struct

from parley.storage.rows import Index, Row
from parley.storage.store import Store
from parley.table.words import Word, listed
from parley.world.characters import Character


class Decides(Word):
    """How a group makes up its mind."""

    LED = "led"
    CONSENSUS = "consensus"
    ALONE = "alone"


class Group(Row, frozen=True, kw_only=True):
    table = "groups"
    refers_to = {"members": "characters", "leader": "characters"}
    indexes = (Index(("key",), unique=True),)
    name: str
    key: str
    members: tuple[int, ...]
    decides: Decides
    leader: int | None = None

    def reveals(self) -> dict[str, object]:
        return {}


class GroupCard(Struct, frozen=True):
    name: str
    members: tuple[str, ...]
    decides: Decides
    leader: str | None
    words: str


def group_card(store: Store, group: Group) -> GroupCard:
    members = tuple(store.get(Character, n).name for n in group.members)
    leader = store.get(Character, group.leader).name if group.leader else None
    how = {Decides.CONSENSUS: "by consensus", Decides.ALONE: "each deciding alone"}
    words = f"{listed(members)}, {how.get(group.decides, f'led by {leader}')}"
    return GroupCard(group.name, members, group.decides, leader, words)
