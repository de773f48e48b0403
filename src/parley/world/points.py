"""What spending a point on a check takes, in any rule set."""

from typing import TypeVar

from msgspec.structs import replace

from parley.engine.reports import CheckReport, Line, Who
from parley.engine.requests import Faces, Request
from parley.engine.turn import Turn
from parley.errors import ConflictError, Remedy, RuleError
from parley.storage.store import Store
from parley.world import names
from parley.world.characters import Character, meet
from parley.world.checks import dependent_entry, latest_check
from parley.world.sightings import sightings_of

C = TypeVar("C", bound=CheckReport)
NO_DIE = "The GM awarded that result, so there is no die to spend a point on."


class Spend(Request, frozen=True, kw_only=True):
    """With a `hero`, that hero's latest check is meant, and otherwise the latest of all.

    `expect` is the journal entry of the check that the caller has in mind.
    """

    hero: str | None = None
    roll: Faces = None
    seed: int | None = None
    expect: int | None = None
    force: bool = False

    def spender(self, store: Store) -> Character | None:
        return names.character(store, self.hero, hero=True) if self.hero else None

    def check_to_amend(self, turn: Turn) -> CheckReport:
        hero = self.spender(turn.store)
        check = latest_check(turn.store, turn.rules, hero.id if hero else None)
        if check is None:
            whose = f"{hero.name}'s" if hero else "the"
            raise ConflictError(
                f"A point is spent on {whose} latest check, and there has been none."
            )
        if self.expect not in (None, check.entry):
            raise ConflictError(
                f"Play has moved on, and the latest check is now this: {check.summary}",
                "Look at it, then try again",
            )
        if later := dependent_entry(turn.store, turn.rules, check):
            raise ConflictError(
                f"Play has moved on from that check, and this depends on it: {later.summary}",
                "Go back to the check",
                remedy=Remedy("undo", label="Undo the latest action"),
            )
        return check

    def pay(self, turn: Turn, who: Who, pool: str) -> Character:
        hero = turn.store.get(Character, who.id)
        if not hero.hero or hero.removed:
            raise ConflictError(f"Only heroes have points, and {hero.name} is no longer one.")
        if (points := getattr(hero, pool)) == 0:
            empty = RuleError(
                "empty_pool",
                f"{hero.name} has no {_title(pool)} points left.",
                "Refill them",
                remedy=Remedy("refill", {"hero": hero.name}),
            )
            turn.enforce([empty], self.force)
        hero = turn.store.put(replace(hero, **{pool: max(0, points - 1)}))
        meet(turn, hero)
        return hero


def _title(pool: str) -> str:
    return "Conviction" if pool == "conviction" else pool


def with_point_spent(turn: Turn, report: C, hero: Character, pool: str) -> C:
    for sighting in sightings_of(turn.store, report):
        turn.mentions.update([sighting.hero, *sighting.npcs])
    left = Line("Points", f"{hero.name} has {getattr(hero, pool)} {_title(pool)} left")
    summary = f"With {_title(pool)}: {report.summary}"
    return replace(report, summary=summary, lines=(*report.lines, left))
