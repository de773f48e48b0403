"""The benchmark's questions, put to icepool. Written from the rules, apart from Parley's code."""

from fractions import Fraction
from functools import cache

import icepool
from icepool import d6, d20

NEMESIS, INDIFFERENT, INTIMATE = 0, 2, 4


def befriending_step(bonus, difficulty):
    """`difficulty` is that of an indifferent target. A state is (rung, wins, losses, swing)."""

    def step(state, face):
        rung, wins, losses, swing = state
        if rung == INTIMATE:
            return state
        margin = face + bonus + swing - (difficulty + 5 * (INDIFFERENT - rung))
        if margin >= 0:
            wins += 2 if margin >= 11 else 1
            return (rung + 1, 0, 0, 2) if wins >= 4 else (rung, wins, losses, 2)
        if margin <= -11 or losses == 1:
            return (max(NEMESIS, rung - 1), 0, 0, -2)
        return (rung, wins, 1, -2)

    return step


def _rungs(states):
    rungs = states.marginals[0]
    return [Fraction(rungs.quantity(rung), rungs.denominator()) for rung in range(5)]


def befriend_plain(bonus, difficulty, scenes):
    start = icepool.Die([(INDIFFERENT, 0, 0, 0)])
    step = befriending_step(bonus, difficulty)
    return _rungs(icepool.map(step, start, d20, repeat=scenes, star=False))


def befriend_tuned(bonus, difficulty, scenes):
    step = befriending_step(bonus, difficulty)

    @cache
    def transition(state):
        return d20.map(lambda face: step(state, face))

    start = icepool.Die([(INDIFFERENT, 0, 0, 0)])
    return _rungs(icepool.map(transition, start, repeat=scenes, star=False))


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
