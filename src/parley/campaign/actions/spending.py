"""Conviction and fate points, which amend the latest check."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from parley.campaign import journal, names
from parley.campaign.actions import bargaining, befriending, negotiating, trying
from parley.campaign.records import Character, Sighting
from parley.campaign.reports import (
    BargainReport,
    BefriendReport,
    CheckReport,
    Line,
    OpposedReport,
    TryReport,
    Who,
    sightings_of,
)
from parley.campaign.store import Store
from parley.campaign.turn import Faces, Request, Turn
from parley.diplomacy import Check, Outcome, spend_conviction
from parley.diplomacy import bargaining as bargain_rules
from parley.diplomacy import befriending as befriend_rules
from parley.diplomacy.checks import conviction_prohibitions
from parley.diplomacy.opposed import decided
from parley.errors import AmbiguousError, ConflictError, RuleError
from parley.social_combat import spend_fate
from parley.social_combat.checks import fate_prohibitions
from parley.table import Dice
from parley.table.words import command, listed

C = TypeVar("C", bound=CheckReport)
_NO_DIE = "The GM awarded that result, so there is no die to spend a point on."


class Spend(Request, frozen=True, kw_only=True):
    """`expect` is the journal entry of the check that the caller has in mind."""

    roll: Faces = None
    seed: int | None = None
    expect: int | None = None
    force: bool = False

    def latest(self, store: Store) -> CheckReport:
        check = journal.check_at(store)
        if check is None:
            raise ConflictError("A point is spent on the latest check, and there has been none.")
        if journal.has_moved_on(store, check) or self.expect not in (None, check.entry):
            raise ConflictError(
                "A point is spent straight after its check, and play has moved on.",
                "Go back to the check",
                "parley undo",
            )
        return check

    def pay(self, turn: Turn, who: Who, pool: str) -> Character:
        hero = turn.store.get(Character, who.id)
        if not hero.hero:
            raise ConflictError(f"Only heroes have points, and {hero.name} is no longer one.")
        if (points := getattr(hero, pool)) == 0:
            message = f"{hero.name} has no {_title(pool)} points left."
            empty = RuleError("empty_pool", message, "Refill them", command("refill", hero.name))
            turn.enforce([empty], self.force)
        hero = turn.store.put(replace(hero, **{pool: max(0, points - 1)}))
        turn.meet(hero)
        return hero


def _title(pool: str) -> str:
    return "Conviction" if pool == "conviction" else pool


def _spent(turn: Turn, report: C, hero: Character, pool: str) -> C:
    for sighting in sightings_of(report):
        turn.mentions.update(turn.store.get(Sighting, sighting).npcs)
    left = Line("Points", f"{hero.name} has {getattr(hero, pool)} {_title(pool)} left")
    summary = f"With {_title(pool)}: {report.summary}"
    return replace(report, summary=summary, lines=(*report.lines, left))


class SpendConviction(Spend, frozen=True, kw_only=True):
    """Reroll the latest Diplomacy check.

    Where it had several dice, `on` names the NPC (in a bargain) or the hero (in a negotiation).
    """

    kind: ClassVar[str] = "spend/conviction"
    on: str | None = None

    def apply(self, turn: Turn) -> BargainReport | BefriendReport | OpposedReport:
        latest = self.latest(turn.store)
        if isinstance(latest, TryReport):
            raise ConflictError(
                "Conviction is for Diplomacy checks.", "Spend fate instead", "parley spend fate"
            )
        turn.enforce(announced_prohibitions(turn.store, latest), self.force)
        dice = turn.dice(self.roll, self.seed)
        if isinstance(latest, BargainReport):
            return self._bargain(turn, latest, dice)
        if isinstance(latest, OpposedReport):
            return self._negotiation(turn, latest, dice)
        hero, check = self._reroll(turn, latest.hero, latest.result.check, dice)
        result = befriend_rules.judged(latest.result, check, turn.settings.house)
        npc = turn.store.get(Character, latest.npc.id)
        report = befriending.settle(turn, hero, npc, result, latest.sighting)
        return _spent(turn, report, hero, "conviction")

    def _bargain(self, turn: Turn, latest: BargainReport, dice: Dice) -> BargainReport:
        replies = list(latest.replies)
        failed = [
            n for n, each in enumerate(replies) if each.result.outcome is not Outcome.ACCEPTED
        ]
        n = self._choose(turn, [reply.npcs for reply in replies], failed or range(len(replies)))
        hero, check = self._reroll(turn, latest.hero, replies[n].result.check, dice)
        result = bargain_rules.judged(replies[n].result, check, turn.settings.house)
        replies[n] = bargaining.settle(turn, hero, replace(replies[n], result=result), latest.about)
        texts = latest.about, latest.offer, latest.ask
        report = bargaining.report(Who.of(hero), replies, replies[n], texts)
        return _spent(turn, report, hero, "conviction")

    def _negotiation(self, turn: Turn, latest: OpposedReport, dice: Dice) -> OpposedReport:
        sides, checks = latest.sides, list(latest.result.checks)
        heroes = [n for n, side in enumerate(sides) if side.id in latest.sightings]
        if not heroes:
            raise ConflictError("Only heroes have Conviction, and none took part.")
        owners = [[side] if n in heroes else [] for n, side in enumerate(sides)]
        n = self._choose(turn, owners, [n for n in heroes if n != latest.result.winner] or heroes)
        hero, checks[n] = self._reroll(turn, sides[n], checks[n], dice)
        result = decided(checks, [side.name for side in sides], dice, latest.result)
        report = negotiating.settle(
            turn, sides, latest.judge, latest.about, result, latest.sightings
        )
        return _spent(turn, report, hero, "conviction")

    def _choose(self, turn: Turn, owners: Sequence[Sequence[Who]], likely: Sequence[int]) -> int:
        """Which of several dice is meant."""
        if self.on:
            named = names.character(turn.store, self.on)
            likely = [n for n, whos in enumerate(owners) if named.id in (who.id for who in whos)]
            if not likely:
                raise ConflictError(f"The latest check had no hero's die for {named.name}.")
        if len(likely) > 1:
            raise AmbiguousError(
                f"That could be the die for {listed((owners[n][0].name for n in likely), 'or')}.",
                "Name one",
                "parley spend conviction --on NAME",
            )
        return likely[0]

    def _reroll(
        self, turn: Turn, who: Who, check: Check | None, dice: Dice
    ) -> tuple[Character, Check]:
        if check is None:
            raise ConflictError(_NO_DIE)
        turn.enforce(conviction_prohibitions(check), self.force)
        return self.pay(turn, who, "conviction"), spend_conviction(check, dice, force=True)


def announced_prohibitions(store: Store, check: CheckReport) -> Iterator[RuleError]:
    # A table that announces automatically would otherwise never get to spend.
    told = any(store.get(Sighting, n).announced for n in sightings_of(check))
    if told and not store.settings.auto_announce:
        yield RuleError("already_announced", "Conviction is spent before the result is announced.")


class SpendFate(Spend, frozen=True):
    """Buy another die for the latest Social Combat try."""

    kind: ClassVar[str] = "spend/fate"

    def apply(self, turn: Turn) -> TryReport:
        latest = self.latest(turn.store)
        if not isinstance(latest, TryReport):
            raise ConflictError(
                "Fate is for Social Combat.", "Spend Conviction instead", "parley spend conviction"
            )
        if latest.result is None:
            raise ConflictError(_NO_DIE)
        turn.enforce(fate_prohibitions(latest.result), self.force)
        hero = self.pay(turn, latest.hero, "fate")
        dice = turn.dice(self.roll, self.seed)
        result = spend_fate(latest.result, dice, turn.settings.house, force=True)
        attempt = trying.Attempt(
            hero, latest.clock, latest.before, latest.description, latest.sighting
        )
        return _spent(turn, trying.settle(turn, attempt, result.success, result), hero, "fate")
