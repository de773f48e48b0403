"""What an NPC has already heard, and whether it will hear more."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Report, optional_lines
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import ConflictError, NotFoundError, Remedy, RuleError
from parley.rulesets.diplomacy.rows import Offer, Proposal
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import fold, listed
from parley.world import names
from parley.world.characters import Character, meet


def closed_prohibitions(
    store: Store, npcs: Sequence[Character], combat: bool
) -> Iterator[RuleError]:
    for npc in npcs:
        # Ruling: talks that closed before a fight do not bar a plea during it.
        if npc.talks_closed and (not combat or npc.closed_in_fight == store.settings.now.scene):
            yield RuleError(
                "talks_closed",
                f"Talks with {npc.name} are over: they will hear no more deals.",
                "Reopen them",
                remedy=Remedy("reopen", {"npc": npc.name}),
            )


def second_try_prohibitions(
    store: Store, npcs: Sequence[Character], about: str, combat: bool
) -> Iterator[RuleError]:
    yield from closed_prohibitions(store, npcs, combat)
    scene = store.settings.now.scene
    for npc in npcs:
        if not (heard := _heard(store, npc, about)):
            continue
        # Rulings: a fight is a new situation; proposals with no topic are one within a scene.
        if heard.fight == scene if combat else (heard.key or heard.scene == scene):
            what = f"about “{heard.topic}”" if heard.key else "a proposal with no topic this scene"
            yield RuleError(
                "no_second_try",
                f"{npc.name} has already heard {what}, and there is no second try.",
                "Give it another topic, or say that the situation has changed",
                remedy=Remedy("changed", {"npc": npc.name}),
            )


def put_proposal(
    store: Store, hero: Character, npcs: Sequence[Character], about: str, combat: bool
) -> None:
    """Remember the proposal, which supersedes this hero's open counter-offer on the same topic."""
    scene, key = store.settings.now.scene, fold(about)
    for npc in npcs:
        heard = _heard(store, npc, about)
        row, fight = heard.id if heard else 0, scene if combat else None
        store.put(Proposal(id=row, npc=npc.id, key=key, topic=about, scene=scene, fight=fight))
    ids = {npc.id for npc in npcs}
    for offer in store.find(Offer):
        if offer.hero == hero.id and fold(offer.topic) == key and ids.issuperset(offer.npcs):
            store.delete(offer)


def _heard(store: Store, npc: Character, about: str) -> Proposal | None:
    return store.first(Proposal, npc=npc.id, key=fold(about))


class Reopen(Request, frozen=True):
    """Have an NPC or group hear deals again."""

    kind: ClassVar[str] = "reopen"
    npc: str | tuple[str, ...]

    def apply(self, turn: Turn) -> Report:
        npcs = names.members(turn.store, self.npc)
        if not (closed := [npc for npc in npcs if npc.talks_closed]):
            raise ConflictError(f"Talks with {listed(npc.name for npc in npcs)} are open.")
        for npc in closed:
            meet(turn, turn.store.put(replace(npc, talks_closed=False, closed_in_fight=None)))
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
            for proposal in turn.store.find(Proposal, npc=npc.id)
            if self.about is None or proposal.key == fold(self.about)
        ]
        if not heard:
            raise NotFoundError(f"No proposal{about} has been put to {whom}.")
        for proposal in heard:
            turn.store.delete(proposal)
        meet(turn, *npcs)
        return Report(
            summary=f"The situation has changed: {whom} can be asked again{about}.",
            lines=tuple(optional_lines(Reason=limits.short(self.reason, "A reason"))),
        )
