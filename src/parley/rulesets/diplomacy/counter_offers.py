"""Counter-offers: making, withholding, taking and declining them."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import Report, Tone, optional_lines
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import AmbiguousError, NotFoundError, Remedy
from parley.rulesets.diplomacy.rows import Offer
from parley.rulesets.diplomacy.second_tries import closed_prohibitions
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import Word, fold, listed
from parley.world import names
from parley.world.characters import Character, Withdrawn, meet
from parley.world.sightings import fill_sighting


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


class OfferCard(Struct, frozen=True):
    id: int
    hero: str
    npcs: tuple[str, ...]
    deal: str
    about: str
    terms: str
    made: bool
    words: str


def offer_card(store: Store, offer: Offer) -> OfferCard:
    hero = store.get(Character, offer.hero).name
    npcs = tuple(store.get(Character, n).name for n in offer.npcs)
    about = f" about {offer.topic}" if offer.topic else ""
    words = f"{listed(npcs)} to {hero}{about}, on {offer.deal} terms"
    return OfferCard(offer.id, hero, npcs, offer.deal, offer.topic, offer.terms, offer.made, words)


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
            turn.enforce(closed_prohibitions(store, npcs, offer.combat), self.force)
        offer = replace(offer, terms=limits.short(self.terms, "The terms") or offer.terms)
        if decision is Decision.MAKE:
            store.put(replace(offer, made=True))
        else:
            store.delete(offer)
        done, seen, tone = _DECISIONS[decision]
        told = {} if decision is Decision.WITHHOLD else {"announced": True}
        fill_sighting(turn, offer.sighting, outcome=seen, **told)
        meet(turn, store.get(Character, offer.hero), *npcs)
        summary = f"Counter-offer {done}: {offer_card(store, offer).words}."
        return Report(summary=summary, lines=tuple(optional_lines(Terms=offer.terms)), tone=tone)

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
            raise NotFoundError(
                "No such counter-offer is open.", "See which are", remedy=Remedy("status")
            )
        if len(found) > 1:
            each = "; ".join(f"{o.id}, {offer_card(store, o).words}" for o in found[-5:])
            raise AmbiguousError(
                f"{len(found)} counter-offers are open. The latest: {each}.",
                "Pick one",
                remedy=Remedy("counter", {"decision": self.decision}, ("number",)),
            )
        return found[0]


def drop_offers(turn: Turn, event: Withdrawn) -> None:
    for offer in turn.store.find(Offer):
        if event.character.id in (offer.hero, *offer.npcs):
            turn.store.delete(offer)
