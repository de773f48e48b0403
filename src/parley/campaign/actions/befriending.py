"""Befriending in a campaign."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from parley.campaign import counsel, telling
from parley.campaign.actions.awards import check_no_dice
from parley.campaign.records import Character, Standing
from parley.campaign.reports import BefriendReport, Line, Tone, Who
from parley.campaign.sides import BefriendPitch, Sides
from parley.campaign.turn import Faces, Turn
from parley.diplomacy import BefriendResult, Deal, Grade, befriend
from parley.diplomacy.befriending import awarded, befriending_prohibitions, courted
from parley.errors import RuleError
from parley.odds import chance_words

_WORDS = {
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
        sides, house, deal = self.sides(turn.store), turn.settings.house, Deal(self.deal)
        hero, npc = sides.hero, sides.only_npc
        standing, target = sides.standings[npc.id], sides.target(npc)
        turn.enforce(self._prohibitions(turn, sides), self.force)
        so_far = standing.with_npc(npc)
        result = courted(target, so_far, deal, house)
        stakes, warning = f"Difficulty {result.difficulty}", ""
        if self.award:
            check_no_dice(self.roll, self.total, self.take, self.bluff_total)
            result = awarded(result, Grade(self.award))
        else:
            speaker, lie = self.speaker(sides, self.total), self.lie(sides, self.bluff_total)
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
                odds = counsel.courtship(sides, self.speaker(sides), deal, lie, house)
                warning = counsel.befriending_warning(turn.store, sides, odds, house)
                grades = odds.next_try()
                stakes += f", chance {chance_words(grades[Grade.SUCCESS] + grades[Grade.DOUBLE])}"
        turn.meet(hero, npc, *(helper for helper in sides.helpers if helper.id))
        held = None if turn.settings.auto_announce else standing.held or so_far.relationship
        turn.store.put(replace(standing, tried=turn.settings.now.scene, held=held))
        return settle(
            turn, hero, npc, result, turn.sight("Befriending", hero, [npc], stakes), warning
        )

    def _prohibitions(self, turn: Turn, sides: Sides) -> Iterator[RuleError]:
        npc, scene = sides.only_npc, turn.settings.now.scene
        fighting = any(s.fought == scene for s in turn.store.find(Standing, "npc = ?", npc.id))
        duration = turn.last(self.duration)
        yield from befriending_prohibitions(sides.target(npc), self.combat or fighting, duration)
        if sides.standings[npc.id].tried == scene:
            yield RuleError(
                "one_try_a_scene",
                f"{sides.hero.name} has already tried to befriend {npc.name} in this scene.",
                "Start the next one",
                "parley scene",
            )
        yield from sides.aid_prohibitions()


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
    turn.store.put(replace(turn.store.standing(npc, hero), friendship=after))
    # Two successes, or a disaster, would give the margin away.
    seen = "goes well" if result.grade.succeeded else "goes badly"
    turn.show(sighting, dice=telling.own_dice(result.check, result.lie), outcome=seen)
    verdict = _WORDS[result.grade]
    if after.relationship is not before:
        verdict += f", and {'rises' if result.grade.succeeded else 'falls'} to {after.relationship}"
    lines = (
        *telling.lie_lines(result.lie),
        *telling.aid_lines(result.check),
        telling.sum_line("Difficulty", result.difficulty_terms),
        *telling.check_lines(result.check),
        *([] if result.margin is None else [telling.margin_line(result.margin)]),
        Line("Standing", f"{after.relationship}; {telling.counts(after)}"),
        *telling.optional(Warning=warning),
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
        hero=Who.of(hero),
        npc=Who.of(npc),
        result=result,
        sighting=sighting,
        warning=warning,
    )
