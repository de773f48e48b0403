"""The odds of calling a motion."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, ClassVar, TypedDict

from parley.diplomacy import Voter
from parley.engine.answers import Answer, BarChart
from parley.engine.reports import Line
from parley.engine.requests import HouseChanges
from parley.odds import MotionOdds, chance_words, motion_odds
from parley.rulesets.diplomacy.motions.calling import Appeal, prohibitions
from parley.rulesets.diplomacy.motions.counting import Count
from parley.storage.store import Store
from parley.table import HouseRules
from parley.table.prohibitions import enforce

_MOST_BARS = 16


class MotionOddsFacts(TypedDict):
    """`spread[n]` is the chance of exactly n votes for. `chances` are by member to be asked."""

    passes: Fraction
    passes_with_counters: Fraction
    sweeten: str | None
    gain: Fraction
    spread: tuple[Fraction, ...]
    chances: dict[str, Fraction]
    needs: int


class OddsOfMotion(Appeal, frozen=True, kw_only=True):
    """The chance that a motion passes if this hero calls it now."""

    kind: ClassVar[str] = "odds/motion"
    facts: ClassVar[Any] = MotionOddsFacts
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        count = self.counted(store)
        talk, speaker, voters = self.before(store, count, count.to_ask(store), house)
        enforce(prohibitions(talk, speaker), force=False)
        tally = count.tally
        odds = motion_odds(
            voters,
            speaker,
            tally.needs,
            votes_for=tally.votes_for,
            open_counters=count.open_counters(store),
            house=house,
        )
        asked = [voter.target.name for voter in voters]
        facts = MotionOddsFacts(
            passes=odds.passes,
            passes_with_counters=odds.passes_with_counters,
            sweeten=None if odds.sweeten is None else asked[odds.sweeten],
            gain=odds.gain,
            spread=odds.spread,
            chances=dict(zip(asked, odds.chances, strict=True)),
            needs=tally.needs,
        )
        when = f"if {talk.hero.name} calls it" if voters else "with nobody left to ask"
        summary = f"“{count.motion.topic}” passes {when}: {chance_words(odds.passes)}."
        return Answer(summary, facts, tuple(_lines(odds, voters, house)), (_spread(count, odds),))


def _lines(odds: MotionOdds, voters: Sequence[Voter], house: HouseRules) -> Iterator[Line]:
    countered = chance_words(odds.passes_with_counters)
    yield Line("With counter-offers", f"{countered}, if every one is taken")
    if odds.sweeten is not None:
        voter = voters[odds.sweeten]
        better = house.deal_ladder.better(house.deal_ladder.read(voter.deal))
        then = chance_words(odds.passes + odds.gain)
        yield Line("Best to sweeten", f"{voter.target.name}: {then} if the deal is {better}")


def _spread(count: Count, odds: MotionOdds) -> BarChart:
    """Many counts are put in bands, none of which has both a pass and a failure in it."""
    needs, least, most = count.tally.needs, count.tally.votes_for, len(odds.spread) - 1
    width = ceil((most - least + 1) / _MOST_BARS)
    bands: dict[int, list[int]] = {}
    for votes in range(most, least - 1, -1):
        bands.setdefault((votes - needs) // width, []).append(votes)

    def label(band: list[int]) -> str:
        return f"{band[0]} for" if len(band) == 1 else f"{band[-1]} to {band[0]} for"

    chances = {label(b): sum((odds.spread[n] for n in b), Fraction()) for b in bands.values()}
    tones = tuple("good" if place >= 0 else "bad" for place in bands)
    return BarChart(f"Votes, of which it needs {needs}", chances, tones)
