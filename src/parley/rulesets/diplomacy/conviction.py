"""A Conviction point rerolls a check, and the new result replaces the old one's effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.diplomacy import Outcome
from parley.diplomacy import bargaining as bargain_rules
from parley.diplomacy import befriending as befriend_rules
from parley.diplomacy.checks import Check, conviction_prohibitions, spend_conviction
from parley.diplomacy.opposed import decided
from parley.engine.reports import CheckReport, Who
from parley.engine.turn import Turn
from parley.errors import AmbiguousError, BadInputError, ConflictError, Remedy, RuleError
from parley.rulesets.diplomacy import befriending, negotiating
from parley.rulesets.diplomacy.replies import replace_reply
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport
from parley.rulesets.diplomacy.rerolls import (
    Hope,
    hope_of_bargain,
    hope_of_befriending,
    hope_of_side,
    ladders_changed_since,
)
from parley.storage.store import Store
from parley.table.dice import Dice
from parley.table.words import listed
from parley.world import names
from parley.world.characters import Character, check_present
from parley.world.points import NO_DIE, Spend, with_point_spent
from parley.world.sightings import sightings_of


class SpendConviction(Spend, frozen=True, kw_only=True):
    """Reroll the latest Diplomacy check.

    Where it had several dice, `on` names the NPC (in a bargain) or the hero (in a negotiation).
    `die` is the new d20; with it, Parley rolls any dice that break a tie.
    """

    kind: ClassVar[str] = "spend/conviction"
    on: str | None = None
    die: int | None = None

    def apply(self, turn: Turn) -> BargainReport | BefriendReport | OpposedReport:
        latest = self.check_to_amend(turn)
        if not isinstance(latest, BargainReport | BefriendReport | OpposedReport):
            raise ConflictError(
                "Conviction is for Diplomacy checks.",
                "Spend fate instead",
                remedy=Remedy("spend/fate", {"hero": self.hero} if self.hero else {}),
            )
        if not isinstance(latest, OpposedReport) and ladders_changed_since(turn.store, latest):
            raise ConflictError(
                "Play has moved on from that check: a ladder has changed since it was rolled.",
                "Go back to the check",
                remedy=Remedy("undo", label="Undo the latest action"),
            )
        turn.enforce(announced_prohibitions(turn.store, latest), self.force)
        dice = turn.dice(self.roll, self.seed, [self.die])
        if isinstance(latest, BargainReport):
            return self._bargain(turn, latest, dice)
        if isinstance(latest, OpposedReport):
            return self._negotiation(turn, latest, dice)
        return self._befriending(turn, latest, dice)

    def _bargain(self, turn: Turn, latest: BargainReport, dice: Dice) -> BargainReport:
        house, replies = turn.settings.house, latest.replies
        places = range(len(replies))
        failed = [n for n in places if replies[n].result.outcome is not Outcome.ACCEPTED]
        place = self._choose(turn, {n: replies[n].npcs for n in places}, failed or places)
        reply = replies[place]
        old = _rolled(reply.result.check)
        hope = hope_of_bargain(reply.result, old, house)
        hero, check = self._reroll(turn, latest.hero, old, hope, dice)
        reply = replace(reply, result=bargain_rules.judged(reply.result, check, house))
        report = replace_reply(turn, hero, latest, place, reply)
        return with_point_spent(turn, report, hero, "conviction")

    def _befriending(self, turn: Turn, latest: BefriendReport, dice: Dice) -> BefriendReport:
        house, old = turn.settings.house, _rolled(latest.result.check)
        hope = hope_of_befriending(latest.result, old, house)
        hero, check = self._reroll(turn, latest.hero, old, hope, dice)
        result = befriend_rules.judged(latest.result, check, house)
        npc = turn.store.get(Character, latest.npc.id)
        report = befriending.settle(
            turn, hero, npc, result, latest.sighting, latest.approach, latest.aim
        )
        return with_point_spent(turn, report, hero, "conviction")

    def _negotiation(self, turn: Turn, latest: OpposedReport, dice: Dice) -> OpposedReport:
        sides, checks = latest.sides, list(latest.result.checks)
        spender = self.spender(turn.store)
        heroes = {spender.id} if spender else set(latest.sightings)
        owners = {n: [side] for n, side in enumerate(sides) if side.id in heroes}
        if not owners:
            raise ConflictError("Only heroes have Conviction, and none took part.")
        losers = [n for n in owners if n != latest.result.winner]
        place = self._choose(turn, owners, losers or list(owners))
        hope = hope_of_side(latest.result, place)
        hero, checks[place] = self._reroll(turn, sides[place], checks[place], hope, dice)
        result = decided(checks, [side.name for side in sides], dice, latest.result)
        report = negotiating.settle(
            turn, sides, latest.judge, latest.about, result, latest.sightings
        )
        return with_point_spent(turn, report, hero, "conviction")

    def _choose(
        self, turn: Turn, owners: Mapping[int, Sequence[Who]], likely: Sequence[int]
    ) -> int:
        """Which of several dice is meant."""
        if self.on:
            named = names.character(turn.store, self.on)
            likely = [n for n, whos in owners.items() if named.id in (who.id for who in whos)]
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
        self, turn: Turn, who: Who, check: Check, hope: Hope | None, dice: Dice
    ) -> tuple[Character, Check]:
        turn.enforce(conviction_prohibitions(check, turn.settings.house), self.force)
        hero = self.pay(turn, who, "conviction")
        check_present(hero)
        if hope and not hope.chance:
            useless = RuleError(
                "conviction_cannot_help",
                "No reroll can better that result, so the point would be wasted.",
                "Keep the point",
            )
            turn.enforce([useless], self.force)
        return hero, spend_conviction(check, dice, force=True)


def _rolled(check: Check | None) -> Check:
    if check is None:
        raise ConflictError(NO_DIE)
    if check.take:
        raise BadInputError(f"Conviction rerolls a die, and taking {check.take} rolls none.")
    return check


def announced_prohibitions(store: Store, check: CheckReport) -> Iterator[RuleError]:
    # A table that announces automatically would otherwise never get to spend.
    told = any(each.announced for each in sightings_of(store, check))
    if told and not store.settings.auto_announce:
        yield RuleError("already_announced", "Conviction is spent before the result is announced.")
