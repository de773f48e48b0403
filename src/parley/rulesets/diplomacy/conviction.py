"""A Conviction point rerolls a check, and the new result replaces the old one's effects."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.diplomacy import Outcome
from parley.diplomacy import bargaining as bargain_rules
from parley.diplomacy import befriending as befriend_rules
from parley.diplomacy.checks import Check, conviction_prohibitions, spend_conviction
from parley.diplomacy.opposed import decided
from parley.engine.reports import CheckReport, Who
from parley.engine.turn import Turn
from parley.errors import AmbiguousError, ConflictError, Remedy, RuleError
from parley.rulesets.diplomacy import bargaining, befriending, negotiating
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport
from parley.storage.store import Store
from parley.table.dice import Dice
from parley.table.words import listed
from parley.world import names
from parley.world.characters import Character, who_is
from parley.world.points import NO_DIE, Spend, with_point_spent
from parley.world.sightings import sightings_of


class SpendConviction(Spend, frozen=True, kw_only=True):
    """Reroll the latest Diplomacy check.

    Where it had several dice, `on` names the NPC (in a bargain) or the hero (in a negotiation).
    """

    kind: ClassVar[str] = "spend/conviction"
    on: str | None = None

    def apply(self, turn: Turn) -> BargainReport | BefriendReport | OpposedReport:
        latest = self.check_to_amend(turn)
        if not isinstance(latest, BargainReport | BefriendReport | OpposedReport):
            raise ConflictError(
                "Conviction is for Diplomacy checks.",
                "Spend fate instead",
                remedy=Remedy("spend/fate"),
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
        return with_point_spent(turn, report, hero, "conviction")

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
        report = bargaining.report(who_is(hero), replies, replies[n], texts)
        return with_point_spent(turn, report, hero, "conviction")

    def _negotiation(self, turn: Turn, latest: OpposedReport, dice: Dice) -> OpposedReport:
        sides, checks = latest.sides, list(latest.result.checks)
        heroes = [n for n, side in enumerate(sides) if side.id in latest.sightings]
        if not heroes:
            raise ConflictError("Only heroes have Conviction, and none took part.")
        owners = [[side] if n in heroes else [] for n, side in enumerate(sides)]
        if spender := self.spender(turn.store):
            heroes = [n for n in heroes if sides[n].id == spender.id]
            owners = [owner if n in heroes else [] for n, owner in enumerate(owners)]
        n = self._choose(turn, owners, [n for n in heroes if n != latest.result.winner] or heroes)
        hero, checks[n] = self._reroll(turn, sides[n], checks[n], dice)
        result = decided(checks, [side.name for side in sides], dice, latest.result)
        report = negotiating.settle(
            turn, sides, latest.judge, latest.about, result, latest.sightings
        )
        return with_point_spent(turn, report, hero, "conviction")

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
                remedy=Remedy(asks=("on",), choices=tuple(owners[n][0].name for n in likely)),
            )
        return likely[0]

    def _reroll(
        self, turn: Turn, who: Who, check: Check | None, dice: Dice
    ) -> tuple[Character, Check]:
        if check is None:
            raise ConflictError(NO_DIE)
        turn.enforce(conviction_prohibitions(check), self.force)
        return self.pay(turn, who, "conviction"), spend_conviction(check, dice, force=True)


def announced_prohibitions(store: Store, check: CheckReport) -> Iterator[RuleError]:
    # A table that announces automatically would otherwise never get to spend.
    told = any(each.announced for each in sightings_of(store, check))
    if told and not store.settings.auto_announce:
        yield RuleError("already_announced", "Conviction is spent before the result is announced.")
