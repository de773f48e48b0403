"""The NPCs whom a hero addresses, and how they decide."""

from collections.abc import Sequence

from msgspec import Struct

from parley.errors import BadInputError
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import listed
from parley.world import names
from parley.world.characters import Character
from parley.world.groups import Decides, Group


class Audience(Struct, frozen=True):
    """The NPCs who are addressed, and how they decide."""

    name: str
    npcs: tuple[Character, ...]
    decides: Decides = Decides.CONSENSUS
    leader: Character | None = None

    def parts(self) -> list["Audience"]:
        """Those who answer a check together."""
        if self.decides is Decides.ALONE:
            return [Audience(npc.name, (npc,)) for npc in self.npcs]
        return [self]


def audience(
    store: Store, npc: str | Sequence[str], decides: str | None = None, leader: str | None = None
) -> Audience:
    """One NPC, a saved group, or several of either; `decides` and `leader` override a group's."""
    found = names.npcs_or_groups(store, npc)
    npcs = {each.id: each for each in names.members_of(store, found)}
    limits.within(len(npcs), "The size of a group", 1, limits.CROWD)
    saved = found[0] if len(found) == 1 and isinstance(found[0], Group) else None
    head = names.character(store, leader, hero=False) if leader else None
    if head and head.id not in npcs:
        raise BadInputError(f"{head.name} cannot lead a group without being in it.")
    usual = Decides.LED if head else saved.decides if saved else Decides.CONSENSUS
    way = Decides(decides or usual)
    if way is Decides.LED:
        head = head or npcs[saved.leader if saved and saved.leader else next(iter(npcs))]
    elif head:
        raise BadInputError("Only a group that is led has a leader.", "Choose one or the other")
    return Audience(listed(each.name for each in found), tuple(npcs.values()), way, head)
