"""Ruling: a fact that the players are told is new evidence, and can earn a second try."""

from collections.abc import Iterator

from parley.engine.follow_ups import Step
from parley.rulesets.diplomacy.bargain.reopening import SituationChanged
from parley.rulesets.diplomacy.bargain.talks import Proposal
from parley.storage.store import Store
from parley.world.characters import Character
from parley.world.people.facts import Fact

_MOST_OFFERED = 3


def second_tries(store: Store, before: Fact | None, after: Fact | None) -> Iterator[Step]:
    """One for each of the latest proposals that the NPC would not hear again."""
    if not (after and after.told) or (before and before.told):
        return
    npc, scene = store.get(Character, after.npc), store.settings.now.scene
    heard = store.find(Proposal, npc=npc.person, changed=False, order="-scene -id")
    barred = [each for each in heard if each.key or each.scene == scene] if npc.present else []
    for each in barred[:_MOST_OFFERED]:
        label = "Allow a second try" + (f" about {each.topic}" if each.key else "")
        yield Step(label, SituationChanged(npc.name, each.topic))
