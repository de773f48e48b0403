"""Befriending: a try, how it is rolled, and what it moves."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec.structs import replace

from parley.diplomacy import BefriendResult, Grade, Lie, Speaker
from parley.diplomacy.befriending import awarded, befriend, befriending_prohibitions, courted
from parley.diplomacy.checks import taking_prohibitions
from parley.engine.follow_ups import Verdict
from parley.engine.marks import DEAL, DICE, Label
from parley.engine.reports import Line, Tone, optional_lines, sum_line
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import Remedy, RuleError, enforce
from parley.odds import chance_words
from parley.rulesets.diplomacy.befriend.report import (
    BEFRIENDING,
    Aim,
    Approach,
    BefriendReport,
    befriending_warning,
    courtship,
    standing_aim,
    time_to_ask,
)
from parley.rulesets.diplomacy.combat import is_fighting
from parley.rulesets.diplomacy.conversation import Conversation, Pitch, facing, no_lie
from parley.rulesets.diplomacy.dice import check_nothing_rolled, dice_for, with_uncounted
from parley.rulesets.diplomacy.wording import (
    aid_lines,
    as_said,
    check_lines,
    lie_lines,
    lie_note,
    margin_line,
    seen_roll,
    verdict_of,
)
from parley.storage.store import Store
from parley.table import limits
from parley.world.audiences import Audience
from parley.world.cast.seen_npcs import settle_by_check
from parley.world.characters import Character, meet, who_is
from parley.world.secrecy.sightings import fill_sighting, open_sighting
from parley.world.standings import counts, standing_of
from parley.world.story.from_checks import write_lie

OUTCOME_WORDS = {
    Grade.DOUBLE: "two successes",
    Grade.SUCCESS: "a success",
    Grade.FAILURE: "a failure",
    Grade.FALL: "a disaster",
}


class BefriendPitch(Pitch, frozen=True, kw_only=True):
    """`toward` is the deal that the hero means to ask for, after at most so many `scenes`.

    Those two and `may_take` do not change a check. They decide when the advice is to stop
    befriending and ask. Any that is left out carries over from the hero's last try on this NPC.
    """

    false_pretenses: Annotated[bool, Label("Under false pretenses")] = False
    toward: Annotated[str | None, DEAL] = None
    scenes: int | None = None
    may_take: int | None = None

    def approach(self, talk: Conversation, bluff_total: int | None = None) -> Approach:
        deal = talk.house.deal_ladder.read(self.deal)
        return Approach(self.speaker(talk), deal, self.lie(talk, bluff_total))

    def aim(self, store: Store, talk: Conversation) -> Aim:
        limits.within(self.scenes or 0, "The number of scenes", 0, limits.HORIZON)
        enforce(taking_prohibitions(Speaker(0, take=self.may_take), False, talk.house), force=False)
        so_far = standing_aim(store, talk)
        return Aim(
            talk.house.deal_ladder.read(self.toward) if self.toward else so_far.toward,
            so_far.scenes if self.scenes is None else self.scenes,
            self.may_take or so_far.may_take,
        )

    def lie(self, talk: Conversation, total: int | None = None) -> Lie | None:
        return self.lie_for(talk, None, total) if self.false_pretenses else no_lie(total)


class Befriend(BefriendPitch, frozen=True, kw_only=True):
    """Try to befriend one NPC.

    `die` is the hero's d20, `dice` has each helper's by name, and `bluff_die` and `npc_die` are
    the two of false pretenses. Parley rolls any that is left out. `roll` lists them all instead.
    `award` is success, failure, double or fall, in place of a check.
    """

    kind: ClassVar[str] = "befriend"
    combat: bool = False
    duration: Annotated[str | None, Label("It takes")] = None
    roll: Annotated[Faces, DICE] = None
    die: Annotated[int | None, DICE] = None
    dice: Annotated[dict[str, int], DICE] = {}
    bluff_die: Annotated[int | None, DICE] = None
    npc_die: Annotated[int | None, DICE] = None
    total: Annotated[int | None, DICE] = None
    bluff_total: Annotated[int | None, DICE] = None
    award: Annotated[str | None, DICE] = None
    seed: Annotated[int | None, DICE] = None
    secret: Annotated[bool, Label("In secret")] = False
    force: bool = False

    def apply(self, turn: Turn) -> BefriendReport:
        talk = self.conversation(turn.store)
        hero, npc, aim = talk.hero, talk.only_npc, self.aim(turn.store, talk)
        turn.enforce(self._prohibitions(turn, talk), self.force)
        result = self._awarded(talk, self.award) if self.award else self._rolled(turn, talk)
        stakes, approach = f"Difficulty {result.difficulty}", None
        if hero.plays_diplomacy and not self.award:
            approach = self.approach(talk, self.bluff_total)
            grades = courtship(talk, approach).next_try()
            stakes += f", chance {chance_words(grades[Grade.SUCCESS] + grades[Grade.DOUBLE])}"
        meet(turn, hero, npc, *(helper for helper in talk.helpers if helper.id))
        sighting = open_sighting(
            turn, BEFRIENDING, hero, [npc], stakes, seen=talk.audience.seen, secret=self.secret
        )
        turn.store.put(replace(talk.standings[npc.id], tried=turn.settings.now.scene))
        # Ruling: where the GM awards a success to false pretenses, they have held.
        believed = bool(self.award) and self.false_pretenses and result.grade.succeeded
        report = _settle(turn, hero, npc, result, sighting, approach, aim, believed)
        return with_uncounted(report, self, talk)

    def _awarded(self, talk: Conversation, award: str) -> BefriendResult:
        check_nothing_rolled(self)
        npc = talk.only_npc
        unrolled = courted(talk.target(npc), talk.friendship(npc), self.deal, talk.house)
        return awarded(unrolled, Grade(award), talk.house)

    def _rolled(self, turn: Turn, talk: Conversation) -> BefriendResult:
        npc = talk.only_npc
        speaker, lie = self.speaker(talk, self.total), self.lie(talk, self.bluff_total)
        turn.enforce(taking_prohibitions(speaker, False, talk.house), self.force)
        return befriend(
            talk.target(npc),
            speaker,
            dice_for(turn, self, talk, lying=lie is not None),
            friendship=talk.friendship(npc),
            deal=self.deal,
            lie=lie,
            house=talk.house,
            force=True,
        )

    def _prohibitions(self, turn: Turn, talk: Conversation) -> Iterator[RuleError]:
        npc, scene = talk.only_npc, turn.settings.now.scene
        combat = self.combat or is_fighting(turn.store, [npc])
        duration = turn.set_duration(self.duration)
        yield from befriending_prohibitions(talk.target(npc), combat, duration, talk.house)
        if talk.standings[npc.id].tried == scene:
            yield RuleError(
                "one_try_a_scene",
                f"{talk.hero.name} has already tried to befriend {npc.name} in this scene.",
                "Start the next one",
                remedy=Remedy("scene", label="Start the next scene"),
            )
        yield from talk.aid_prohibitions()


def _settle(
    turn: Turn,
    hero: Character,
    npc: Character,
    result: BefriendResult,
    sighting: int,
    approach: Approach | None,
    aim: Aim,
    believed: bool = False,
) -> BefriendReport:
    """Give a try its consequences."""
    store, after = turn.store, result.after
    # Two successes, or a disaster, would give the margin away.
    seen = "goes well" if result.grade.succeeded else "goes badly"
    fill_sighting(turn, sighting, outcome=seen, **seen_roll(result.check, result.lie))
    settle_by_check(turn, standing_of(store, npc, hero), result.before, after, sighting)
    believed = result.lie.held if result.lie else believed
    warning, advice = _outlook(store, hero, npc, approach, aim) if approach else ("", "")
    verdict = OUTCOME_WORDS[result.grade]
    if change := change_words(result):
        verdict += f", and {change}"
    lines = (
        *lie_lines(result.lie),
        *aid_lines(result.check),
        sum_line("Difficulty", as_said(result.difficulty_terms, who_is(hero))),
        *check_lines(result.check),
        *([] if result.margin is None else [margin_line(result.margin)]),
        Line("Relationship", f"{after.relationship}; {counts(after, turn.settings.house)}"),
        *(write_lie(turn, sighting, hero, [npc]) if believed else ()),
        *optional_lines(Warning=warning, Advice=advice),
    )
    return BefriendReport(
        summary=f"{hero.name} works on befriending {npc.name}: {verdict}.",
        lines=lines,
        tone=Tone.GOOD if result.grade.succeeded else Tone.BAD,
        difficulty=result.difficulty,
        total=result.total,
        relationship=after.relationship,
        successes=after.successes,
        failures=after.failures,
        hero=who_is(hero),
        npc=who_is(npc),
        result=result,
        sighting=sighting,
        warning=warning,
        advice=advice,
        approach=approach,
        aim=aim,
    )


def change_words(result: BefriendResult) -> str:
    """As in `rises to ally`, or nothing where the relationship stays."""
    if result.after.relationship == result.before.relationship:
        return ""
    return f"{'rises' if result.grade.succeeded else 'falls'} to {result.after.relationship}"


def _outlook(
    store: Store, hero: Character, npc: Character, approach: Approach, aim: Aim
) -> tuple[str, str]:
    """The warning and the advice for the next try, from where this one has left things."""
    talk = facing(store, hero, Audience(npc.name, (npc,)))
    if approach.lie and approach.lie.total is not None:
        # The total that was called out is spent: the next Bluff will be a new roll.
        bluff = hero.bonus("bluff") or 0
        approach = replace(approach, lie=replace(approach.lie, bluff=bluff, total=None))
    warning = befriending_warning(store, talk, courtship(talk, approach))
    return warning, time_to_ask(talk, approach, aim.a_scene_on())


def befriending_verdicts(store: Store, check: BefriendReport) -> Iterator[Verdict]:
    result = check.result
    outcome = OUTCOME_WORDS[result.grade]
    verdict = verdict_of(check.npc.name, outcome, check.tone, result.check, check.difficulty)
    yield replace(verdict, note=lie_note(result.lie))
