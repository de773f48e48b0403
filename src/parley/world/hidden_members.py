"""Those whom a check with a shown group must not give away as its members."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from parley.world.characters import Character
from parley.world.groups import Group


class HiddenMembers(Struct, frozen=True):
    """The shown `groups` that are addressed, and the `npcs` who are in them only in secret."""

    npcs: frozenset[int] = frozenset()
    groups: tuple[int, ...] = ()


class MembersShown(Struct, frozen=True):
    """The event when the GM has shown or hidden these `npcs` as members of a shown group."""

    group: Group
    npcs: frozenset[int]


def hidden_members(addressed: Sequence[Character | Group]) -> HiddenMembers:
    """An NPC whom the GM names is there as itself, whatever groups it is in."""
    groups = [each for each in addressed if isinstance(each, Group) and each.shown]
    named = {each.id for each in addressed if isinstance(each, Character)}
    members = frozenset(npc for group in groups for npc in group.members)
    return HiddenMembers(members - shown_in(groups) - named, tuple(group.id for group in groups))


def shown_in(groups: Iterable[Group]) -> set[int]:
    return {npc for group in groups if group.shown for npc in group.shown_members}
