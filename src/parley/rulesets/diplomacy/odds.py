"""The odds of bargains, befriending and opposed checks."""

from typing import Any, ClassVar

from msgspec.structs import asdict

from parley.diplomacy import Deal, Grade, Outcome, Speaker
from parley.diplomacy.checks import taking_prohibitions
from parley.diplomacy.difficulty import befriend_difficulty
from parley.engine.answers import Answer, BarChart, Curves, Grid
from parley.engine.reports import Line, optional_lines, sum_line
from parley.engine.requests import HouseChanges
from parley.errors import BadInputError
from parley.odds import chance_words, group_odds
from parley.odds.bargains import bargain_odds
from parley.odds.befriending import LongRun
from parley.odds.opposed import opposed_odds
from parley.odds.wording import amount
from parley.rulesets.diplomacy.facts import BargainFacts, BefriendingFacts, NegotiationFacts
from parley.rulesets.diplomacy.pitches import BargainPitch, BefriendPitch, Contest, Numbers
from parley.rulesets.diplomacy.warnings import befriending_warning, courtship
from parley.storage.store import Store
from parley.table.house import HouseRules
from parley.table.prohibitions import enforce
from parley.table.terms import signed, sum_of
from parley.table.words import counted
from parley.world.standings import counts


class OddsOfBargain(BargainPitch, frozen=True, kw_only=True):
    """The chance of each outcome of a bargain."""

    kind: ClassVar[str] = "odds/bargain"
    facts: ClassVar[Any] = BargainFacts
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        talk = self.conversation(store, self.numbers)
        speaker, targets = self.speaker(talk), talk.targets(self.combat)
        enforce([*talk.aid_prohibitions(), *taking_prohibitions(speaker, self.combat)], force=False)
        deal, lie, combat = Deal(self.deal), self.lie(talk), self.combat
        each = [
            bargain_odds(t, speaker, deal=deal, lie=lie, combat=combat, house=house)
            for t in targets
        ]
        odds, facts = each[0], asdict(each[0])
        lines = [] if odds.lie_holds is None else [Line("Lie holds", chance_words(odds.lie_holds))]
        if len(each) > 1:
            group = group_odds(targets, speaker, deal=deal, lie=lie, combat=combat, house=house)
            named = dict(zip((target.name for target in targets), each, strict=True))
            rows = [
                [name, str(one.difficulty), chance_words(one.outcomes[Outcome.ACCEPTED])]
                for name, one in named.items()
            ]
            how_many = {
                f"{n} accept": chance for n, chance in list(enumerate(group.how_many))[::-1]
            }
            return Answer(
                f"All accept: {chance_words(group.all)}. At least one: {chance_words(group.any)}.",
                facts | asdict(group) | {"each": named},
                tuple(lines),
                (
                    BarChart("How many", how_many),
                    Grid("Each alone", ["NPC", "Difficulty", "Accepts"], rows),
                ),
            )
        lines.insert(0, sum_line("Difficulty", odds.difficulty_terms))
        if lie:
            lines.append(Line("If caught", f"Difficulty {odds.difficulty_if_caught}"))
        figures = [BarChart("Outcomes", {str(key): p for key, p in odds.outcomes.items()})]
        if odds.stances:
            figures.append(
                BarChart("Stance for the fight", {str(key): p for key, p in odds.stances.items()})
            )
        chance = chance_words(odds.outcomes[Outcome.ACCEPTED])
        summary = f"{talk.hero.name} persuades {talk.audience.name}: {chance}."
        return Answer(summary, facts, tuple(lines), tuple(figures))


class OddsOfBefriending(BefriendPitch, frozen=True, kw_only=True):
    """Where a relationship goes with a try in each of so many scenes."""

    kind: ClassVar[str] = "odds/befriend"
    facts: ClassVar[Any] = BefriendingFacts
    scenes: int = 10
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        talk, deal = self.conversation(store, self.numbers), Deal(self.deal)
        npc = talk.only_npc
        enforce(talk.aid_prohibitions(), force=False)
        odds = courtship(talk, self.speaker(talk), deal, self.lie(talk), house)
        terms, so_far = (
            befriend_difficulty(talk.target(npc), deal, house),
            talk.standings[npc.id].with_npc(npc),
        )
        prospects, change, long_run = odds.after(self.scenes), odds.next_change(), odds.long_run()
        warning = befriending_warning(store, talk, odds, house)
        facts: dict[str, Any] = {"difficulty": sum_of(terms), "difficulty_terms": terms}
        facts |= asdict(prospects) | {"next_try": odds.next_try(), "next_change": change}
        facts |= {"long_run": long_run, "warning": warning}
        if change.mean_scenes is None:
            return Answer(f"{npc.name} is already an intimate, and cannot be closer.", facts)
        momentum = f"; {signed(so_far.momentum)} from the last try" if so_far.momentum else ""
        lines = (
            sum_line("Difficulty", terms),
            Line("Standing", f"{so_far.relationship}; {counts(so_far)}{momentum}"),
            Line("Next change", f"after {amount(change.mean_scenes)} scenes on average"),
            Line("Long run", _long_run_words(long_run)),
            *optional_lines(Warning=warning),
        )
        labels = dict(
            zip(Grade, ["two successes", "success", "failure", "falls at once"], strict=True)
        )
        after = f"After {counted(self.scenes, 'scene')}"
        figures = (
            BarChart("This try", {labels[grade]: p for grade, p in facts["next_try"].items()}),
            BarChart(after, {str(key): p for key, p in prospects.relationship_after.items()}),
            Curves("Scene by scene", "scenes", {str(key): c for key, c in prospects.curve.items()}),
        )
        summary = (
            f"Next it rises, {chance_words(change.up)}, or falls, {chance_words(change.down)}."
        )
        return Answer(summary, facts, lines, figures)


def _long_run_words(long_run: LongRun) -> str:
    ends = {1: "intimate in the end", 0: "a nemesis for good in the end"}
    split = f"intimate {chance_words(long_run.intimate)}, otherwise a nemesis for good"
    end = ends[int(long_run.intimate)] if long_run.intimate in ends else split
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
        speakers = speakers or self.speakers(store, {})[1]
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
