"""Parley's odds beside icepool's, and how they grow. Parley keeps no cache between calls."""

import gc
import tracemalloc
from functools import partial

from bench import peers
from bench.measure import ratio, report, side_by_side
from parley.diplomacy import Deal, Speaker, Target, Voter, majority
from parley.odds import (
    Contender,
    Courtship,
    ask_or_befriend,
    check_chance,
    clock_odds,
    motion_odds,
    passing_chance,
    race_odds,
)
from parley.social_combat import Approach
from parley.table import HouseRules

# Python speeds a function up only after several calls, so a median of few would time its warm-up.
ROUNDS = 41


def befriend(scenes, ladder="five"):
    after = (
        Courtship(Target(4, 1), Speaker(12), house=HouseRules(ladder=ladder))
        .after(scenes)
        .relationship_after
    )
    return list(after.values())[::-1]


def clock(windows):
    return clock_odds(check_chance(Approach(5), 9), 6, windows).won


def advise(scenes):
    return ask_or_befriend(Target(4, 1), Speaker(12), scenes, deal=Deal.HORRIBLE)


def rivals(windows):
    sides = [Contender(check_chance(Approach(bonus), 9), 6) for bonus in (5, 6)]
    return list(race_odds(sides, windows).wins)


def passes(voters):
    return passing_chance(voters, Speaker(6), majority(len(voters)))


def motion(voters):
    odds = motion_odds(voters, Speaker(6), majority(len(voters)))
    return odds.passes, odds.passes_with_counters, odds.spread, odds.gains


def against_tuned(what, ours, *tuned):
    """Where there are several ways to tune the model, the quickest counts."""
    assert all(ours() == each() for each in tuned), f"{what}: the answers differ"
    mine, *theirs = side_by_side(ours, *tuned, rounds=ROUNDS)
    ratio(f"{what}: tuned icepool / Parley", min(theirs), mine, least=10)


def against_both(what, ours, plain, tuned, over_plain, over_tuned, rounds=ROUNDS):
    assert ours() == plain() == tuned(), f"{what}: the answers differ"
    mine, slow, fast = side_by_side(ours, plain, tuned, rounds=rounds)
    ratio(f"{what}: plain icepool / Parley", slow, mine, least=over_plain)
    ratio(f"{what}: tuned icepool / Parley", fast, mine, least=over_tuned)


def peak(run):
    # Emptying the free lists makes every number that is built count.
    gc.collect()
    tracemalloc.start()
    run()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def main():
    for n, rounds in ((50, ROUNDS), (500, 11)):
        theirs = [partial(f, 12, 20, n) for f in (peers.befriend_plain, peers.befriend_tuned)]
        against_both(f"befriending, {n} scenes", partial(befriend, n), *theirs, 75, 10, rounds)
    for n in (52, 1000):
        theirs = [partial(f, 5, 9, 6, n) for f in (peers.clock_plain, peers.clock_tuned)]
        against_both(f"clock of 6, {n} windows", partial(clock, n), *theirs, None, 15)
    nine = partial(peers.befriend_tuned, 12, 20, 50, peers.NINE)
    against_tuned("nine rungs, 50 scenes", partial(befriend, 50, "nine"), nine)
    theirs = [partial(f, (5, 6), 9, 6, 52) for f in (peers.race_joint, peers.race_apart)]
    against_tuned("two clocks of 6, 52 windows", partial(rivals, 52), *theirs)
    for n in (7, 100):
        levels = [1 + 5 * member % 12 for member in range(n)]
        voters = [Voter(Target(level, 0)) for level in levels]
        asked = 6, [10 + level for level in levels], majority(n)
        theirs = [partial(f, *asked) for f in (peers.motion_passes, peers.motion)]
        against_tuned(f"motion of {n}, passing", partial(passes, voters), theirs[0])
        against_tuned(f"motion of {n}, all its odds", partial(motion, voters), theirs[1])
    ours, theirs = side_by_side(partial(advise, 100), partial(peers.befriend_plain, 12, 20, 50))
    ratio("advice over 100 scenes / plain icepool's 50", ours, theirs, most=1)
    # Ten times the steps on numbers ten times as long: 100× the time and 10× the memory.
    for question in (befriend, clock, advise):
        near, far = partial(question, 100), partial(question, 1000)
        ratio(f"{question.__name__}: time at 1,000 / 100", *side_by_side(far, near), most=100)
        report(f"{question.__name__}: memory at 1,000 / 100", peak(far) / peak(near), "×", most=10)
