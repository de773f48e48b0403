"""Where one befriending try can lead, from any state, as integer weights."""

from collections import defaultdict
from math import gcd

from msgspec.structs import replace

from parley.diplomacy import Friendship, Grade, Lie, Speaker, Target
from parley.diplomacy.befriending import grade_of
from parley.diplomacy.difficulty import befriend_difficulty
from parley.odds.weights import lie_weights, total_weights
from parley.table.house import HouseRules
from parley.table.terms import sum_of


class Tries:
    """One way of trying to befriend one target. All weights are over `whole`."""

    def __init__(
        self, target: Target, speaker: Speaker, deal: str | None, lie: Lie | None, house: HouseRules
    ) -> None:
        self._house, self._easiest = house, house.relationship_ladder.easiest
        self._difficulties = {
            each: sum_of(befriend_difficulty(replace(target, relationship=each), deal, house))
            for each in house.relationship_ladder
        }
        lies = lie_weights(lie, house)
        checks = [
            (total, not held, weight * lie_weight)
            for total, weight in total_weights(speaker, house).items()
            for held, lie_weight in lies.items()
        ]
        common = gcd(*(weight for _, _, weight in checks))
        self._checks = [(total, caught, weight // common) for total, caught, weight in checks]
        self.whole = sum(weight for _, _, weight in self._checks)
        self._by_margin: dict[bool, dict[int, Grade]] = {False: {}, True: {}}
        self._grades: dict[int, dict[Grade, int]] = {}
        self._moves: dict[Friendship, list[tuple[Friendship, int]]] = {}

    def grades_from(self, state: Friendship) -> dict[Grade, int]:
        needed = self._difficulties[state.relationship] - state.momentum
        if (grades := self._grades.get(needed)) is None:
            grades = self._grades[needed] = defaultdict(int)
            for total, caught, weight in self._checks:
                # Each rung meets many of the same margins.
                known, margin = self._by_margin[caught], total - needed
                if margin not in known:
                    known[margin] = grade_of(margin, self._house, caught)
                grades[known[margin]] += weight
        return grades

    def moves_from(self, state: Friendship) -> list[tuple[Friendship, int]]:
        """The states that can follow. An intimate is left alone, so none do."""
        if (moves := self._moves.get(state)) is None:
            grades = {} if state.relationship == self._easiest else self.grades_from(state)
            moves = self._moves[state] = [
                (state.after(grade, self._house), weight) for grade, weight in grades.items()
            ]
        return moves
