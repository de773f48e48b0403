"""Befriending in a campaign."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from parley.diplomacy import BefriendResult, Deal, Grade
from parley.diplomacy.befriending import awarded, befriend, befriending_prohibitions, courted
from parley.engine.reports import Line, Tone, optional_lines, sum_line
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import Remedy, RuleError
from parley.odds import chance_words
from parley.rulesets.diplomacy.conversations import Conversation
from parley.rulesets.diplomacy.pitches import BefriendPitch
from parley.rulesets.diplomacy.reports import BefriendReport
from parley.rulesets.diplomacy.warnings import befriending_warning, courtship
from parley.rulesets.diplomacy.wording import (
    aid_lines,
    check_lines,
    lie_lines,
    margin_line,
    own_dice,
)
from parley.world.awards import check_no_dice
from parley.world.characters import Character, meet, who_is
from parley.world.sightings import Announced, fill_sighting, open_sighting, untold_after
from parley.world.standings import Standing, counts, standing_of

OUTCOME_WORDS = {
    Grade.DOUBLE: "two successes",
    Grade.SUCCESS: "a success",
    Grade.FAILURE: "a failure",
    Grade.FALL: "a disaster",
}


class Befriend(BefriendPitch, frozen=True, kw_only=True):
    """Try to befriend one NPC. `award` is success, failure, double or fall, in place of a check."""

    kind: ClassVar[str] = "befriend"
    combat: bool = False
    duration: str | None = None
    roll: Faces = None
    total: int | None = None
    bluff_total: int | None = None
    award: str | None = None
    seed: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> BefriendReport:
        talk, house, deal = self.conversation(turn.store), turn.settings.house, Deal(self.deal)
        hero, npc = talk.hero, talk.only_npc
        standing, target = talk.standings[npc.id], talk.target(npc)
        turn.enforce(self._prohibitions(turn, talk), self.force)
        so_far = standing.with_npc(npc)
        result = courted(target, so_far, deal, house)
        stakes, warning = f"Difficulty {result.difficulty}", ""
        if self.award:
            check_no_dice(self.roll, self.total, self.take, self.bluff_total)
            result = awarded(result, Grade(self.award))
        else:
            speaker, lie = self.speaker(talk, self.total), self.lie(talk, self.bluff_total)
            dice = turn.dice(self.roll, self.seed)
            result = befriend(
                target,
                speaker,
                dice,
                friendship=so_far,
                deal=deal,
                lie=lie,
                house=house,
                force=True,
            )
            if hero.plays_diplomacy:
                odds = courtship(talk, self.speaker(talk), deal, lie, house)
                warning = befriending_warning(turn.store, talk, odds, house)
                grades = odds.next_try()
                stakes += f", chance {chance_words(grades[Grade.SUCCESS] + grades[Grade.DOUBLE])}"
        meet(turn, hero, npc, *(helper for helper in talk.helpers if helper.id))
        held = None if turn.settings.auto_announce else standing.held or so_far.relationship
        turn.store.put(replace(standing, tried=turn.settings.now.scene, held=held))
        return settle(
            turn,
            hero,
            npc,
            result,
            open_sighting(turn, "Befriending", hero, [npc], stakes),
            warning,
        )

    def _prohibitions(self, turn: Turn, talk: Conversation) -> Iterator[RuleError]:
        npc, scene = talk.only_npc, turn.settings.now.scene
        fighting = any(s.fought == scene for s in turn.store.find(Standing, npc=npc.id))
        duration = turn.set_duration(self.duration)
        yield from befriending_prohibitions(talk.target(npc), self.combat or fighting, duration)
        if talk.standings[npc.id].tried == scene:
            yield RuleError(
                "one_try_a_scene",
                f"{talk.hero.name} has already tried to befriend {npc.name} in this scene.",
                "Start the next one",
                remedy=Remedy("scene"),
            )
        yield from talk.aid_prohibitions()


def settle(
    turn: Turn,
    hero: Character,
    npc: Character,
    result: BefriendResult,
    sighting: int,
    warning: str = "",
) -> BefriendReport:
    """Give a try its consequences, in place of any that an earlier roll of it had."""
    before, after = result.before.relationship, result.after
    turn.store.put(replace(standing_of(turn.store, npc, hero), friendship=after))
    # Two successes, or a disaster, would give the margin away.
    seen = "goes well" if result.grade.succeeded else "goes badly"
    fill_sighting(turn, sighting, dice=own_dice(result.check, result.lie), outcome=seen)
    verdict = OUTCOME_WORDS[result.grade]
    if after.relationship is not before:
        verdict += f", and {'rises' if result.grade.succeeded else 'falls'} to {after.relationship}"
    lines = (
        *lie_lines(result.lie),
        *aid_lines(result.check),
        sum_line("Difficulty", result.difficulty_terms),
        *check_lines(result.check),
        *([] if result.margin is None else [margin_line(result.margin)]),
        Line("Standing", f"{after.relationship}; {counts(after)}"),
        *optional_lines(Warning=warning),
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
    )


def show_held_relationship(turn: Turn, event: Announced) -> None:
    """While a later try is untold, what it changed stays held back."""
    store, check = turn.store, event.check
    if not isinstance(check, BefriendReport):
        return
    pair = "Befriending", check.hero.id, (check.npc.id,)
    if all((s.what, s.hero, s.npcs) != pair for s in untold_after(store, check.sighting)):
        npc, hero = store.get(Character, check.npc.id), store.get(Character, check.hero.id)
        store.put(replace(standing_of(store, npc, hero), held=None))
