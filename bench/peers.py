"""The benchmark's questions, put to icepool. Written from the rules, apart from Parley's code."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate

import icepool
from icepool import d6, d20

# What each rung adds to the Difficulty, from the hardest to the easiest.
FIVE = (10, 5, 0, -5, -10)
NINE = (10, 7, 5, 2, 0, -2, -5, -7, -10)


def befriending_step(bonus, difficulty, ladder):
    """`difficulty` is that of an indifferent target. A state is (rung, wins, losses, swing)."""

    def step(state, face):
        rung, wins, losses, swing = state
        if rung == len(ladder) - 1:
            return state
        margin = face + bonus + swing - (difficulty + ladder[rung])
        if margin >= 0:
            wins += 2 if margin >= 11 else 1
            return (rung + 1, 0, 0, 2) if wins >= 4 else (rung, wins, losses, 2)
        if margin <= -11 or losses == 1:
            return (max(0, rung - 1), 0, 0, -2)
        return (rung, wins, 1, -2)

    return step


def _rungs(states, ladder):
    rungs = states.marginals[0]
    return [Fraction(rungs.quantity(rung), rungs.denominator()) for rung in range(len(ladder))]


def befriend_plain(bonus, difficulty, scenes, ladder=FIVE):
    start = icepool.Die([(ladder.index(0), 0, 0, 0)])
    step = befriending_step(bonus, difficulty, ladder)
    return _rungs(icepool.map(step, start, d20, repeat=scenes, star=False), ladder)


def befriend_tuned(bonus, difficulty, scenes, ladder=FIVE):
    step = befriending_step(bonus, difficulty, ladder)

    @cache
    def transition(state):
        return d20.map(lambda face: step(state, face))

    start = icepool.Die([(ladder.index(0), 0, 0, 0)])
    return _rungs(icepool.map(transition, start, repeat=scenes, star=False), ladder)


def _clock(bonus, defense, size):
    """The try as a die of True and False, and the step that it drives."""
    botch = (d6 == 1) & (d6 == 1)
    tail = 6 + d6.explode(depth=max(0, defense - bonus) // 6 + 1)

    def succeeds(face):
        if face == 6:
            return tail + bonus >= defense
        if face == 1 and face + bonus >= defense:
            return botch.map(lambda botched: not botched)
        return face + bonus >= defense

    def step(progress, success):
        if progress == size:
            return progress
        return progress + 1 if success else max(0, progress - 1)

    return d6.map(succeeds).simplify(), step


def clock_plain(bonus, defense, size, windows):
    check, step = _clock(bonus, defense, size)
    return icepool.map(step, 0, check, repeat=windows, star=False).probability(size)


def clock_tuned(bonus, defense, size, windows):
    check, step = _clock(bonus, defense, size)

    @cache
    def transition(progress):
        return check.map(lambda success: step(progress, success))

    return icepool.map(transition, 0, repeat=windows, star=False).probability(size)


def race_joint(bonuses, defense, size, windows):
    """Both clocks as one state, with cached transitions."""
    (first, step), (second, _) = (_clock(bonus, defense, size) for bonus in bonuses)

    def window(state, one, two):
        mine = step(state[0], one)
        return (size, 0) if mine == size else (mine, step(state[1], two))

    @cache
    def transition(state):
        if size in state:
            return icepool.Die([state])
        return icepool.map(lambda one, two: window(state, one, two), first, second)

    ends = icepool.map(transition, icepool.Die([(0, 0)]), repeat=windows, star=False)
    return [ends.marginals[side].probability(size) for side in (0, 1)]


def race_apart(bonuses, defense, size, windows):
    """Each clock's time to fill, found alone, and then the two times compared."""

    def filled_at(bonus):
        check, step = _clock(bonus, defense, size)

        @cache
        def transition(progress):
            return check.map(lambda success: step(progress, success))

        ends = icepool.map_and_time(transition, 0, time_limit=windows, star=False)
        return ends.map(lambda at, time: time if at == size else windows + 1, star=True)

    one, two = map(filled_at, bonuses)
    return [(one <= two.clip(None, windows)).probability(True), (two < one).probability(True)]


def motion_passes(bonus, difficulties, needs):
    """Like members are rolled together."""
    groups = Counter(difficulties).items()
    votes = sum(count @ (d20 >= difficulty - bonus) for difficulty, count in groups)
    return votes.probability(">=", needs)


def motion(bonus, difficulties, needs):
    """All that Parley answers: the chance, that with counter-offers, the spread and the gains.

    Like members are rolled together, and a gain is worked out once for each Difficulty.
    """
    members = Counter(difficulties)

    @cache
    def votes(difficulty, count):
        return count @ (d20 >= difficulty - bonus)

    def total(ease=0):
        return sum(votes(difficulty - ease, count) for difficulty, count in members.items())

    spread = total()
    passes = spread.probability(">=", needs)
    groups = [votes(*group) for group in members.items()]
    before = [*accumulate(groups[:-1], initial=icepool.Die([0]))]
    after = [*accumulate(groups[:0:-1], initial=icepool.Die([0]))][::-1]
    gains = {}
    for (difficulty, count), early, late in zip(members.items(), before, after, strict=True):
        sweetened = early + votes(difficulty, count - 1) + votes(difficulty - 5, 1)
        gains[difficulty] = (sweetened >= needs - late).probability(True) - passes
    return (
        passes,
        total(ease=5).probability(">=", needs),
        tuple(spread.probability(n) for n in range(len(difficulties) + 1)),
        tuple(gains[difficulty] for difficulty in difficulties),
    )
