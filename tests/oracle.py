"""The rules once more, in icepool, sharing nothing with Parley's code."""

from fractions import Fraction
from functools import cache

import icepool
from icepool import Die, d6, d20

RUNGS = ["intimate", "ally", "indifferent", "enemy", "nemesis"]
DEALS = ["fantastic", "favorable", "even", "unfavorable", "horrible"]


def chance(die, outcome=True):
    return Fraction(die.quantity(outcome), die.denominator())


def hero_total(bonus, helpers, take, needs):
    """`needs` is the least margin that succeeds: 0, or 1 where ties fail."""

    def gives(total):
        return 0 if total < 10 + needs else 2 + sum(total > bar for bar in range(20, 300, 10))

    return sum(
        ((d20 + each).map(gives) for each in helpers), (Die([take]) if take else d20) + bonus
    )


def lie_holds(lie, needs):
    return Die([True]) if lie is None else d20 + lie[0] - (d20 + lie[1]) >= needs


def bargain(total, base, deal, claim, held, needs):
    def outcome(total, held):
        used = claim if claim and held else deal
        margin = total - (base + 5 * DEALS.index(used) - 10 + (0 if held else 2))
        if margin >= needs:
            return "accepted"
        if margin > -6 and used != "fantastic":
            return "counter-offer"
        return "refused" if margin > -10 else "talks-over"

    return icepool.map(outcome, total, held)


def befriending(total, base, held, needs):
    """The transition from a state (rung, successes, failures, swing); `base` is at indifferent."""

    @cache
    def transition(state):
        rung, wins, losses, swing = state

        def step(total, held):
            margin = total + swing - (base + 5 * rung - 10)
            if held and margin >= needs:
                more = wins + 1 + (margin >= 11)
                return (rung - 1, 0, 0, 2) if more > 3 else (rung, more, losses, 2)
            if losses or (held and margin <= -11):
                return (min(4, rung + 1), 0, 0, -2)
            return (rung, wins, 1, -2)

        return icepool.map(step, total, held).simplify() if rung else Die([state])

    return transition


def best_policy(state, scenes, ask, transitions):
    """By trying every choice after every result."""
    options = [ask(state[0])]
    for transition in transitions if scenes and state[0] else ():
        die = transition(state)
        options.append(
            sum(chance(die, s) * best_policy(s, scenes - 1, ask, transitions) for s in die)
        )
    return max(options)


def d6_check(bonus, defense, edge, plain, needs):
    kept = {0: d6, 1: d6.highest(2), -1: d6.lowest(2)}[edge]

    def result(face):
        if face == 6 and not plain:
            return 6 + d6.explode(depth=8) + bonus - defense >= needs
        made = face + bonus - defense >= needs
        return (2 @ d6 > 2) if made and face == 1 and not plain else made

    return kept.map(result)


def clock(check, size, progress, windows):
    def step(at, success):
        return at if at == size else max(0, at + (1 if success else -1))

    return chance(icepool.map(step, progress, check.simplify(), repeat=windows), size)


def opposed(bonuses):
    totals = icepool.map(lambda *faces: faces, *([d20] * len(bonuses)))
    wins = [Fraction()] * len(bonuses)
    for faces in totals:
        ranks = [(face + bonus, bonus) for face, bonus in zip(faces, bonuses, strict=True)]
        for n, rank in enumerate(ranks):
            if rank == max(ranks):
                wins[n] += chance(totals, faces) / ranks.count(rank)
    return wins
