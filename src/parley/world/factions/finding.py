"""Finding a group, or the NPCs for one, by what the GM types."""

from collections.abc import Sequence

from parley.errors import AmbiguousError, BadInputError, LimitError, NotFoundError, Remedy
from parley.storage.conditions import containing
from parley.storage.store import Store
from parley.table.words import listed, some_of, unaccented
from parley.world import names
from parley.world.characters import Character
from parley.world.groups import MOST_MEMBERS, Group, members_in


def group_named(store: Store, name: str) -> Group:
    """Where only a group will do, no character's name can get in the way."""
    name, key = names.checked(name)
    exact = names.exactly(store, key)
    if isinstance(exact, Group):
        return exact
    if exact:
        raise BadInputError(f"{exact.name} is not a group.")
    near = store.find(Group, key=containing(key), order="key")
    fitting = [group for group in near if f" {unaccented(key)}" in f" {unaccented(group.key)}"]
    if len(fitting) > 1:
        could_be = listed((group.name for group in fitting[:6]), "or")
        raise AmbiguousError(f"“{name}” could be {could_be}.", "Type more of it")
    if not fitting:
        groups = some_of([group.name for group in store.each(Group, order="key")])
        there_are = f" The campaign has {groups}." if groups else ""
        raise NotFoundError(
            f"No group is called “{name}”.{there_are}",
            "Make it",
            remedy=Remedy("group/add", {"name": name}, label=f"Make the group {name}"),
        )
    return fitting[0]


def each_named(store: Store, typed: Sequence[str]) -> list[Character | Group]:
    """The NPCs and groups, each once."""
    if len(typed) > MOST_MEMBERS:
        raise LimitError(
            f"That is {len(typed):,} names, and the limit is {MOST_MEMBERS:,}.", "Name fewer"
        )
    found = (names.npc_or_group(store, name) for name in typed)
    return list({(each.table, each.id): each for each in found}.values())


def npcs_named(store: Store, typed: Sequence[str]) -> list[Character]:
    """A group's name stands for all its members, the dead and the gone included."""
    npcs: dict[int, Character] = {}
    for each in each_named(store, typed):
        found = members_in(store, each) if isinstance(each, Group) else [each]
        npcs |= {npc.id: npc for npc in found}
    return list(npcs.values())


def members_named(store: Store, group: Group, typed: Sequence[str]) -> list[Character]:
    check_members(group, npcs := npcs_named(store, typed))
    return npcs


def check_members(group: Group, npcs: Sequence[Character]) -> None:
    if outside := [npc.name for npc in npcs if npc.id not in group.members]:
        verb = "is" if len(outside) == 1 else "are"
        raise BadInputError(f"{some_of(outside)} {verb} not in {group.name}.")
