"""Each Diplomacy check as it now stands, for the outcome card and for announcements."""

from collections.abc import Iterator

from msgspec.structs import replace

from parley.diplomacy import Outcome
from parley.diplomacy.checks import Check
from parley.diplomacy.lies import LieResult
from parley.engine.follow_ups import Verdict
from parley.engine.reports import Tone
from parley.rulesets.diplomacy import befriending
from parley.rulesets.diplomacy.bargain_wording import (
    OUTCOME_TONES,
    OUTCOME_WORDS,
    bargain_sentence,
)
from parley.rulesets.diplomacy.counter_offers import SEEN, Decision
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport, Reply
from parley.rulesets.diplomacy.rows import Offer
from parley.rulesets.diplomacy.wording import dice_of
from parley.storage.store import Store
from parley.world.sightings import Sighting


def of_bargain(store: Store, check: BargainReport) -> Iterator[Verdict]:
    for reply in check.replies:
        result = reply.result
        outcome, tone, note = OUTCOME_WORDS[result.outcome], OUTCOME_TONES[result.outcome], ""
        if result.outcome is Outcome.COUNTER_OFFER:
            outcome, tone, note = _counter_offer(store, reply)
        verdict = _verdict(reply.name, outcome, tone, result.check, result.difficulty)
        yield replace(verdict, note=f"{note} {_lie_note(result.lie, reply.believed)}".strip())


def headline(store: Store, check: BargainReport) -> str:
    """A bargain's summary, with what has since become of its counter-offers."""
    verdicts = list(of_bargain(store, check))
    if len(verdicts) == 1:
        ending = verdicts[0].outcome
    else:
        struck = sum(verdict.tone is Tone.GOOD for verdict in verdicts)
        ending = f"{struck} of {len(verdicts)} accepted"
    sentence = bargain_sentence(check.hero, check.replies, check.about, ending)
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


def _lie_note(lie: LieResult | None, believed: bool = False) -> str:
    if believed or (lie and lie.held):
        return "The lie held."
    return "The lie was seen through." if lie else ""


def of_befriending(store: Store, check: BefriendReport) -> Iterator[Verdict]:
    result = check.result
    outcome = befriending.OUTCOME_WORDS[result.grade]
    verdict = _verdict(check.npc.name, outcome, check.tone, result.check, check.difficulty)
    yield replace(verdict, note=_lie_note(result.lie))


def of_negotiation(store: Store, check: OpposedReport) -> Iterator[Verdict]:
    for n, (side, roll) in enumerate(zip(check.sides, check.result.checks, strict=True)):
        if n == check.result.winner:
            yield _verdict(side.name, "prevails", check.tone, roll, None)
        else:
            yield _verdict(side.name, "is outdone", Tone.PLAIN, roll, None)


def _verdict(
    name: str, outcome: str, tone: Tone, roll: Check | None, difficulty: int | None
) -> Verdict:
    return Verdict(
        name=name,
        outcome=outcome,
        tone=tone,
        dice=dice_of(roll),
        total=roll.total if roll else None,
        needed=difficulty,
        needed_is="" if difficulty is None else "Difficulty",
    )
