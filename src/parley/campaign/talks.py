"""What an NPC has already heard, and whether it will hear more."""

from collections.abc import Iterator, Sequence

from parley.campaign.records import Character, Offer, Proposal
from parley.campaign.store import Store
from parley.errors import RuleError
from parley.table.words import command, fold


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
                command("reopen", npc.name),
            )


def prohibitions(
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
                command("changed", npc.name),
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
    return store.first(Proposal, "npc = ? AND key = ?", npc.id, fold(about))
