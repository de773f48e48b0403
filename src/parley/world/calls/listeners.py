"""What a change elsewhere in the campaign means for the waiting calls."""

from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.storage.conditions import one_of
from parley.world.calls.bodies import kind_of, with_group_renamed
from parley.world.calls.naming import title_of
from parley.world.calls.rows import WAITING, Call
from parley.world.characters import Withdrawn
from parley.world.groups import GroupRenamed


def warn_of_calls(turn: Turn, event: Withdrawn) -> list[Line]:
    """The calls stay as they are: one that left a phone now would tell of a secret death."""
    return [
        Line("Call", f"left waiting: {call.id}, {title_of(turn.store, turn.rules, call)}")
        for call in turn.store.find(Call, state=one_of(WAITING))
        if event.character.id in (*call.named, *call.npcs, call.proposer)
    ]


def follow_group(turn: Turn, event: GroupRenamed) -> None:
    for call in turn.store.find(Call, state=one_of(WAITING)):
        if call.kind:
            followed = with_group_renamed(turn.store, kind_of(turn.rules, call), call, event)
            if followed != call:
                turn.store.put(followed)
