"""After a bargain: counter-offers, reopened talks and changed situations."""

from typing import ClassVar

from msgspec.structs import replace

from parley.campaign import names, talks, telling
from parley.campaign.gm_view import offer_card
from parley.campaign.records import Character, Offer, Proposal
from parley.campaign.reports import Report, Tone
from parley.campaign.store import Store
from parley.campaign.turn import Request, Turn
from parley.errors import AmbiguousError, ConflictError, NotFoundError
from parley.table import limits
from parley.table.words import Word, fold, listed


class Decision(Word):
    MAKE = "make"
    WITHHOLD = "withhold"
    TAKE = "take"
    DECLINE = "decline"


# What the journal says, what the players are told, and how good the news is.
_DECISIONS = {
    Decision.MAKE: ("made", "counter-offer", Tone.MIXED),
    Decision.WITHHOLD: ("withheld", "refused", Tone.PLAIN),
    Decision.TAKE: ("taken", "counter-offer taken", Tone.GOOD),
    Decision.DECLINE: ("declined", "counter-offer declined", Tone.PLAIN),
}


class CounterOffer(Request, frozen=True):
    """The GM may `make` or `withhold` a counter-offer; the hero may `take` or `decline` it.

    With several open, `npc`, `about` or `number` picks one. `terms` is what the NPC wants.
    """

    kind: ClassVar[str] = "counter"
    decision: str
    npc: str = ""
    about: str | None = None
    number: int | None = None
    terms: str = ""
    force: bool = False

    def apply(self, turn: Turn) -> Report:
        store, decision = turn.store, Decision(self.decision)
        offer = self._offer(store)
        npcs = [store.get(Character, n) for n in offer.npcs]
        if decision in (Decision.MAKE, Decision.TAKE):
            turn.enforce(talks.closed_prohibitions(store, npcs, offer.combat), self.force)
        offer = replace(offer, terms=limits.short(self.terms, "The terms") or offer.terms)
        if decision is Decision.MAKE:
            store.put(replace(offer, made=True))
        else:
            store.delete(offer)
        done, seen, tone = _DECISIONS[decision]
        told = {} if decision is Decision.WITHHOLD else {"announced": True}
        turn.show(offer.sighting, outcome=seen, **told)
        turn.meet(store.get(Character, offer.hero), *npcs)
        summary = f"Counter-offer {done}: {offer_card(store, offer).words}."
        return Report(summary=summary, lines=tuple(telling.optional(Terms=offer.terms)), tone=tone)

    def _offer(self, store: Store) -> Offer:
        ids = {npc.id for npc in names.members(store, self.npc)} if self.npc else None
        found = [
            offer
            for offer in store.find(Offer)
            if self.number in (None, offer.id)
            and (ids is None or ids.intersection(offer.npcs))
            and (self.about is None or fold(self.about) == fold(offer.topic))
        ]
        if not found:
            raise NotFoundError("No such counter-offer is open.", "See which are", "parley status")
        if len(found) > 1:
            each = "; ".join(f"{o.id}, {offer_card(store, o).words}" for o in found[-5:])
            raise AmbiguousError(
                f"{len(found)} counter-offers are open. The latest: {each}.",
                "Pick one",
                f"parley counter {self.decision} --number N",
            )
        return found[0]


class Reopen(Request, frozen=True):
    """Have an NPC or group hear deals again."""

    kind: ClassVar[str] = "reopen"
    npc: str | tuple[str, ...]

    def apply(self, turn: Turn) -> Report:
        npcs = names.members(turn.store, self.npc)
        if not (closed := [npc for npc in npcs if npc.talks_closed]):
            raise ConflictError(f"Talks with {listed(npc.name for npc in npcs)} are open.")
        for npc in closed:
            turn.meet(turn.store.put(replace(npc, talks_closed=False, closed_in_fight=None)))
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
            for proposal in turn.store.find(Proposal, "npc = ?", npc.id)
            if self.about is None or proposal.key == fold(self.about)
        ]
        if not heard:
            raise NotFoundError(f"No proposal{about} has been put to {whom}.")
        for proposal in heard:
            turn.store.delete(proposal)
        turn.meet(*npcs)
        return Report(
            summary=f"The situation has changed: {whom} can be asked again{about}.",
            lines=tuple(telling.optional(Reason=limits.short(self.reason, "A reason"))),
        )
