"""What a campaign remembers of a deed, and whom one reaches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Connection, deed_points
from parley.engine.turn import Turn
from parley.storage.rows import Row
from parley.storage.store import Store
from parley.table import Moment
from parley.world.characters import Character
from parley.world.groups import Bond, Disbanding, Group, tied_to


class Pull(Struct, frozen=True):
    """What one naming or one tie adds to an NPC's sum, and why."""

    points: int
    why: str


Pulls = Mapping[int, Sequence[Pull]]


class PastDeed(Row, frozen=True, kw_only=True):
    """A deed that a group remembers.

    `groups` has what it means to a member of each, by the ties of its day. It has been settled
    between each of the `npcs`, which has their sums, and each of the `heroes`. It is never offered
    again to those, nor to the `declined`. A new hero is offered it only if it was `by_party`.
    """

    table = "deeds"
    refers_to = {
        "groups": "groups",
        "npcs": "characters",
        "heroes": "characters",
        "declined": "characters",
    }
    text: str
    when: Moment
    great: bool = False
    by_party: bool = False
    groups: dict[int, tuple[Pull, ...]]
    npcs: dict[int, int]
    heroes: tuple[int, ...]
    declined: tuple[int, ...] = ()

    def reveals(self) -> dict[str, object]:
        return {}


def deeds_of(store: Store, group: Group) -> list[PastDeed]:
    """The latest first."""
    return [deed for deed in store.each(PastDeed, order="-id") if group.id in deed.groups]


def pulls_of(
    store: Store, named: Iterable[tuple[Character | Group, bool]], great: bool
) -> tuple[Pulls, Pulls]:
    """The pulls on NPCs who are named, and on the members of groups, each by id.

    `named` are those whom the deed pleases (True) or angers.
    """
    on_npcs, on_groups = defaultdict(list), defaultdict(list)
    for each, pleases in named:
        feeling = "pleased" if pleases else "angered"
        points = deed_points(Connection.NAMED, pleases, great)
        if isinstance(each, Character):
            on_npcs[each.id].append(Pull(points, f"{feeling} in person"))
            continue
        on_groups[each.id].append(Pull(points, f"in {each.name}, which is {feeling}"))
        for bond, connection in (Bond.ALLIES, Connection.ALLY), (Bond.RIVALS, Connection.RIVAL):
            if points := deed_points(connection, pleases, great):
                what = "an ally" if bond is Bond.ALLIES else "a rival"
                for other in tied_to(store, each, bond):
                    why = f"in {other.name}, {what} of {each.name}"
                    on_groups[other.id].append(Pull(points, why))
    return dict(on_npcs), dict(on_groups)


def on_members(groups: Iterable[Group], on_groups: Pulls) -> Iterator[tuple[int, Sequence[Pull]]]:
    """Each member's id with its group's pulls. An NPC comes once for each group that it is in."""
    for group in groups:
        if pulls := on_groups.get(group.id):
            yield from ((member, pulls) for member in group.members)


def gathered(pulls: Iterable[tuple[int, Sequence[Pull]]]) -> Pulls:
    by_npc: dict[int, list[Pull]] = defaultdict(list)
    for npc, some in pulls:
        by_npc[npc] += some
    return dict(by_npc)


def forget_deeds(turn: Turn, event: Disbanding) -> None:
    for deed in deeds_of(turn.store, event.group):
        if groups := {n: pulls for n, pulls in deed.groups.items() if n != event.group.id}:
            turn.store.put(replace(deed, groups=groups))
        else:
            turn.store.delete(deed)
