"""What a kept promise, a broken one or an exposed lie does to an NPC."""

from collections.abc import Iterable

from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.table.words import Word
from parley.world.characters import Character
from parley.world.standings import add_reason, step_relationship


class Effect(Word):
    NONE = "none"
    REASON = "reason"
    STEP = "step"


def affect(
    turn: Turn, npcs: Iterable[Character], hero: Character, effect: Effect, why: str, good: bool
) -> list[Line]:
    """Move each NPC, and say what followed."""
    if effect is Effect.REASON:
        followed = [add_reason(turn, npc, hero, why, good) for npc in npcs]
    elif effect is Effect.STEP:
        followed = [step_relationship(turn, npc, hero, good) for npc in npcs]
    else:
        followed = []
    return [Line("Effect", words) for words in followed or ["nobody’s standing changes"]]
