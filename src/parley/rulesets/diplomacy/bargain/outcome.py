"""A bargain as it now stands, and what the GM is offered after it, the likeliest first."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from parley.diplomacy import Outcome
from parley.diplomacy.bargaining import CAUGHT_LYING
from parley.engine.follow_ups import Blank, Step, Verdict
from parley.engine.reports import Tone
from parley.lazy import lazy_imports
from parley.rulesets.diplomacy.bargain.counter_offers import (
    SEEN,
    CounterOffer,
    Decision,
    counter_taken,
)
from parley.rulesets.diplomacy.bargain.reopening import Reopen, SituationChanged
from parley.rulesets.diplomacy.bargain.report import (
    OUTCOME_TONES,
    OUTCOME_WORDS,
    BargainReport,
    Reply,
    bargain_sentence,
)
from parley.rulesets.diplomacy.bargain.talks import (
    Offer,
    Proposal,
    closed_among,
    earlier_promises,
)
from parley.rulesets.diplomacy.conviction import (
    can_spend,
    hope_of_bargain,
    spending_step,
    still_npcs,
    unspent,
)
from parley.rulesets.diplomacy.wording import lie_note, verdict_of
from parley.storage.store import Store
from parley.table.words import topic_key
from parley.world.cast.relationships import AddReason, TurnHostile
from parley.world.characters import Character
from parley.world.checks import house_of
from parley.world.secrecy.known import Known
from parley.world.secrecy.sightings import Sighting
from parley.world.standings import standing_of

with lazy_imports(globals()):
    from parley.world.story.promises import ReleasePromise


def bargain_verdicts(store: Store, check: BargainReport) -> Iterator[Verdict]:
    for reply in check.replies:
        result = reply.result
        outcome, tone, note = OUTCOME_WORDS[result.outcome], OUTCOME_TONES[result.outcome], ""
        if result.outcome is Outcome.COUNTER_OFFER:
            outcome, tone, note = _counter_offer(store, reply)
        verdict = verdict_of(reply.name, outcome, tone, result.check, result.difficulty)
        yield replace(verdict, note=f"{note} {lie_note(result.lie, reply.believed)}".strip())


def headline(store: Store, check: BargainReport) -> str:
    """A bargain's summary, with what has since become of its counter-offers."""
    verdicts = list(bargain_verdicts(store, check))
    if len(verdicts) == 1:
        ending = verdicts[0].outcome
    else:
        struck = sum(verdict.tone is Tone.GOOD for verdict in verdicts)
        ending = f"{struck} of {len(verdicts)} accepted"
    sentence = bargain_sentence(check.hero, check.replies, check.words, ending)
    rerolled = any(each.result.check and each.result.check.rerolls for each in check.replies)
    return f"With Conviction: {sentence}" if rerolled else sentence


def _counter_offer(store: Store, reply: Reply) -> tuple[str, Tone, str]:
    """What became of it: the outcome, its tone and a note."""
    if offer := store.first(Offer, sighting=reply.sighting):
        state = "The players have heard it." if offer.made else "The players have not heard it."
        return SEEN[Decision.MAKE], Tone.MIXED, f"{state} {_terms_note(offer.terms)}".strip()
    seen = store.get(Sighting, reply.sighting)
    if seen.outcome == SEEN[Decision.TAKE]:
        return seen.outcome, Tone.GOOD, _terms_note(seen.terms)
    if seen.outcome == SEEN[Decision.DECLINE]:
        return seen.outcome, Tone.BAD, _terms_note(seen.terms)
    if seen.outcome == SEEN[Decision.MAKE]:
        return seen.outcome, Tone.PLAIN, "It is no longer open."
    return seen.outcome, Tone.BAD, "The counter-offer was not made."


def _terms_note(terms: str) -> str:
    return f"Terms: “{terms}”." if terms else ""


def after_bargain(store: Store, check: BargainReport, amending: Collection[int]) -> Iterator[Step]:
    house, several = house_of(store, check), len(check.replies) > 1
    open_to_reroll = can_spend(store, check, check.hero, amending)
    for place, reply in enumerate(check.replies):
        steps = []
        roll = unspent(store, reply.result.check)
        if open_to_reroll and roll and still_npcs(store, reply.ids):
            hope = hope_of_bargain(reply.result, roll, house)
            steps.append(
                spending_step(store, check, check.hero, hope, reply.npcs[0] if several else None)
            )
        for step in _after_reply(store, check, reply):
            # A terminal lists all the members' steps together, and an offer's command names nobody.
            named = several and isinstance(step.action, CounterOffer)
            steps.append(replace(step, label=f"{step.label} ({reply.name})") if named else step)
        for step in sorted(steps, key=lambda step: step.rare):
            yield replace(step, verdict=place)


def offer_steps(offer: Offer) -> list[Step]:
    if offer.opening:
        return [
            Step("They take it", CounterOffer(str(Decision.TAKE), number=offer.id)),
            Step("They decline it", CounterOffer(str(Decision.DECLINE), number=offer.id)),
            Step("Withdraw it", CounterOffer(str(Decision.WITHHOLD), number=offer.id), rare=True),
        ]
    labels = {
        Decision.TAKE: "The hero takes the counter-offer",
        Decision.DECLINE: "The hero declines it",
    }
    if not offer.made:
        labels[Decision.MAKE] = "Tell them this offer"
        labels[Decision.WITHHOLD] = "Tell them it is refused"
    terms = Blank("terms", "What they want", offer.terms, shared=f"terms-{offer.sighting}")
    return [
        Step(
            label,
            CounterOffer(str(decision), number=offer.id, tell=decision is Decision.WITHHOLD),
            blanks=(terms,),
        )
        for decision, label in labels.items()
    ]


def ways_to_tell(store: Store, check: BargainReport) -> Iterator[Step]:
    """The choice on each counter-offer that has not been made, from anyone whom players see."""
    known = Known(store)
    for reply in check.replies:
        offer = store.first(Offer, sighting=reply.sighting, made=False)
        if offer and store.get(Sighting, reply.sighting).has_anyone_to_show(known):
            whose = f" ({reply.name})" if len(check.replies) > 1 else ""
            for step in offer_steps(offer)[2:]:
                yield replace(step, label=step.label + whose)


def _after_reply(store: Store, check: BargainReport, reply: Reply) -> Iterator[Step]:
    hero = store.get(Character, check.hero.id)
    npcs = [store.get(Character, n) for n in reply.ids]
    recast = not hero.hero or any(npc.hero for npc in npcs)
    if recast or not all(each.present for each in (hero, *npcs)):
        return
    whom, result = tuple(npc.name for npc in npcs), reply.result
    for offer in store.find(Offer, sighting=reply.sighting):
        yield from offer_steps(offer)
    for owed in earlier_promises(store, reply.sighting):
        yield Step(f"Release the earlier promise: {owed.phrase}", ReleasePromise(owed.id))
    closed = closed_among(store, npcs, result.combat)
    if reply.closed and closed:
        if _could_turn_hostile(store, hero, npcs):
            yield Step(f"Turn hostile to {hero.name}", TurnHostile(hero.name, whom))
        yield Step("Reopen talks", Reopen(whom))
    if result.lie and not result.lie.held:
        yield from _grudges(store, hero, npcs)
    struck = result.outcome is Outcome.ACCEPTED or counter_taken(store, reply)
    heard = store.first(Proposal, npc=npcs[0].person, key=topic_key(check.about), changed=False)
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
