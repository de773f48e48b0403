"""The odds of befriending."""

from fractions import Fraction
from typing import Any, ClassVar, TypedDict

from msgspec.structs import asdict

from parley.diplomacy import Grade, Relationship
from parley.diplomacy.befriending import befriending_prohibitions, closest_already
from parley.diplomacy.checks import taking_prohibitions
from parley.diplomacy.difficulty import befriend_difficulty
from parley.engine.answers import Answer, BarChart, Curves
from parley.engine.reports import Line, optional_lines, sum_line
from parley.engine.requests import HouseChanges
from parley.errors import enforce
from parley.odds import chance_words
from parley.odds.befriending import LongRun, NextChange, Prospects
from parley.odds.wording import amount
from parley.rulesets.diplomacy.befriend.action import BefriendPitch
from parley.rulesets.diplomacy.befriend.report import (
    USUAL_SCENES,
    befriending_warning,
    courtship,
    time_to_ask,
)
from parley.rulesets.diplomacy.combat import is_fighting
from parley.rulesets.diplomacy.conversation import Numbers
from parley.rulesets.diplomacy.wording import as_said
from parley.storage.store import Store
from parley.table import HouseRules, Ladder
from parley.table.terms import Term, signed, sum_of
from parley.table.words import counted
from parley.world.characters import who_is
from parley.world.standings import counts

_GRADE_WORDS = {
    Grade.DOUBLE: "two successes",
    Grade.SUCCESS: "success",
    Grade.FAILURE: "failure",
    Grade.FALL: "falls at once",
}
_GRADE_TONES = ("best", "good", "plain", "bad")
_RUNG_TONES = dict(zip(Relationship, ("best", "good", "plain", "poor", "bad"), strict=True))


class BefriendingFacts(TypedDict):
    difficulty: int
    difficulty_terms: tuple[Term, ...]
    relationship_after: dict[str, Fraction]
    curve: dict[str, list[float]]
    next_try: dict[str, Fraction]
    next_change: NextChange
    long_run: LongRun
    warning: str
    advice: str
    momentum: int


class OddsOfBefriending(BefriendPitch, frozen=True, kw_only=True):
    """Where a relationship goes with a try in each of so many scenes, by default 10."""

    kind: ClassVar[str] = "odds/befriend"
    facts: ClassVar[Any] = BefriendingFacts
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        talk = self.conversation(store, self.numbers, house)
        npc, approach = talk.only_npc, self.approach(talk)
        if is_fighting(store, [npc]):
            enforce(befriending_prohibitions(talk.target(npc), True, None, house), force=False)
        enforce(talk.aid_prohibitions(), force=False)
        enforce(taking_prohibitions(approach.speaker, False, house), force=False)
        odds, so_far = courtship(talk, approach), talk.friendship(npc)
        terms = befriend_difficulty(talk.target(npc), approach.deal, house)
        scenes = USUAL_SCENES if self.scenes is None else self.scenes
        prospects, change, long_run = odds.after(scenes), odds.next_change(), odds.long_run()
        warning = befriending_warning(store, talk, odds)
        advice = time_to_ask(talk, approach, self.aim(store, talk))
        facts: dict[str, Any] = {
            "difficulty": sum_of(terms),
            "difficulty_terms": terms,
            **asdict(prospects),
            "next_try": odds.next_try(),
            "next_change": change,
            "long_run": long_run,
            "warning": warning,
            "advice": advice,
            "momentum": so_far.momentum,
        }
        if change.mean_scenes is None:
            return Answer(closest_already(npc.name, house), facts)
        momentum = f"; {signed(so_far.momentum)} from the last try" if so_far.momentum else ""
        said = as_said(terms, who_is(talk.hero))
        lines = (
            sum_line("Difficulty", said),
            Line("Relationship", f"{so_far.relationship}; {counts(so_far, house)}{momentum}"),
            Line("Next change", f"after {amount(change.mean_scenes)} scenes on average"),
            Line("Long run", _long_run_words(long_run, house.relationship_ladder)),
            *optional_lines(Warning=warning, Advice=advice),
        )
        this_try = {_GRADE_WORDS[grade]: chance for grade, chance in odds.next_try().items()}
        figures = (
            BarChart("This try", this_try, _GRADE_TONES),
            *_rung_charts(prospects, scenes, house.relationship_ladder),
        )
        summary = (
            f"Next it rises, {chance_words(change.up)}, or falls, {chance_words(change.down)}."
        )
        return Answer(summary, facts, lines, figures, difficulty=said)


def _rung_charts(prospects: Prospects, scenes: int, ladder: Ladder) -> tuple[BarChart, Curves]:
    """Each rung has the colour of its place on the ladder. One out of reach has no curve."""
    tones = {str(rung): _RUNG_TONES[ladder.tone(rung)] for rung in ladder}
    at_the_end = {str(rung): chance for rung, chance in prospects.relationship_after.items()}
    curves = {str(rung): curve for rung, curve in prospects.curve.items() if any(curve)}
    return (
        BarChart(f"After {counted(scenes, 'scene')}", at_the_end, tuple(tones.values())),
        Curves("Scene by scene", "scenes", curves, tuple(tones[rung] for rung in curves)),
    )


def _long_run_words(long_run: LongRun, ladder: Ladder) -> str:
    if long_run.intimate == 1:
        end = f"{ladder.easiest} in the end"
    elif long_run.intimate == 0:
        end = f"{ladder.hardest} for good in the end"
    else:
        chance = chance_words(long_run.intimate)
        end = f"{ladder.easiest} {chance}, otherwise {ladder.hardest} for good"
    return f"{end}, after {amount(long_run.mean_scenes)} scenes on average"
