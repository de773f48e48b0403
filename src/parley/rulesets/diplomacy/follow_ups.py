"""What the GM is offered after a Diplomacy check, the likeliest first."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from parley.diplomacy import Outcome
from parley.diplomacy.bargaining import CAUGHT_LYING
from parley.diplomacy.checks import Check, conviction_prohibitions
from parley.engine.follow_ups import Blank, Step
from parley.engine.reports import CheckReport, Who
from parley.odds import chance_words
from parley.rulesets.diplomacy.closed_talks import Reopen, closed_among
from parley.rulesets.diplomacy.conviction import SpendConviction, announced_prohibitions
from parley.rulesets.diplomacy.counter_offers import CounterOffer, Decision, counter_taken
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport, Reply
from parley.rulesets.diplomacy.rerolls import (
    Hope,
    hope_of_bargain,
    hope_of_befriending,
    hope_of_side,
    ladders_changed_since,
)
from parley.rulesets.diplomacy.rows import Offer, Proposal
from parley.rulesets.diplomacy.second_tries import SituationChanged
from parley.storage.store import Store
from parley.table.words import fold
from parley.world.cast.reasons import AddReason
from parley.world.cast.relating import TurnHostile
from parley.world.characters import Character
from parley.world.standings import standing_of

_NEW_DIE = Blank("die", "The new die", hint="or roll")


def after_bargain(store: Store, check: BargainReport, amending: Collection[int]) -> Iterator[Step]:
    house, several = store.settings.house, len(check.replies) > 1
    open_to_reroll = _can_spend(store, check, check.hero, amending)
    open_to_reroll = open_to_reroll and not ladders_changed_since(store, check)
    for place, reply in enumerate(check.replies):
        steps = []
        roll = _unspent(store, reply.result.check)
        if open_to_reroll and roll and _still_npcs(store, reply.ids):
            hope = hope_of_bargain(reply.result, roll, house)
            steps.append(_spend(store, check, check.hero, hope, reply.npcs[0] if several else None))
        for step in _after_reply(store, check, reply):
            # A terminal lists all the members' steps together, and an offer's command names nobody.
            named = several and isinstance(step.action, CounterOffer)
            steps.append(replace(step, label=f"{step.label} ({reply.name})") if named else step)
        for step in sorted(steps, key=lambda step: step.rare):
            yield replace(step, verdict=place)


def after_befriending(
    store: Store, check: BefriendReport, amending: Collection[int]
) -> Iterator[Step]:
    roll = _unspent(store, check.result.check)
    if not roll or not _can_spend(store, check, check.hero, amending):
        return
    if _still_npcs(store, [check.npc.id]) and not ladders_changed_since(store, check):
        hope = hope_of_befriending(check.result, roll, store.settings.house)
        yield replace(_spend(store, check, check.hero, hope), verdict=0)


def after_negotiation(
    store: Store, check: OpposedReport, amending: Collection[int]
) -> Iterator[Step]:
    for place, (side, roll) in enumerate(zip(check.sides, check.result.checks, strict=True)):
        if _unspent(store, roll) and _can_spend(store, check, side, amending):
            step = _spend(store, check, side, hope_of_side(check.result, place))
            yield replace(step, verdict=place)


def _can_spend(store: Store, check: CheckReport, hero: Who, amending: Collection[int]) -> bool:
    if hero.id not in amending:
        return False
    spender = store.get(Character, hero.id)
    has_a_point = spender.hero and spender.present and spender.conviction > 0
    return has_a_point and not any(announced_prohibitions(store, check))


def _still_npcs(store: Store, ids: Collection[int]) -> bool:
    return all(each.present and not each.hero for each in (store.get(Character, n) for n in ids))


def _unspent(store: Store, roll: Check | None) -> Check | None:
    """The roll, if the rules let a point be spent on it."""
    if roll is None or roll.take or any(conviction_prohibitions(roll, store.settings.house)):
        return None
    return roll


def _spend(
    store: Store, check: CheckReport, hero: Who, hope: Hope | None, on: Who | None = None
) -> Step:
    """A player spends before knowing the result, so even a useless point can be spent."""
    spend = SpendConviction(
        hero=store.get(Character, hero.id).name,
        on=store.get(Character, on.id).name if on else None,
        expect=check.entry,
    )
    if hope and hope.chance:
        label = f"Spend Conviction: {chance_words(hope.chance)} {hope.aim}"
        return Step(label, spend, hope.chance, blanks=(_NEW_DIE,))
    spend = replace(spend, force=hope is not None)
    return Step("Spend Conviction all the same", spend, blanks=(_NEW_DIE,), rare=True)


def offer_steps(offer: Offer) -> list[Step]:
    labels = {
        Decision.TAKE: "The hero takes the counter-offer",
        Decision.DECLINE: "The hero declines it",
    }
    if not offer.made:
        labels[Decision.MAKE] = "Tell the players this offer"
        labels[Decision.WITHHOLD] = "Make no offer: they just refuse"
    terms = Blank("terms", "What they want", offer.terms, shared=f"terms-{offer.sighting}")
    return [
        Step(label, CounterOffer(str(decision), number=offer.id), blanks=(terms,))
        for decision, label in labels.items()
    ]


def _after_reply(store: Store, check: BargainReport, reply: Reply) -> Iterator[Step]:
    hero = store.get(Character, check.hero.id)
    npcs = [store.get(Character, n) for n in reply.ids]
    recast = not hero.hero or any(npc.hero for npc in npcs)
    if recast or not all(each.present for each in (hero, *npcs)):
        return
    whom, result = tuple(npc.name for npc in npcs), reply.result
    for offer in store.find(Offer, sighting=reply.sighting):
        yield from offer_steps(offer)
    closed = closed_among(store, npcs, result.combat)
    if reply.closed and closed:
        if _could_turn_hostile(store, hero, npcs):
            yield Step(f"Turn hostile to {hero.name}", TurnHostile(hero.name, whom))
        yield Step("Reopen talks", Reopen(whom))
    if result.lie and not result.lie.held:
        yield from _grudges(store, hero, npcs)
    struck = result.outcome is Outcome.ACCEPTED or counter_taken(store, reply)
    heard = store.first(Proposal, npc=npcs[0].id, key=fold(check.about), changed=False)
    if heard and not (struck or closed):
        yield Step("Allow a second try", SituationChanged(whom, check.about))


def _could_turn_hostile(store: Store, hero: Character, npcs: Sequence[Character]) -> bool:
    ladder = store.settings.house.relationship_ladder
    rungs = (standing_of(store, npc, hero).with_npc(npc).relationship for npc in npcs)
    return any(ladder.hostile(rung) != rung for rung in rungs)


def _grudges(store: Store, hero: Character, npcs: Sequence[Character]) -> Iterator[Step]:
    """Offered unless the NPC has already taken that reason in this scene."""
    scene = store.settings.now.scene
    for npc in npcs:
        reasons = standing_of(store, npc, hero).reasons
        recent = (each.text for each in reasons if each.when and each.when.scene == scene)
        if CAUGHT_LYING.label not in recent:
            grudge = AddReason(hero.name, npc.name, CAUGHT_LYING.label, in_favor=False)
            yield Step(f"{npc.name} holds the lie against {hero.name}", grudge)
