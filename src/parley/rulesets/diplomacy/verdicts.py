"""Each Diplomacy check as the outcome card shows it."""

from collections.abc import Iterator

from parley.diplomacy.checks import Check
from parley.engine.follow_ups import Die, Verdict
from parley.engine.reports import Tone
from parley.rulesets.diplomacy import bargaining, befriending
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport
from parley.storage.store import Store


def of_bargain(store: Store, check: BargainReport) -> Iterator[Verdict]:
    for reply in check.replies:
        outcome, tone = bargaining.OUTCOME_WORDS[reply.result.outcome]
        yield _verdict(reply.name, outcome, tone, reply.result.check, reply.result.difficulty)


def of_befriending(store: Store, check: BefriendReport) -> Iterator[Verdict]:
    outcome = befriending.OUTCOME_WORDS[check.result.grade]
    yield _verdict(check.npc.name, outcome, check.tone, check.result.check, check.difficulty)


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


def dice_of(roll: Check | None) -> tuple[Die, ...]:
    if roll is None:
        return ()
    faces = [face for face in (roll.die, *roll.rerolls) if face]
    return tuple(Die(20, face, counts=face == roll.own[0].value) for face in faces)
