"""Letting an NPC be asked again: talks that are reopened, and a situation that has changed."""

from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Report, optional_lines
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import ConflictError, NotFoundError
from parley.rulesets.diplomacy.bargain.talks import (
    Breakdown,
    Proposal,
    Unheard,
    closed_among,
    latest_offer,
)
from parley.rulesets.diplomacy.combat import declared_fighting
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import listed, topic_key
from parley.world import names
from parley.world.characters import meet


class Reopen(Request, frozen=True):
    """Have an NPC or group hear deals again."""

    kind: ClassVar[str] = "reopen"
    npc: str | tuple[str, ...]

    def apply(self, turn: Turn) -> Report:
        store = turn.store
        npcs = names.members(store, self.npc)
        if not (closed := [npc for npc in npcs if npc.talks_closed]):
            raise ConflictError(f"Talks with {listed(npc.name for npc in npcs)} are open.")
        for npc in closed:
            for breakdown in store.find(Breakdown, npc=npc.person):
                store.delete(breakdown)
            meet(turn, store.put(replace(npc, talks_closed=False, closed_in_fight=None)))
        return Report(summary=f"Reopened talks with {listed(npc.name for npc in closed)}.")


class SituationChanged(Request, frozen=True):
    """Let a proposal be put again: the one `about` a topic, or all that the NPC has heard."""

    kind: ClassVar[str] = "changed"
    npc: str | tuple[str, ...]
    about: str | None = None
    reason: str = ""

    def apply(self, turn: Turn) -> Report:
        npcs = names.members(turn.store, self.npc)
        whom = listed(npc.name for npc in npcs)
        about = f" about {self.about}" if self.about else ""
        heard = [
            proposal
            for npc in npcs
            for proposal in turn.store.find(Proposal, npc=npc.person)
            if self.about is None or proposal.key == topic_key(self.about)
        ]
        if not heard:
            raise NotFoundError(f"No proposal{about} has been put to {whom}.")
        for proposal in heard:
            _forget(turn.store, proposal)
        meet(turn, *npcs)
        ids = tuple(npc.id for npc in npcs)
        lines = (
            *optional_lines(Reason=limits.short(self.reason, "A reason")),
            *turn.notify(Unheard(ids, self.about)),
        )
        fighting = declared_fighting(turn.store, npcs)
        if closed := closed_among(turn.store, npcs, fighting):
            silent = listed(npc.name for npc in closed)
            summary = (
                f"The situation has changed for {whom}{about},"
                f" but talks with {silent} stay closed until you reopen them."
            )
        else:
            summary = f"The situation has changed: {whom} can be asked again{about}."
        return Report(summary=summary, lines=lines)


def _forget(store: Store, proposal: Proposal) -> None:
    """An open counter-offer outlasts the change, and so does the note of where it came from."""
    store.delete(proposal)
    if proposal.key and (offer := latest_offer(store, proposal.npc, proposal.key)):
        store.put(replace(proposal, id=0, struck=offer.sighting, changed=True))
