"""What an NPC has already heard, and when it can be asked again."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Report, optional_lines
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import NotFoundError, Remedy, RuleError
from parley.rulesets.diplomacy.closed_talks import closed_among, closed_prohibitions
from parley.rulesets.diplomacy.events import Unheard
from parley.rulesets.diplomacy.fights import declared_fighting
from parley.rulesets.diplomacy.rows import Offer, Proposal
from parley.storage.conditions import holding
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import fold, listed
from parley.world import names
from parley.world.characters import Character, meet


def second_try_prohibitions(
    store: Store, npcs: Sequence[Character], about: str, combat: bool
) -> Iterator[RuleError]:
    yield from closed_prohibitions(store, npcs, combat)
    scene = store.settings.now.scene
    for npc in npcs:
        if not (heard := _heard(store, npc, about)) or heard.changed:
            continue
        # Rulings: a fight is a new situation; proposals with no topic are one within a scene.
        barred = heard.fight == scene if combat else bool(heard.key) or heard.scene == scene
        if barred:
            what = f"about “{heard.topic}”" if heard.key else "a proposal with no topic this scene"
            change = {"npc": npc.name, "about": heard.topic}
            yield RuleError(
                "no_second_try",
                f"{npc.name} has already heard {what}, and there is no second try.",
                "Give it another topic, or say that the situation has changed",
                remedy=Remedy("changed", change, label="The situation has changed"),
            )


def put_proposal(
    store: Store, hero: Character, npcs: Sequence[Character], about: str, combat: bool
) -> None:
    """Remember the proposal, which supersedes this hero's open counter-offer on the same topic."""
    scene, key = store.settings.now.scene, fold(about)
    for npc in npcs:
        heard = _heard(store, npc, about)
        row = heard.id if heard else 0
        fight = scene if combat else None
        store.put(Proposal(id=row, npc=npc.id, key=key, topic=about, scene=scene, fight=fight))
    ids = {npc.id for npc in npcs}
    for offer in store.find(Offer, hero=hero.id):
        if fold(offer.topic) == key and ids.issuperset(offer.npcs):
            store.delete(offer)


def note_struck(store: Store, npcs: Sequence[Character], offer: Offer) -> None:
    """A deal that is struck has been heard, even if the situation changed while it was on offer."""
    scene, key = store.settings.now.scene, fold(offer.topic)
    for npc in npcs if key else ():
        unheard = Proposal(npc=npc.id, key=key, topic=offer.topic, scene=scene)
        heard = _heard(store, npc, offer.topic) or unheard
        store.put(replace(heard, struck=offer.sighting, changed=False))


def latest_offer(store: Store, npc: int, key: str) -> Offer | None:
    """The NPC's latest open counter-offer on a topic, to whichever hero."""
    offers = (each for each in store.find(Offer, npcs=holding(npc)) if fold(each.topic) == key)
    return max(offers, key=lambda offer: offer.sighting, default=None)


def _forget(store: Store, proposal: Proposal) -> None:
    """An open counter-offer outlasts the change, and so does the note of where it came from."""
    store.delete(proposal)
    if proposal.key and (offer := latest_offer(store, proposal.npc, proposal.key)):
        store.put(replace(proposal, id=0, struck=offer.sighting, changed=True))


def _heard(store: Store, npc: Character, about: str) -> Proposal | None:
    return store.first(Proposal, npc=npc.id, key=fold(about))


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
            for proposal in turn.store.find(Proposal, npc=npc.id)
            if self.about is None or proposal.key == fold(self.about)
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
