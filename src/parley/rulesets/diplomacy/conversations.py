"""A hero before some NPCs, in the rules' own terms."""

from collections.abc import Sequence

from msgspec import Struct

from parley.diplomacy import Target
from parley.diplomacy.difficulty import as_one
from parley.errors import BadInputError, RuleError
from parley.storage.store import Store
from parley.world.aid import helpers_named, self_aid_prohibitions
from parley.world.audiences import Audience
from parley.world.characters import Character
from parley.world.standings import Standing, standing_of


class Conversation(Struct, frozen=True):
    """A hero before an audience, with each NPC's standing by id."""

    hero: Character
    audience: Audience
    standings: dict[int, Standing]
    helpers: tuple[Character, ...] = ()

    def target(self, npc: Character) -> Target:
        standing = self.standings[npc.id]
        regard = standing.with_npc(npc).relationship, standing.inclination
        return Target(npc.need("level"), npc.need("wisdom"), *regard, name=npc.name)

    def targets(self, combat: bool = False) -> list[Target]:
        """One target for each check."""
        return [
            as_one(
                [self.target(npc) for npc in part.npcs],
                self.target(part.leader) if part.leader else None,
                combat,
            )
            for part in self.audience.parts()
        ]

    @property
    def only_npc(self) -> Character:
        if len(self.audience.npcs) > 1:
            raise BadInputError("Befriending takes one target at a time.", "Name one NPC")
        return self.audience.npcs[0]

    def aid_prohibitions(self) -> list[RuleError]:
        return self_aid_prohibitions(self.hero, self.helpers)


def facing(store: Store, hero: Character, npcs: Audience, aid: Sequence[str] = ()) -> Conversation:
    standings = {npc.id: standing_of(store, npc, hero) for npc in npcs.npcs}
    return Conversation(hero, npcs, standings, helpers_named(store, aid))
