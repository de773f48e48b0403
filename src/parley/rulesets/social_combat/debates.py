"""Starting a debate, in which an NPC argues back."""

from typing import ClassVar

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.rulesets.social_combat.choosing import opponent
from parley.rulesets.social_combat.opening import Defender, Matchup, Opening, window_line
from parley.rulesets.social_combat.reports import ClockReport
from parley.rulesets.social_combat.saving import clock_report, open_sides
from parley.world import names
from parley.world.characters import check_present, meet


class StartDebate(Opening, frozen=True, kw_only=True):
    """A hero and an NPC each get a clock against the other's defense, and the first full wins.

    `defense`, `attribute` and `modifiers` are for the NPC's defense, and `hero_defense` and
    `hero_attribute` for the hero's. The dice are the NPC's, the hero's, and then the clock's.
    """

    kind: ClassVar[str] = "clock/debate"
    aside: ClassVar[bool] = True
    hero_defense: int | None = None
    hero_attribute: str | None = None

    def apply(self, turn: Turn) -> ClockReport:
        store, house = turn.store, turn.settings.house
        if names.is_party(store, self.hero):
            raise BadInputError("A debate is between one hero and one NPC.", "Name that hero")
        hero, npc = names.character(store, self.hero, hero=True), opponent(store, self.npc)
        check_present(hero, npc)
        dice = turn.dice(self.roll, self.seed)
        theirs, their_lines = self.defense_of(
            self.defender(npc), f"{npc.name}'s defense", dice, house
        )
        own, own_lines = self.defense_of(
            Defender(hero, self.hero_defense, self.hero_attribute),
            f"{hero.name}'s defense",
            dice,
            house,
        )
        matchups = [Matchup(hero.id, npc.id, theirs), Matchup(npc.id, hero.id, own)]
        sides = [replace(side, debate=True) for side in self.new_clocks(matchups, dice)]
        row = open_sides(turn, sides)[0]
        meet(turn, hero, npc)
        lines = [*their_lines, *own_lines, window_line(row.clock)]
        return clock_report(turn, row.id, "Started a debate: {race}.", lines)
