"""A hero before some NPCs, in the rules' own terms."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Friendship, Target
from parley.diplomacy.difficulty import as_one
from parley.errors import BadInputError, RuleError
from parley.storage.store import Store
from parley.table import HouseRules, Ladder
from parley.world.aid import helpers_named, self_aid_prohibitions
from parley.world.audiences import Audience
from parley.world.characters import Character, check_present
from parley.world.standings import Standing, standing_of


class Conversation(Struct, frozen=True):
    """A hero before an audience, with each NPC's standing by id, under these house rules."""

    hero: Character
    audience: Audience
    standings: dict[int, Standing]
    helpers: tuple[Character, ...]
    house: HouseRules
    stored_ladder: Ladder

    def friendship(self, npc: Character) -> Friendship:
        """Under a question's own ladder, the stored rung is carried over to it."""
        stored = self.standings[npc.id].with_npc(npc)
        ladder = self.house.relationship_ladder
        return replace(stored, relationship=ladder.carried(stored.relationship, self.stored_ladder))

    def target(self, npc: Character) -> Target:
        return Target(
            npc.need("level"),
            npc.need("wisdom"),
            self.friendship(npc).relationship,
            self.standings[npc.id].inclination,
            npc.name,
        )

    def targets(self, combat: bool = False) -> list[Target]:
        """One target for each check."""
        return [
            as_one(
                [self.target(npc) for npc in part.npcs],
                self.target(part.leader) if part.leader else None,
                combat,
                self.house,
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


def facing(
    store: Store,
    hero: Character,
    npcs: Audience,
    aid: Sequence[str] = (),
    house: HouseRules | None = None,
) -> Conversation:
    """Under the campaign's house rules, unless a question brings its own."""
    helpers, own = helpers_named(store, aid), store.settings.house
    check_present(hero, *npcs.npcs, *helpers)
    standings = {npc.id: standing_of(store, npc, hero) for npc in npcs.npcs}
    return Conversation(hero, npcs, standings, helpers, house or own, own.relationship_ladder)
