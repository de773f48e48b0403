"""What a change elsewhere in the campaign means for the waiting calls."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.errors import ParleyError
from parley.storage.conditions import one_of
from parley.table.words import listed
from parley.world.calls.bodies import kind_of, with_group_renamed, with_members_shown
from parley.world.calls.naming import title_of
from parley.world.calls.rows import WAITING, Call, CallState
from parley.world.characters import Withdrawn
from parley.world.groups import GroupRenamed
from parley.world.hidden_members import MembersShown
from parley.world.table_rules.events import HouseChanged


def warn_of_calls(turn: Turn, event: Withdrawn) -> list[Line]:
    """The calls stay as they are: one that left a phone now would tell of a secret death."""
    return [
        Line("Call", f"left waiting: {call.id}, {title_of(turn.store, turn.rules, call)}")
        for call in turn.store.find(Call, state=one_of(WAITING))
        if event.character.id in (*call.named, *call.npcs, call.proposer)
    ]


def carry_deals(turn: Turn, event: HouseChanged) -> Iterator[Line]:
    for call in turn.store.find(Call, state=one_of(WAITING)):
        fields = kind_of(turn.rules, call).deal_fields if call.kind else frozenset()
        deals = {field: rung for field, rung in call.body.items() if field in fields}
        moved = {field: new for field, old in deals.items() if (new := event.deal(old)) != old}
        if moved:
            turn.store.put(replace(call, body=call.body | moved))
            moves = listed(f"{deals[field]} becomes {new}" for field, new in moved.items())
            yield Line(f"Call {call.id}", f"{title_of(turn.store, turn.rules, call)}: {moves}")


def follow_group(turn: Turn, event: GroupRenamed) -> None:
    for call in turn.store.find(Call, state=one_of(WAITING)):
        if call.kind:
            followed = with_group_renamed(turn.store, kind_of(turn.rules, call), call, event)
            if followed != call:
                turn.store.put(followed)


def follow_members(turn: Turn, event: MembersShown) -> None:
    """A call that names something which is gone stays on the phones as it was."""
    for call in turn.store.find(Call, state=CallState.ASKED):
        with suppress(ParleyError):
            followed = with_members_shown(turn.store, kind_of(turn.rules, call), call, event)
            if followed != call:
                turn.store.put(followed)
