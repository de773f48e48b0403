"""What the GM is offered after a Diplomacy check."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from msgspec.structs import replace

from parley.diplomacy import Outcome, bargaining, befriending
from parley.diplomacy.checks import Check
from parley.engine.follow_ups import Blank, Step
from parley.engine.reports import CheckReport, Who
from parley.odds import chance_words
from parley.odds.opposed import reroll_chance
from parley.odds.weights import conviction_chance
from parley.rulesets.diplomacy.conviction import SpendConviction, announced_prohibitions
from parley.rulesets.diplomacy.counter_offers import CounterOffer, Decision
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport, Reply
from parley.rulesets.diplomacy.rows import Offer, Proposal
from parley.rulesets.diplomacy.second_tries import Reopen, SituationChanged
from parley.storage.store import Store
from parley.table.words import fold
from parley.world.cast.relating import Relate, TurnHostile
from parley.world.characters import Character
from parley.world.standings import standing_of


def after_bargain(store: Store, check: BargainReport, amending: Collection[int]) -> Iterator[Step]:
    house = store.settings.house
    for n, reply in enumerate(check.replies):
        put = reply.result
        if put.outcome is not Outcome.ACCEPTED and put.check:

            def accepted(new: Check, put: bargaining.BargainResult = put) -> bool:
                return bargaining.judged(put, new, house).outcome is Outcome.ACCEPTED

            if _may_reroll(store, check, check.hero, put.check, amending):
                on = reply.npcs[0] if len(check.replies) > 1 else None
                yield _reroll(
                    store, check, check.hero, conviction_chance(put.check, accepted), n, on
                )
        yield from (replace(step, verdict=n) for step in _after_reply(store, check, reply))


def after_befriending(
    store: Store, check: BefriendReport, amending: Collection[int]
) -> Iterator[Step]:
    result, house = check.result, store.settings.house
    if result.check is None or result.grade.succeeded:
        return
    if _may_reroll(store, check, check.hero, result.check, amending):
        chance = conviction_chance(
            result.check, lambda new: befriending.judged(result, new, house).grade.succeeded
        )
        yield _reroll(store, check, check.hero, chance, 0)


def after_negotiation(
    store: Store, check: OpposedReport, amending: Collection[int]
) -> Iterator[Step]:
    for n, (side, roll) in enumerate(zip(check.sides, check.result.checks, strict=True)):
        if n != check.result.winner and _may_reroll(store, check, side, roll, amending):
            on = side if len(check.sightings) > 1 else None
            yield _reroll(store, check, side, reroll_chance(check.result, n), n, on)


def _may_reroll(
    store: Store, check: CheckReport, hero: Who, roll: Check, amending: Collection[int]
) -> bool:
    if hero.id not in amending or roll.rerolls or roll.take:
        return False
    has_a_point = store.get(Character, hero.id).conviction > 0
    return has_a_point and not any(announced_prohibitions(store, check))


def _reroll(
    store: Store,
    check: CheckReport,
    hero: Who,
    chance: Fraction,
    verdict: int,
    on: Who | None = None,
) -> Step:
    name = store.get(Character, on.id).name if on else None
    spender = store.get(Character, hero.id).name
    return Step(
        f"Spend Conviction{f' ({name})' if name else ''}: {chance_words(chance)} to turn it",
        SpendConviction(hero=spender, on=name, expect=check.entry),
        chance,
        verdict,
        (Blank("roll", "The new die", hint="or roll"),),
    )


def offer_steps(offer: int, made: bool) -> list[Step]:
    labels = {
        Decision.TAKE: "Take the counter-offer",
        Decision.DECLINE: "Decline it",
        **({} if made else {Decision.MAKE: "Make it, and wait", Decision.WITHHOLD: "Withhold it"}),
    }
    return [Step(label, CounterOffer(str(word), number=offer)) for word, label in labels.items()]


def _after_reply(store: Store, check: BargainReport, reply: Reply) -> Iterator[Step]:
    hero = store.get(Character, check.hero.id)
    npcs = [store.get(Character, who.id) for who in reply.npcs]
    if not hero.hero or any(each.removed for each in (hero, *npcs)) or any(n.hero for n in npcs):
        return
    whom = tuple(npc.name for npc in npcs)
    named = f" ({reply.name})" if len(check.replies) > 1 else ""
    for offer in store.find(Offer, sighting=reply.sighting):
        for step in offer_steps(offer.id, offer.made):
            yield replace(step, label=step.label + named)
    standings = [standing_of(store, npc, hero) for npc in npcs]
    if reply.closed and any(npc.talks_closed for npc in npcs):
        regards = [s.with_npc(npc).relationship for s, npc in zip(standings, npcs, strict=True)]
        ladder = store.settings.house.relationship_ladder
        if any(ladder.hostile(regard) != regard for regard in regards):
            yield Step(f"Turn hostile{named}", TurnHostile(hero.name, whom))
        yield Step(f"Reopen talks{named}", Reopen(whom))
    if reply.result.lie and not reply.result.lie.held and any(s.inclination < 2 for s in standings):
        for npc in npcs:
            grudge = Relate(
                hero.name, npc.name, inclination=2, reason=bargaining.CAUGHT_LYING.label
            )
            yield Step(f"Keep the +2 for the lie ({npc.name})", grudge)
    heard = store.first(Proposal, npc=npcs[0].id, key=fold(check.about))
    if heard and reply.result.outcome is not Outcome.ACCEPTED:
        yield Step(f"Situation changed{named}", SituationChanged(whom, check.about))
