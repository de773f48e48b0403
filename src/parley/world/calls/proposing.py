"""A player's proposal, which waits for the GM to finish or dismiss it."""

from typing import ClassVar

from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError, LimitError
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import fold, one_line
from parley.world import names
from parley.world.calls.rows import Call, CallState
from parley.world.calls.setting_up import MOST_SAID, CallSaved

MOST_WAITING = 10


def proposals_of(store: Store, hero: int) -> list[Call]:
    """Those that still wait, whatever the GM has made of them meanwhile."""
    return store.find(Call, state=CallState.PROPOSED, proposer=hero)


def checked_proposal(store: Store, hero: int, text: str) -> str:
    """Its refusals are fit for a player to read."""
    text = one_line(limits.short(text, "A proposal", MOST_SAID))
    if not fold(text):
        raise BadInputError("A proposal needs some words.", "Say what you do")
    if len(proposals_of(store, hero)) >= MOST_WAITING:
        raise LimitError(
            f"{MOST_WAITING} proposals are already waiting, and that is the limit.",
            "Wait for the GM to answer one",
        )
    return text


class Propose(Request, frozen=True):
    """What a hero would like to try on an NPC, in the player's own words."""

    kind: ClassVar[str] = "call/propose"
    aside: ClassVar[bool] = True
    hero: str
    npc: str
    text: str

    def apply(self, turn: Turn) -> CallSaved:
        store = turn.store
        hero = names.character(store, self.hero, hero=True)
        npc = names.character(store, self.npc, hero=False)
        text = checked_proposal(store, hero.id, self.text)
        call = Call(
            state=CallState.PROPOSED,
            npcs=(npc.id,),
            proposer=hero.id,
            proposed_to=npc.id,
            proposal=text,
        )
        call = store.put(call)
        turn.mentions.update([hero.id, npc.id])
        return CallSaved(
            summary=f"{hero.name} proposes, to {npc.name}: “{text}”",
            number=call.id,
            state=call.state,
        )
