"""The odds of befriending, scene after scene.

The counts clear within five tries, so the chain is walked from one clearing to the next: a
handful of cleared states and their *runs*, in place of every combination of counts.
"""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from parley.diplomacy import Friendship, Grade, Lie, Speaker, Target
from parley.diplomacy.befriending import starting_from
from parley.odds.tries import Tries
from parley.table import limits
from parley.table.house import STANDARD, HouseRules

# How a run of tries ends: after how many scenes and in which cleared state, to its weight.
Runs = dict[tuple[int, Friendship], int]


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
    """Where endless tries end: intimate, or a nemesis past all hope; and how soon on average."""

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
        limits.within(scenes, "The number of scenes", 0, limits.HORIZON)
        chain = self._chain()
        index = {state: n for n, state in enumerate(chain)}
        steps = list(self._ladder)
        # Every weight of scene t is over whole**t; a run's own weight brings its missing powers.
        arrivals = [[0] * (scenes + 1) for _ in chain]
        arrivals[0][0] = 1
        inflows: list[list[tuple[list[int], int, int, int]]] = [[] for _ in chain]
        for state, runs in chain.items():
            for (length, end), weight in runs.items():
                source = steps.index(state.relationship)
                inflows[index[end]].append((arrivals[index[state]], length, weight, source))
        ends = [
            (arrivals[n], inflows[n], steps.index(state.relationship)) for state, n in index.items()
        ]
        held = [int(step == self._start.relationship) for step in steps]
        whole, scale = self._tries.whole, 1
        curve = [[float(weight) for weight in held]]
        longest = max((length for runs in chain.values() for length, _ in runs), default=0)
        for scene in range(1, scenes + 1):
            scale *= whole
            held = [weight * whole for weight in held]
            for arrived, inflow, step in ends:
                weight = 0
                for earlier, length, run, source in inflow:
                    if length <= scene and (flow := earlier[scene - length] * run):
                        weight += flow
                        held[source] -= flow
                arrived[scene] = weight
                held[step] += weight
            if scene >= longest:
                for arrived in arrivals:
                    arrived[scene - longest] = 0
            curve.append([weight / scale for weight in held])
        return Prospects(
            {step: Fraction(weight, scale) for step, weight in zip(steps, held, strict=True)},
            {step: [row[n] for row in curve] for n, step in enumerate(steps)},
        )

    def next_change(self) -> NextChange:
        """Which way the relationship moves next, and how soon."""
        ends, mean = self._ends(self._runs(self._start))
        up = sum((chance for end, chance in ends.items() if end.last), Fraction())
        return NextChange(up, 1 - up, mean) if ends else NextChange(Fraction(), Fraction(), None)

    def long_run(self) -> LongRun:
        """Where it ends if the hero never stops, found by eliminating one state at a time."""
        onward, means = {}, {}
        for state, runs in self._chain().items():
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
