"""Conviction and counter-offers, from a player's seat."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct

from parley.diplomacy.checks import Check, conviction_prohibitions, spend_conviction
from parley.diplomacy.lies import LieResult
from parley.engine.reports import CheckReport, Line, Report, Tone
from parley.engine.requests import Request
from parley.engine.seating import HeardOffer, OfferKind, PointKind, Reroll, Seating
from parley.engine.turn import Turn
from parley.errors import ConflictError
from parley.rulesets.diplomacy.calls import CALLS
from parley.rulesets.diplomacy.conviction import SpendConviction
from parley.rulesets.diplomacy.counter_offers import SEEN, CounterOffer, Decision
from parley.rulesets.diplomacy.heard_offers import heard_offers
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport
from parley.rulesets.diplomacy.rows import Offer
from parley.rulesets.diplomacy.wording import seen_roll
from parley.storage.store import Store
from parley.table import RandomDice
from parley.table.words import listed
from parley.world.calls.naming import names_of
from parley.world.characters import Character
from parley.world.sightings import Sighting, fill_sighting, npcs_in_sight, sightings_of


class _Roll(Struct, frozen=True):
    """One of a hero's d20s. `npc` is someone whom it was against, where there were several."""

    check: Check | None
    sighting: int
    lie: LieResult | None = None
    npc: int | None = None


def _rolls_seen(store: Store, report: CheckReport, hero: int) -> list[_Roll]:
    if isinstance(report, BefriendReport):
        return [_Roll(report.result.check, report.sighting, report.result.lie)]
    if isinstance(report, OpposedReport):
        place = [side.id for side in report.sides].index(hero)
        return [_Roll(report.result.checks[place], report.sightings[hero])]
    if not isinstance(report, BargainReport):
        return []
    known = [r for r in report.replies if npcs_in_sight(store, store.get(Sighting, r.sighting))]
    return [
        _Roll(reply.result.check, reply.sighting, reply.result.lie, reply.ids[0])
        for reply in known or report.replies[:1]
    ]


def _to_reroll(store: Store, report: CheckReport, hero: int) -> tuple[_Roll, Check] | None:
    """Of several dice, the lowest: to choose one that failed would tell the player so."""
    house = store.settings.house
    able = [
        (roll, roll.check)
        for roll in _rolls_seen(store, report, hero)
        if roll.check
        and not roll.check.take
        and not any(conviction_prohibitions(roll.check, house))
    ]
    return min(able, key=lambda pair: pair[1].die or 0, default=None)


def _heard_an_offer(store: Store, report: CheckReport) -> bool:
    """A counter-offer that was withheld is not heard: it looks like any other refusal."""
    heard = {words for decision, words in SEEN.items() if decision is not Decision.WITHHOLD}
    return any(
        each.outcome in heard and npcs_in_sight(store, each) for each in sightings_of(store, report)
    )


class Conviction(PointKind):
    pool = "conviction"
    title = "Conviction"

    def effect(self, store: Store, check: CheckReport, hero: int) -> str:
        if _to_reroll(store, check, hero) is None or _heard_an_offer(store, check):
            return ""
        which = "lowest d20" if len(_rolls_seen(store, check, hero)) > 1 else "d20"
        return f"Reroll your {which}; the better stands"

    def spending(self, store: Store, check: CheckReport, hero: int, seed: int) -> SpendConviction:
        roll, _ = self._meant(store, check, hero)
        several = isinstance(check, BargainReport) and len(check.replies) > 1
        return SpendConviction(
            hero=store.get(Character, hero).name,
            on=store.get(Character, roll.npc).name if roll.npc and several else None,
            expect=check.entry,
            seed=seed,
            force=True,
        )

    def reroll(self, store: Store, check: CheckReport, hero: int, seed: int) -> Reroll:
        roll, old = self._meant(store, check, hero)
        new = spend_conviction(old, RandomDice(seed), force=True)
        return Reroll(roll.sighting, seen_roll(new, roll.lie))

    def _meant(self, store: Store, check: CheckReport, hero: int) -> tuple[_Roll, Check]:
        if (found := _to_reroll(store, check, hero)) is None:
            raise ConflictError("That check has no die to reroll.")
        return found


class EndCounterOffer(Request, frozen=True):
    """A player answered a counter-offer that no longer holds. Only a seat plays this."""

    kind: ClassVar[str] = "counter/lapse"
    sighting: int
    take: bool
    why: str

    def apply(self, turn: Turn) -> Report:
        store, decision = turn.store, Decision.WITHHOLD if self.take else Decision.DECLINE
        if offer := store.first(Offer, sighting=self.sighting):
            CounterOffer(decision, number=offer.id).apply(turn)
        seen = fill_sighting(turn, self.sighting, outcome=SEEN[decision])
        hero, npcs = store.get(Character, seen.hero).name, listed(names_of(store, seen.npcs))
        if not self.take:
            return Report(summary=f"{hero} declined a counter-offer from {npcs} that had lapsed.")
        return Report(
            summary=f"{hero} could not take the counter-offer from {npcs}. {self.why}",
            lines=(Line("Players", "were told only that it was withdrawn"),),
            tone=Tone.MIXED,
        )


class CounterOffers(OfferKind):
    """The GM's rating of an offer is not among its terms."""

    def heard(self, store: Store, hero: int) -> Iterator[HeardOffer]:
        for each in heard_offers(store, hero=hero):
            # Format 1 kept the terms only with the offer.
            offer = store.first(Offer, sighting=each.id, made=True)
            terms = each.terms or (offer.terms if offer else "")
            npcs = tuple(npc.id for npc in npcs_in_sight(store, each))
            yield HeardOffer(each.id, npcs, terms, "" if each.blind else each.dice)

    def answering(self, store: Store, sighting: int, take: bool) -> CounterOffer:
        if (offer := store.first(Offer, sighting=sighting)) is None:
            raise ConflictError("It was no longer open.")
        return CounterOffer(Decision.TAKE if take else Decision.DECLINE, number=offer.id)

    def ending(self, sighting: int, take: bool, why: str) -> EndCounterOffer:
        return EndCounterOffer(sighting, take, why)


SEATING = Seating(CALLS, [Conviction()], [CounterOffers()])
