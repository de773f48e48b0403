"""Who is in a group. Every change of membership comes through here."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.errors import LimitError
from parley.storage.store import Store
from parley.world import names
from parley.world.groups import MOST_MEMBERS, Decides, Group


def check_size(name: str, size: int) -> None:
    if size > MOST_MEMBERS:
        raise LimitError(
            f"{name} would have {size:,} members, and a group can have {MOST_MEMBERS:,}.",
            "Split it into several groups",
        )


def new_group(store: Store, name: str) -> Group:
    """An empty group, not yet stored, under a name that nobody has."""
    name, key = names.vacant(store, name)
    return Group(name=name, key=key, members=(), decides=Decides.CONSENSUS)


def with_members(group: Group, members: Iterable[int]) -> Group:
    """The group with just these members. If its leader is not among them, it goes by consensus."""
    kept = dict.fromkeys(members)
    check_size(group.name, len(kept))
    if group.leader and group.leader not in kept:
        group = replace(group, leader=None, decides=Decides.CONSENSUS)
    shown = tuple(n for n in group.shown_members if n in kept)
    return replace(group, members=tuple(kept), shown_members=shown)


def change_members(
    turn: Turn, name: str, joining: Iterable[int] = (), leaving: Collection[int] = ()
) -> Group:
    """Add NPCs to the group of exactly this name, which is made if need be, and take others out."""
    group = turn.store.first(Group, key=names.checked(name)[1]) or new_group(turn.store, name)
    staying = [n for n in group.members if n not in leaving]
    return turn.store.put(with_members(group, [*staying, *joining]))
