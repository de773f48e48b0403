"""The odds of a bargain."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar, NotRequired, TypedDict

from msgspec.structs import asdict

from parley.diplomacy import Outcome
from parley.diplomacy.checks import taking_prohibitions
from parley.engine.answers import Answer, BarChart, Grid
from parley.engine.reports import Line, optional_lines, sum_line
from parley.engine.requests import HouseChanges
from parley.errors import enforce
from parley.odds import chance_words, group_odds
from parley.odds.bargains import BargainOdds, GroupOdds, bargain_odds
from parley.rulesets.diplomacy.bargain.action import BargainPitch
from parley.rulesets.diplomacy.bargain.report import OUTCOME_WORDS
from parley.rulesets.diplomacy.bargain.talks import closed_words
from parley.rulesets.diplomacy.conversation import Conversation, Numbers
from parley.rulesets.diplomacy.wording import as_said
from parley.storage.store import Store
from parley.table import HouseRules
from parley.table.terms import Term
from parley.world.characters import who_is


class BargainFacts(TypedDict):
    """The last four are for a group whose members each decide alone."""

    difficulty: int
    difficulty_terms: tuple[Term, ...]
    outcomes: dict[str, Fraction]
    stances: dict[str, Fraction] | None
    lie_holds: Fraction | None
    difficulty_if_caught: int | None
    warning: str
    all: NotRequired[Fraction]
    any: NotRequired[Fraction]
    how_many: NotRequired[tuple[Fraction, ...]]
    each: NotRequired[dict[str, BargainOdds]]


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
