"""The odds of befriending, scene after scene.

The counts clear within a few tries, so the chain is walked from one clearing to the next: two
cleared states a rung and their *runs*, in place of every combination of counts.
"""

from collections import Counter, defaultdict, deque
from fractions import Fraction
from functools import cached_property
from operator import mul

from msgspec import Struct

from parley.diplomacy import Friendship, Grade, Lie, Speaker, Target
from parley.diplomacy.befriending import starting_from
from parley.errors import LimitError
from parley.odds import work
from parley.odds.tries import Tries
from parley.table.house import STANDARD, HouseRules

# How a run of tries ends: after how many scenes and in which cleared state, to its weight.
Runs = dict[tuple[int, Friendship], int]
# The longest fractions that the long run may need, in digits of 30 bits.
_LONG_RUN_DIGITS = 2_000


class Prospects(Struct, frozen=True):
    """The relationship after the last scene, exactly, and after each scene, as floats."""

    relationship_after: dict[str, Fraction]
    curve: dict[str, list[float]]


class NextChange(Struct, frozen=True):
    """The first time that the counts clear. For an intimate they never do."""

    up: Fraction
    down: Fraction
    mean_scenes: Fraction | None


class LongRun(Struct, frozen=True):
    """Where endless tries end, and how soon on average.

    `intimate` is the chance of the easiest rung, and `nemesis` of the hardest, past all hope.
    """

    intimate: Fraction
    nemesis: Fraction
    mean_scenes: Fraction


class Courtship:
    """One hero trying `diplomacy.befriend` on one target in every scene, until intimate."""

    def __init__(
        self,
        target: Target,
        speaker: Speaker,
        *,
        friendship: Friendship | None = None,
        deal: str | None = None,
        lie: Lie | None = None,
        house: HouseRules = STANDARD,
    ) -> None:
        self._start = starting_from(target, friendship, house)
        self._ladder = house.relationship_ladder
        self._tries = Tries(target, speaker, deal, lie, house)

    def next_try(self) -> dict[Grade, Fraction]:
        """The chance of each grade on the very next try."""
        weights = self._tries.grades_from(self._start)
        return {grade: Fraction(weights.get(grade, 0), self._tries.whole) for grade in Grade}

    def after(self, scenes: int) -> Prospects:
        """Where the relationship stands after each of so many scenes."""
        work.check_turns(self._steps, scenes, "scenes", "with these house rules and helpers")
        rungs, whole = list(self._ladder), self._tries.whole
        longest = max((length for runs in self._chain.values() for length, _ in runs), default=1)
        # Each state's arrivals, the latest first. Every weight of scene t is over whole**t, and a
        # run's own weight brings its missing powers.
        arrivals = {state: deque([int(state is self._start)], longest) for state in self._chain}
        places = {state: n for n, state in enumerate(self._chain)}
        flows = [
            (arrivals[state], by_length, places[end], rungs.index(state.relationship))
            for state, runs in self._chain.items()
            for end, by_length in _by_end(runs).items()
        ]
        ends = [(n, arrivals[end], rungs.index(end.relationship)) for end, n in places.items()]
        held, scale = [int(rung == self._start.relationship) for rung in rungs], 1
        curve = [[float(weight) for weight in held]]
        for scene in range(scenes):
            # Nothing may lead back to the start, and then its runs are soon over.
            if scene == longest and all(ending for _, _, ending, _ in flows):
                flows = [flow for flow in flows if flow[0] is not arrivals[self._start]]
                del ends[0]
            scale *= whole
            held, arrived = [weight * whole for weight in held], [0] * len(places)
            for earlier, by_length, ending, source in flows:
                flow = sum(map(mul, earlier, by_length))
                arrived[ending] += flow
                held[source] -= flow
            for ending, latest, rung in ends:
                latest.appendleft(arrived[ending])
                held[rung] += arrived[ending]
            curve.append([weight / scale for weight in held])
        return Prospects(
            {rung: Fraction(weight, scale) for rung, weight in zip(rungs, held, strict=True)},
            dict(zip(rungs, map(list, zip(*curve, strict=True)), strict=True)),
        )

    def next_change(self) -> NextChange:
        """Which way the relationship moves next, and how soon."""
        ends, mean = self._ends(self._runs(self._start))
        up = sum((chance for end, chance in ends.items() if end.last), Fraction())
        return NextChange(up, 1 - up, mean) if ends else NextChange(Fraction(), Fraction(), None)

    def long_run(self) -> LongRun:
        """Where it ends if the hero never stops, found by eliminating one state at a time."""
        longest = (max((length for length, _ in runs), default=0) for runs in self._chain.values())
        if sum(longest) * work.digits(self._tries.whole) > _LONG_RUN_DIGITS:
            raise LimitError(
                "Exact odds in the long run are past the limit with these house rules and helpers.",
                "Ask with fewer helpers",
            )
        onward, means = {}, {}
        for state, runs in self._chain.items():
            onward[state], means[state] = self._ends(runs)
        first, first_mean = {self._start: Fraction(1)}, Fraction()
        for state in list(onward):
            ends = onward.pop(state)
            leaves = 1 - ends.pop(state, Fraction())
            if not ends:
                continue
            for other, row in [*onward.items(), (None, first)]:
                share = row.pop(state, Fraction()) / leaves
                if not share:
                    continue
                for end, chance in ends.items():
                    row[end] = row.get(end, Fraction()) + share * chance
                if other is None:
                    first_mean += share * means[state]
                else:
                    means[other] += share * means[state]
        won = (p for end, p in first.items() if end.relationship == self._ladder.easiest)
        intimate = sum(won, Fraction())
        return LongRun(intimate, 1 - intimate, first_mean)

    def _steps(self, scenes: int) -> float:
        growth = work.digits(self._tries.whole)
        lengths = Counter(length for runs in self._chain.values() for length, _ in runs)
        return work.fraction_steps(len(self._ladder), growth * scenes) + sum(
            work.walk_steps(count, scenes, growth, growth * length)
            for length, count in lengths.items()
        )

    def _runs(self, start: Friendship) -> Runs:
        runs: Runs = defaultdict(int)
        counting, length = {start: 1}, 0
        while counting:
            length += 1
            onward: dict[Friendship, int] = defaultdict(int)
            for state, weight in counting.items():
                for following, move in self._tries.moves_from(state):
                    if following.is_clear:
                        runs[length, following] += weight * move
                    else:
                        onward[following] += weight * move
            counting = onward
        return runs

    @cached_property
    def _chain(self) -> dict[Friendship, Runs]:
        """The runs from the start, which comes first, and from each cleared state in reach."""
        chain: dict[Friendship, Runs] = {}
        waiting = [self._start]
        while waiting:
            if (state := waiting.pop()) not in chain:
                chain[state] = self._runs(state)
                waiting += [end for _, end in chain[state]]
        return chain

    def _ends(self, runs: Runs) -> tuple[dict[Friendship, Fraction], Fraction]:
        """The chance of each end of these runs, and their mean length."""
        ends: dict[Friendship, Fraction] = {}
        mean = Fraction()
        for (length, end), weight in runs.items():
            chance = Fraction(weight, self._tries.whole**length)
            ends[end] = ends.get(end, Fraction()) + chance
            mean += length * chance
        return ends, mean


def _by_end(runs: Runs) -> dict[Friendship, list[int]]:
    """For each end, the weights of the runs of 1, 2, 3… tries that reach it."""
    weights: dict[Friendship, list[int]] = defaultdict(list)
    for (length, end), weight in runs.items():
        # Runs are found shortest first.
        weights[end] += [0] * (length - 1 - len(weights[end])) + [weight]
    return weights
