"""The odds of bargains, befriending and opposed checks."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import asdict

from parley.diplomacy import Grade, Outcome, Relationship, Speaker
from parley.diplomacy.befriending import closest_already
from parley.diplomacy.checks import taking_prohibitions
from parley.diplomacy.difficulty import befriend_difficulty
from parley.engine.answers import Answer, BarChart, Curves, Grid
from parley.engine.reports import Line, optional_lines, sum_line
from parley.engine.requests import HouseChanges
from parley.errors import BadInputError
from parley.odds import chance_words, group_odds
from parley.odds.bargains import BargainOdds, GroupOdds, bargain_odds
from parley.odds.befriending import LongRun, Prospects
from parley.odds.opposed import opposed_odds
from parley.odds.wording import amount
from parley.rulesets.diplomacy.aims import USUAL_SCENES, time_to_ask
from parley.rulesets.diplomacy.bargain_wording import OUTCOME_WORDS
from parley.rulesets.diplomacy.closed_talks import closed_words
from parley.rulesets.diplomacy.conversations import Conversation
from parley.rulesets.diplomacy.facts import BargainFacts, BefriendingFacts, NegotiationFacts
from parley.rulesets.diplomacy.pitches import BargainPitch, BefriendPitch, Contest, Numbers
from parley.rulesets.diplomacy.warnings import befriending_warning, courtship
from parley.rulesets.diplomacy.wording import as_said
from parley.storage.store import Store
from parley.table import HouseRules, Ladder
from parley.table.prohibitions import enforce
from parley.table.terms import signed, sum_of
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


class OddsOfBargain(BargainPitch, frozen=True, kw_only=True):
    """The chance of each outcome of a bargain."""

    kind: ClassVar[str] = "odds/bargain"
    facts: ClassVar[Any] = BargainFacts
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        talk = self.conversation(store, self.numbers, house)
        combat, deal = self.in_combat(store, talk), house.deal_ladder.read(self.deal)
        targets, speaker, lie = talk.targets(combat), self.speaker(talk), self.lie(talk)
        enforce(talk.aid_prohibitions(), force=False)
        enforce(taking_prohibitions(speaker, combat, house), force=False)
        each = [
            bargain_odds(target, speaker, deal=deal, lie=lie, combat=combat, house=house)
            for target in targets
        ]
        warning = closed_words(store, talk.audience.npcs, combat)
        if len(each) == 1:
            return _answer_for_one(talk, each[0], warning)
        group = group_odds(targets, speaker, deal=deal, lie=lie, combat=combat, house=house)
        return _answer_for_several([target.name for target in targets], each, group, warning)


def _answer_for_one(talk: Conversation, odds: BargainOdds, warning: str) -> Answer:
    terms = as_said(odds.difficulty_terms, who_is(talk.hero))
    lines = [sum_line("Difficulty", terms)]
    if odds.lie_holds is not None:
        lines.append(Line("Lie holds", chance_words(odds.lie_holds)))
        lines.append(Line("If caught", f"Difficulty {odds.difficulty_if_caught}"))
    outcomes = {OUTCOME_WORDS[outcome]: chance for outcome, chance in odds.outcomes.items()}
    figures = [BarChart("Outcomes", outcomes)]
    if odds.stances:
        stances = {str(stance): chance for stance, chance in odds.stances.items()}
        figures.append(BarChart("Stance that this plea wins", stances))
    chance = chance_words(odds.outcomes[Outcome.ACCEPTED])
    return Answer(
        f"{talk.hero.name} persuades {talk.audience.name}: {chance}.",
        asdict(odds) | {"warning": warning},
        (*lines, *optional_lines(Warning=warning)),
        tuple(figures),
        difficulty=terms,
    )


def _answer_for_several(
    names: Sequence[str], each: Sequence[BargainOdds], group: GroupOdds, warning: str
) -> Answer:
    named, lie_holds = dict(zip(names, each, strict=True)), each[0].lie_holds
    lines = [] if lie_holds is None else [Line("Lie holds", chance_words(lie_holds))]
    rows = [
        [name, str(odds.difficulty), chance_words(odds.outcomes[Outcome.ACCEPTED])]
        for name, odds in named.items()
    ]
    how_many = {f"{n} accept": group.how_many[n] for n in range(len(each), -1, -1)}
    return Answer(
        f"All accept: {chance_words(group.all)}. At least one: {chance_words(group.any)}.",
        asdict(each[0]) | asdict(group) | {"each": named, "warning": warning},
        (*lines, *optional_lines(Warning=warning)),
        (
            BarChart("How many", how_many),
            Grid("Each alone", ["NPC", "Difficulty", "Accepts"], rows),
        ),
    )


class OddsOfBefriending(BefriendPitch, frozen=True, kw_only=True):
    """Where a relationship goes with a try in each of so many scenes, by default 10."""

    kind: ClassVar[str] = "odds/befriend"
    facts: ClassVar[Any] = BefriendingFacts
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        talk = self.conversation(store, self.numbers, house)
        npc, approach = talk.only_npc, self.approach(talk)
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
            Line("Standing", f"{so_far.relationship}; {counts(so_far, house)}{momentum}"),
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


class OddsOfNegotiation(Contest, frozen=True, kw_only=True):
    """Each side's chance in an opposed check. `bonuses` stand in for named `sides`."""

    kind: ClassVar[str] = "odds/negotiate"
    facts: ClassVar[Any] = NegotiationFacts
    bonuses: tuple[int, ...] = ()
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        if self.bonuses and self.sides:
            raise BadInputError("Names and bare numbers do not mix.", "Give one or the other")
        speakers = [
            Speaker(b, name=f"side {n} ({signed(b)})") for n, b in enumerate(self.bonuses, 1)
        ]
        speakers = speakers or self.speakers(store, self.characters(store), {})
        odds = opposed_odds(speakers)
        wins = dict(zip((speaker.name for speaker in speakers), odds.wins, strict=True))
        ranked = dict(sorted(wins.items(), key=lambda item: -item[1]))
        name, chance = next(iter(ranked.items()))
        return Answer(
            f"The best chance is with {name}: {chance_words(chance)}.",
            {"wins": wins, "tie": odds.tie},
            (Line("Tie", f"{chance_words(odds.tie)} at the top, before it is broken"),),
            (BarChart("Has the advantage", ranked),),
        )
