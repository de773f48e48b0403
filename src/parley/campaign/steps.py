"""What the GM is offered after a check."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct

from parley.campaign import journal
from parley.campaign.actions.aftermath import CounterOffer, Decision, Reopen, SituationChanged
from parley.campaign.actions.relating import Relate, TurnHostile
from parley.campaign.actions.revealing import Announce
from parley.campaign.actions.spending import SpendConviction, SpendFate, announced_prohibitions
from parley.campaign.records import Character, Offer, Proposal, Sighting
from parley.campaign.reports import (
    BargainReport,
    BefriendReport,
    CheckReport,
    OpposedReport,
    Reply,
    TryReport,
    Who,
    sightings_of,
)
from parley.campaign.store import Store
from parley.campaign.turn import Action
from parley.diplomacy import Check, Outcome, bargaining, befriending
from parley.odds import chance_words, conviction_chance, fate_chance
from parley.odds.opposed import reroll_chance
from parley.table.words import command, fold


class Step(Struct, frozen=True):
    """An action that fits now, and its command. `chance` is that of a point turning a failure."""

    label: str
    action: Action[Any]
    command: str
    chance: Fraction | None = None


def next_steps(store: Store) -> list[Step]:
    """The steps that follow from the latest check, while its scene lasts."""
    check = journal.check_at(store)
    if check is None:
        return []
    sightings = [store.get(Sighting, n) for n in sightings_of(check)]
    fresh, scene = not journal.has_moved_on(store, check), store.settings.now.scene
    if not fresh and all(sighting.scene != scene for sighting in sightings):
        return []
    steps = list(_spends(store, check)) if fresh else []
    if isinstance(check, BargainReport):
        for reply in check.replies:
            steps += _after_bargain(store, check, reply)
    if can_announce(store, check):
        steps.append(Step("Announce to players", Announce(check.entry), command("announce")))
    return steps


def can_announce(store: Store, check: CheckReport) -> bool:
    """Whether announcing the check would tell the players anything."""
    untold = [s for n in sightings_of(check) if not (s := store.get(Sighting, n)).announced]
    return any(not s.npcs or any(store.get(Character, n).known for n in s.npcs) for s in untold)


def offer_steps(offer: int, made: bool, only: bool = False) -> list[Step]:
    labels = {
        Decision.TAKE: "Take the counter-offer",
        Decision.DECLINE: "Decline it",
        **({} if made else {Decision.MAKE: "Make it, and wait", Decision.WITHHOLD: "Withhold it"}),
    }
    which = [] if only else ["--number", str(offer)]
    return [
        Step(label, CounterOffer(decision, number=offer), command("counter", decision, *which))
        for decision, label in labels.items()
    ]


def _after_bargain(store: Store, check: BargainReport, reply: Reply) -> Iterator[Step]:
    hero = store.get(Character, check.hero.id)
    npcs = [store.get(Character, who.id) for who in reply.npcs]
    if not hero.hero or any(each.removed for each in (hero, *npcs)) or any(n.hero for n in npcs):
        return
    whom = tuple(npc.name for npc in npcs)
    named = f" ({reply.name})" if len(check.replies) > 1 else ""
    offers = store.find(Offer)
    for offer in offers:
        if offer.sighting == reply.sighting:
            for step in offer_steps(offer.id, offer.made, len(offers) == 1):
                yield Step(step.label + named, step.action, step.command)
    standings = [store.standing(npc, hero) for npc in npcs]
    if reply.closed and any(npc.talks_closed for npc in npcs):
        regards = [s.with_npc(npc).relationship for s, npc in zip(standings, npcs, strict=True)]
        if any(regard.hostile is not regard for regard in regards):
            hostile = TurnHostile(hero.name, whom)
            yield Step(f"Turn hostile{named}", hostile, command("hostile", hero.name, *whom))
        yield Step(f"Reopen talks{named}", Reopen(whom), command("reopen", *whom))
    if reply.result.lie and not reply.result.lie.held and any(s.inclination < 2 for s in standings):
        why = bargaining.CAUGHT_LYING.label
        for npc in npcs:
            grudge = Relate(hero.name, npc.name, inclination=2, reason=why)
            typed = command("relate", hero.name, npc.name, "--inclination", "2", "--reason", why)
            yield Step(f"Keep the +2 for the lie ({npc.name})", grudge, typed)
    heard = store.first(Proposal, "npc = ? AND key = ?", npcs[0].id, fold(check.about))
    if heard and reply.result.outcome is not Outcome.ACCEPTED:
        typed = command("changed", *whom, *(["--about", check.about] if check.about else []))
        yield Step(f"Situation changed{named}", SituationChanged(whom, check.about), typed)


def _spends(store: Store, check: CheckReport) -> Iterator[Step]:
    if isinstance(check, TryReport):
        failed = check.result and not check.success and not check.result.critical_failure
        if check.result and failed and store.get(Character, check.hero.id).fate:
            chance = fate_chance(check.result, store.settings.house)
            label = f"Spend fate: {chance_words(chance)} to turn it"
            yield Step(label, SpendFate(expect=check.entry), command("spend", "fate"), chance)
    elif not any(announced_prohibitions(store, check)):
        rerolls = list(_rerolls(store, check))
        for hero, on, chance in rerolls:
            if store.get(Character, hero.id).conviction:
                name = store.get(Character, on.id).name
                named, flag = (f" ({name})", ["--on", name]) if len(rerolls) > 1 else ("", [])
                label = f"Spend Conviction{named}: {chance_words(chance)} to turn it"
                action = SpendConviction(on=name, expect=check.entry)
                yield Step(label, action, command("spend", "conviction", *flag), chance)


def _rerolls(
    store: Store, check: BargainReport | BefriendReport | OpposedReport
) -> Iterator[tuple[Who, Who, Fraction]]:
    """Each failed die that Conviction could reroll: whose it is, whom it is on, and the chance."""
    house = store.settings.house

    def open_to_it(die: Check) -> bool:
        return not (die.rerolls or die.take)

    if isinstance(check, OpposedReport):
        for n, (side, die) in enumerate(zip(check.sides, check.result.checks, strict=True)):
            if side.id in check.sightings and n != check.result.winner and open_to_it(die):
                yield side, side, reroll_chance(check.result, n)
    elif isinstance(check, BefriendReport):
        result = check.result
        if result.check and open_to_it(result.check) and not result.grade.succeeded:
            turns = conviction_chance(
                result.check, lambda new: befriending.judged(result, new, house).grade.succeeded
            )
            yield check.hero, check.npc, turns
    else:
        for reply in check.replies:
            put = reply.result
            if put.check and open_to_it(put.check) and put.outcome is not Outcome.ACCEPTED:

                def accepted(new: Check, put: bargaining.BargainResult = put) -> bool:
                    return bargaining.judged(put, new, house).outcome is Outcome.ACCEPTED

                yield check.hero, reply.npcs[0], conviction_chance(put.check, accepted)
