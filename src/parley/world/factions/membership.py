"""Saving a group, and who is in it."""

from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.world import names
from parley.world.audiences import audience
from parley.world.characters import Withdrawn, meet
from parley.world.groups import Decides, Group, group_card


class SaveGroup(Request, frozen=True):
    """Save a group, in place of any of that name. `decides` is led, consensus or alone."""

    kind: ClassVar[str] = "group/save"
    name: str
    members: tuple[str, ...] = ()
    decides: str | None = None
    leader: str | None = None

    def apply(self, turn: Turn) -> Report:
        old = turn.store.first(Group, key=names.checked(self.name)[1])
        name, key = names.vacant(turn.store, self.name, old)
        if not self.members:
            raise BadInputError("A group needs members.", "Name some NPCs")
        found = audience(turn.store, self.members, self.decides, self.leader)
        group = Group(
            id=old.id if old else 0,
            name=name,
            key=key,
            members=tuple(npc.id for npc in found.npcs),
            decides=found.decides,
            leader=found.leader.id if found.leader else None,
        )
        meet(turn, *found.npcs)
        card = group_card(turn.store, turn.store.put(group))
        return Report(summary=f"Saved the group {name}: {card.words}.")


class RemoveGroup(Request, frozen=True):
    """Forget a group; its members stay."""

    kind: ClassVar[str] = "group/remove"
    name: str

    def apply(self, turn: Turn) -> Report:
        group = names.npc_or_group(turn.store, self.name)
        if not isinstance(group, Group):
            raise BadInputError(f"{group.name} is not a group.")
        turn.store.delete(group)
        return Report(summary=f"Removed the group {group.name}.")


def leave_groups(turn: Turn, event: Withdrawn) -> None:
    """A group that loses its leader goes by consensus; one that loses everyone is gone."""
    for group in turn.store.find(Group):
        members = tuple(n for n in group.members if n != event.character.id)
        if group.leader == event.character.id:
            group = replace(group, leader=None, decides=Decides.CONSENSUS)
        if members:
            turn.store.put(replace(group, members=members))
        else:
            turn.store.delete(group)
