"""Spending a fate point adds a die to a try, and the new result replaces the old one's effects."""

from typing import ClassVar

from parley.engine.turn import Turn
from parley.errors import ConflictError, Remedy
from parley.rulesets.social_combat import trying
from parley.rulesets.social_combat.reports import TryReport
from parley.social_combat.checks import fate_prohibitions, spend_fate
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
                remedy=Remedy("spend/conviction"),
            )
        if latest.result is None:
            raise ConflictError(NO_DIE)
        turn.enforce(fate_prohibitions(latest.result), self.force)
        hero = self.pay(turn, latest.hero, "fate")
        dice = turn.dice(self.roll, self.seed)
        result = spend_fate(latest.result, dice, turn.settings.house, force=True)
        attempt = trying.Attempt(
            hero, latest.clock, latest.before, latest.description, latest.sighting
        )
        return with_point_spent(
            turn, trying.settle(turn, attempt, result.success, result), hero, "fate"
        )
