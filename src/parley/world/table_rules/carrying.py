"""Moving the cast to a new ladder of relationships."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from parley.engine.reports import Line
from parley.storage.conditions import one_of
from parley.storage.store import Store
from parley.table.words import some_of
from parley.world.characters import Character
from parley.world.standings import Standing
from parley.world.table_rules.events import HouseChanged

_MOST_NAMED = 12
# Who moves, by the rung that they leave.
Movers = defaultdict[str, list[str]]


def carry_cast(store: Store, change: HouseChanged) -> list[Line]:
    """Carry over every stored relationship, and say who moves where.

    What players see is carried by itself, and so tells them nothing of the truth behind it.
    """
    if change.old.ladder == change.new.ladder:
        return []
    attitudes = _carry_attitudes(store, change)
    relationships, masks = _carry_standings(store, change)
    return [
        *_move_lines("Starting attitude", attitudes, change),
        *_move_lines("Relationship", relationships, change),
        *_move_lines("Shown instead", masks, change),
    ]


def _carry_attitudes(store: Store, change: HouseChanged) -> Movers:
    stored = set(store.values(Character, "attitude"))
    moves = {rung: new for rung in stored if (new := change.relationship(rung)) != rung}
    movers: Movers = defaultdict(list)
    for each in store.find(Character, attitude=one_of(moves), order="-met key"):
        store.put(replace(each, attitude=moves[each.attitude]))
        if not (each.hero or each.removed):
            movers[each.attitude].append(each.name)
    return movers


def _carry_standings(store: Store, change: HouseChanged) -> tuple[Movers, Movers]:
    relationships: Movers = defaultdict(list)
    masks: Movers = defaultdict(list)
    for old in store.find(Standing):
        new = _carried(old, change)
        if new == old:
            continue
        store.put(new)
        npc, hero = store.get(Character, old.npc), store.get(Character, old.hero)
        if npc.removed or hero.removed:
            continue
        if old.friendship and old.friendship != new.friendship:
            relationships[old.friendship.relationship].append(f"{npc.name} to {hero.name}")
        if old.shown and old.shown_as and old.shown_as != new.shown_as:
            masks[old.shown_as].append(f"{npc.name} to {hero.name}")
    return relationships, masks


def _carried(standing: Standing, change: HouseChanged) -> Standing:
    so_far = standing.friendship
    return replace(
        standing,
        friendship=so_far
        and replace(so_far, relationship=change.relationship(so_far.relationship)),
        shown_as=standing.shown_as and change.relationship(standing.shown_as),
        held=standing.held and change.relationship(standing.held),
    )


def _move_lines(label: str, movers: Movers, change: HouseChanged) -> Iterator[Line]:
    for rung in sorted(movers, key=change.old.relationship_ladder.index):
        who = some_of(movers[rung], _MOST_NAMED)
        yield Line(label, f"{rung} becomes {change.relationship(rung)}: {who}")
