"""Spending a fate point adds a die to a try, and the new result replaces the old one's effects."""

from typing import ClassVar

from parley.engine.turn import Turn
from parley.errors import ConflictError, Remedy
from parley.rulesets.social_combat import trying
from parley.rulesets.social_combat.races import is_npc_side
from parley.rulesets.social_combat.reports import TryReport
from parley.rulesets.social_combat.rows import SavedClock
from parley.social_combat.checks import fate_prohibitions, spend_fate
from parley.world.characters import Character, check_present
from parley.world.points import NO_DIE, Spend, with_point_spent


class SpendFate(Spend, frozen=True):
    """Buy another die for the latest Social Combat try."""

    kind: ClassVar[str] = "spend/fate"

    def apply(self, turn: Turn) -> TryReport:
        latest = self.check_to_amend(turn)
        if not isinstance(latest, TryReport):
            raise ConflictError(
                "Fate is for Social Combat.",
                "Spend Conviction instead",
                remedy=Remedy("spend/conviction", {"hero": self.hero}),
            )
        roller = turn.store.get(Character, latest.hero.id)
        if is_npc_side(turn.store, turn.store.get(SavedClock, latest.clock)):
            raise ConflictError(
                f"The latest check is {roller.name}'s, and an NPC has no fate points.",
                "Name the hero who spends one",
                remedy=Remedy("spend/fate", asks=("hero",)),
            )
        check_present(roller)
        if latest.result is None:
            raise ConflictError(NO_DIE)
        turn.enforce(fate_prohibitions(latest.result), self.force)
        hero = self.pay(turn, latest.hero, "fate")
        dice = turn.dice(self.roll, self.seed)
        result = spend_fate(latest.result, dice, turn.settings.house, force=True)
        attempt = trying.Attempt(
            roller=hero,
            clock=latest.clock,
            before=latest.before,
            description=latest.description,
            sighting=latest.sighting,
            helpers=latest.helpers,
            declared=latest.declared,
        )
        report = trying.settle(turn, attempt, result.success, result)
        return with_point_spent(turn, report, hero, "fate")
