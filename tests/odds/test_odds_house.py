"""Odds under a table's own ladders, and of races and motions, beside icepool and seeded play."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import replace

from parley import odds
from parley.diplomacy import (
    Aid,
    Friendship,
    Lie,
    Speaker,
    Target,
    Voter,
    bargain,
    befriend,
    call_motion,
    tally,
    vote_of,
)
from parley.errors import LimitError
from parley.social_combat import Approach, Clock, race_winner, try_check, whose_turn
from parley.table import HouseRules, Moment, RandomDice
from tests.helpers import oracle
from tests.helpers.oracle import chance
from tests.helpers.sampling import cases
from tests.odds.test_odds import bonuses, friendship, helpers, levels, lies, one_of, speaker, takes

SURE = icepool.Die([True])
LARGEST = HouseRules(
    ladder=", ".join(f"r{n} {n - 10}" for n in range(21)),
    befriend_successes=10,
    befriend_failures=10,
)


class Table(Struct):
    """House rules as the oracle takes them. The rungs reuse printed words in the wrong places."""

    rungs: dict
    deals: dict
    rise: int
    fall: int
    needs: int
    flat: bool

    @property
    def house(self):
        ladder, deals = (
            ", ".join(f"{name} {modifier}" for name, modifier in each.items())
            for each in (self.rungs, self.deals)
        )
        return HouseRules(
            ladder=ladder,
            deals=deals,
            befriend_successes=self.rise,
            befriend_failures=self.fall,
            ties="fail" if self.needs else "succeed",
            aid="flat" if self.flat else "tiered",
        )

    @property
    def even(self):
        return min(self.deals.values(), key=lambda modifier: (abs(modifier), modifier))

    def step(self, total, level, held=SURE):
        ladder, base = list(self.rungs.values()), 15 + level + self.even
        return oracle.befriending(total, base, held, self.needs, ladder, self.rise, self.fall)

    def start(self, state):
        return (state[0] % len(self.rungs), *state[1:])

    def target(self, level, rung):
        return Target(level, 0, list(self.rungs)[rung % len(self.rungs)])

    def deal(self, n):
        return list(self.deals)[n % len(self.deals)]


def ladders(printed):
    names = [*printed[::-1], "low", "lower"]
    spacings = st.sets(st.integers(-12, 12), min_size=2, max_size=len(names))
    return spacings.map(lambda modifiers: dict(zip(names, sorted(modifiers), strict=False)))


places, thresholds = st.integers(0, 6), st.integers(1, 5)
tables = st.builds(
    Table,
    ladders(oracle.RUNGS),
    ladders(oracle.DEALS),
    thresholds,
    thresholds,
    one_of(0, 1),
    st.booleans(),
)
states = st.tuples(places, st.integers(0, 5), st.integers(0, 5), one_of(-2, 0, 2))


def assert_near(seen, expected):
    runs = seen.total()
    for outcome, p in expected.items():
        assert abs(seen[outcome] - runs * p) <= 4 * sqrt(runs * p * (1 - p)), outcome


@given(tables, bonuses, levels, helpers, lies, places, places, places)
def test_bargains(table, bonus, level, helpers, lie, rung, deal, claim):
    target, deal, claim = table.target(level, rung), table.deal(deal), table.deal(claim)
    told = lie and Lie(*lie, claim=claim)
    found = odds.bargain_odds(
        target, speaker(bonus, helpers), deal=deal, lie=told, house=table.house
    )
    total = oracle.hero_total(bonus, helpers, None, table.needs, table.flat)
    base, held = 10 + level + table.rungs[target.relationship], oracle.lie_holds(lie, table.needs)
    die = oracle.bargain(total, base, deal, lie and claim, held, table.needs, table.deals)
    assert found.outcomes == {outcome: chance(die, outcome) for outcome in found.outcomes}


@given(tables, bonuses, levels, helpers, takes, lies, states, st.integers(0, 12))
def test_befriending(table, bonus, level, helpers, take, lie, state, scenes):
    courtship = odds.Courtship(
        table.target(level, state[0]),
        speaker(bonus, helpers, take),
        friendship=friendship(state),
        lie=lie and Lie(*lie),
        house=table.house,
    )
    total = oracle.hero_total(bonus, helpers, take, table.needs, table.flat)
    step = table.step(total, level, oracle.lie_holds(lie, table.needs))
    die = icepool.map(step, icepool.Die([table.start(state)]), repeat=scenes, star=False)
    assert courtship.after(scenes).relationship_after == {
        name: chance(die.marginals[0], rung) for rung, name in enumerate(table.rungs)
    }


@given(tables, st.integers(0, 14), places)
@settings(max_examples=cases(15))
def test_the_long_run(table, bonus, rung):
    table = replace(table, rise=min(3, table.rise), fall=min(3, table.fall))
    step, start = table.step(icepool.d20 + bonus, 0), table.start((rung, 0, 0, 0))
    worst = (len(table.rungs) - 1, 0, 0, -2)
    hopeless = bonus + 18 - table.needs < 15 + table.even + max(table.rungs.values())

    def settled(state):
        return state if hopeless and state == worst else step(state)

    end = icepool.map(settled, icepool.Die([start]), repeat="inf", star=False)
    found = odds.Courtship(table.target(0, rung), Speaker(bonus), house=table.house).long_run()
    assert found.intimate == chance(end.marginals[0], 0)


@given(tables, bonuses, levels, takes, st.booleans(), states, places, st.integers(0, 3))
@settings(max_examples=cases(40))
def test_the_policy_agrees_with_brute_force(table, bonus, level, take, take_5, state, deal, scenes):
    ways = [None, *(each for each in (5, 10)[not take_5 :] if each <= (take or 0))]
    totals, deal = [oracle.hero_total(bonus, [], way, 0) for way in ways], table.deal(deal)

    def ask(rung):
        needed = 10 + level + list(table.rungs.values())[rung] + table.deals[deal] + table.needs
        return max(chance(total >= needed) for total in totals)

    found = odds.ask_or_befriend(
        table.target(level, state[0]),
        Speaker(bonus, take=take),
        scenes,
        friendship=friendship(state),
        deal=deal,
        house=replace(table.house, take_5=take_5),
    )
    steps = [table.step(total, level) for total in totals]
    assert found.best == oracle.best_policy(table.start(state), scenes, ask, steps)


@given(tables, st.integers(4, 16), st.integers(0, 6), takes, places, places, st.integers(2, 9))
@settings(max_examples=cases(120))
def test_following_the_plan_gives_its_odds_and_keeps_its_word(
    table, bonus, level, take, rung, deal, scenes
):
    target, deal, names = table.target(level, rung), table.deal(deal), list(table.rungs)
    plan = odds.Plan(target, Speaker(bonus, take=take), scenes, deal=deal, house=table.house)
    start, outline = table.start((rung, 0, 0, 0)), plan.policy.plan
    totals = {way: oracle.hero_total(bonus, [], way, 0) for way in (None, 5, 10)}
    steps = {way: table.step(total, level) for way, total in totals.items()}
    present, best, risk = {start: Fraction(1)}, 0, 0
    for left in range(scenes, -1, -1):
        onward = Counter()
        for state, p in present.items():
            name = names[state[0]]
            choice = plan.choice(replace(friendship(state), relationship=name), left)
            stop = {
                None: False,
                "first-failure": state[3] < 0,
                "before-a-fall": state[2] == table.fall - 1,
                "after-a-fall": state[0] > start[0],
            }[outline.stop]
            told_to_ask = stop or not left or outline.goal in (None, name)
            if told_to_ask or outline.whole:
                assert (choice.move == "ask") == told_to_ask
            if choice.move == "ask":
                needed = 10 + level + table.rungs[name] + table.deals[deal] + table.needs
                best += p * chance(totals[choice.take] >= needed)
                risk += p * (state[0] > start[0])
                continue
            if "To befriend, always take 10." in outline.sentences:
                assert choice.take == 10
            die = steps[choice.take](state)
            onward.update({following: p * chance(die, following) for following in die})
        present = onward
    assert (plan.policy.best, plan.policy.risk) == (best, risk)


def test_a_plan_with_no_risk_says_what_that_needs():
    plan = odds.Plan(Target(1, 0), Speaker(8), 10)
    assert (plan.policy.risk, plan.policy.plan.sentences) == (
        0,
        (
            "Ask as soon as the relationship is ally, or when the scenes run out.",
            "Stop and ask at the first failure.",
        ),
    )
    assert plan.choice(Friendship(failures=1, last=False), 9).move == "ask"
    assert plan.choice(Friendship("enemy", 3), 9).move == "befriend"


def test_befriending_in_seeded_play():
    house = HouseRules(ladder="nine", befriend_successes=2, befriend_failures=3, aid="flat")
    hero, dice, seen = Speaker(5, helpers=(Aid("", 9),)), RandomDice(1), Counter()
    for _ in range(1500):
        state = Friendship("just met")
        for _ in range(7):
            if state.relationship != "intimate":
                target = Target(3, 0, state.relationship)
                state = befriend(target, hero, dice, friendship=state, house=house).after
        seen[state.relationship] += 1
    assert_near(seen, odds.Courtship(Target(3, 0), hero, house=house).after(7).relationship_after)


@st.composite
def contenders(draw):
    size = draw(st.integers(1, 3))
    return (
        draw(st.fractions(0, 1, max_denominator=12)),
        size,
        draw(st.integers(0, size - 1)),
        draw(st.none() | st.integers(0, 4)),
        draw(st.booleans()),
    )


@given(st.lists(contenders(), min_size=2, max_size=5), st.integers(0, 7))
def test_races(sides, windows):
    found = odds.race_odds([odds.Contender(*side) for side in sides], windows)
    if all(tried or left == 0 for *_, left, tried in sides):
        sides = [(*side[:-1], False) for side in sides]
    assert [*found.wins, found.undecided] == oracle.race(sides, windows)
    assert [curve[windows] for curve in found.curves] == [*map(float, found.wins)]


def test_a_race_that_is_over():
    found = odds.race_odds([odds.Contender(Fraction(1), 1), odds.Contender(Fraction(), 2, 2)], 5)
    assert (found.wins, found.undecided) == ((0, 1), 0)


def test_a_race_in_seeded_play_from_a_window_that_is_part_played():
    ways, dice, seen = [Approach(5), Approach(4), Approach(6)], RandomDice(2), Counter()
    start = [Clock(3).after(True, Moment()), Clock(3, 1), Clock(3, limit=4)]
    for _ in range(1500):
        clocks, now = list(start), Moment()
        while (side := whose_turn(clocks, now)) is not None:
            if (now := clocks[side].next_window(now)).scene > 6:
                break
            clocks[side] = clocks[side].after(try_check(ways[side], 9, dice).success, now)
        seen[race_winner(clocks)] += 1
    sides = [
        odds.Contender.of(clock, odds.check_chance(way, 9), Moment())
        for clock, way in zip(start, ways, strict=True)
    ]
    found = odds.race_odds(sides, 6)
    assert_near(seen, {**dict(enumerate(found.wins)), None: found.undecided})


def test_three_councillors():
    assert odds.motion_odds([Voter(Target(5, 0))] * 3, Speaker(4), 2).passes == Fraction(1, 2)


@given(
    tables,
    bonuses,
    st.lists(st.integers(-3, 25), max_size=1),
    takes,
    st.lists(st.tuples(levels, places, places), max_size=4),
    st.tuples(st.integers(1, 4), st.integers(0, 2), st.integers(0, 1)),
    st.booleans(),
)
@settings(max_examples=cases(60))
def test_motions(table, bonus, helpers, take, members, counts, against):
    (needs, cast, still_open), deals = counts, list(table.deals)
    voters = [Voter(table.target(level, rung), table.deal(deal)) for level, rung, deal in members]
    asked = [(10 + v.target.level + table.rungs[v.target.relationship], v.deal) for v in voters]
    own = oracle.hero_total(bonus, [], take, 0)
    aid = oracle.hero_total(-5, helpers, 5, table.needs, table.flat)

    def struck(asked, *counted):
        return oracle.votes(own, aid, asked, table.needs, table.deals, ("accepted", *counted))

    def votes(asked, *counted):
        return len(asked) - struck(asked, *counted) if against else struck(asked, *counted)

    def sweetened(n):
        better = (asked[n][0], deals[max(0, deals.index(asked[n][1]) - 1)])
        return chance(votes([*asked[:n], better, *asked[n + 1 :]]) + cast >= needs)

    call, options = (
        (voters, speaker(bonus, helpers, take), needs),
        {"house": table.house, "against": against},
    )
    found = odds.motion_odds(*call, votes_for=cast, open_counters=still_open, **options)
    die = votes(asked) + cast
    assert found.passes == odds.passing_chance(*call, votes_for=cast, **options)
    assert found.passes == chance(die >= needs)
    countered = votes(asked, "counter-offer") + cast + still_open
    assert found.passes_with_counters == chance(countered >= needs)
    assert list(found.spread) == [chance(die, n) for n in range(cast + len(voters) + 1)]
    assert list(found.chances) == [chance(struck([each]), 1) for each in asked]
    gains = [(sweetened(n) - found.passes) * (-1 if against else 1) for n in range(len(voters))]
    assert (list(found.gains), found.gain) == (gains, max(gains, default=0))
    assert found.sweeten == (gains.index(found.gain) if found.gain else None)


def test_a_motion_in_seeded_play():
    voters = [Voter(Target(2 * n, 0), deal) for n, deal in enumerate(oracle.DEALS)]
    hero, dice = Speaker(3, helpers=(Aid("", 4),)), RandomDice(3)
    spread, countered = Counter(), Counter()
    for _ in range(1500):
        outcomes = [result.outcome for result in call_motion(voters, hero, dice)]
        spread[tally(map(vote_of, outcomes)).votes_for] += 1
        countered[tally(vote_of(each, True) for each in outcomes).state] += 1
    found = odds.motion_odds(voters, hero, 3)
    assert_near(spread, dict(enumerate(found.spread)))
    assert_near(countered, {"passed": found.passes_with_counters})


def test_the_cheapest_deal_goes_by_the_tables_ladder():
    house, target = HouseRules(deals="horrible -4, even 3, favorable 9"), Target(0, 0)
    chances = {
        deal: odds.bargain_odds(target, Speaker(0), deal=deal, house=house).outcomes["accepted"]
        for deal in house.deal_ladder
    }
    assert odds.cheapest_deal(chances, Fraction(2, 5), house) == "even"
    assert bargain(target, Speaker(3, take=10), RandomDice(), house=house).margin == 0


CROWD = Speaker(-100, helpers=(Aid("", 3), Aid("", 7)) * 50)
HOPELESS = [odds.Contender(odds.check_chance(Approach(0), 200), 100)] * 10


@pytest.mark.parametrize(
    ("question", "way_on"),
    [
        (lambda: odds.ask_or_befriend(Target(4, 1), Speaker(12), 1000, house=LARGEST), "0 to"),
        (lambda: odds.Courtship(Target(4, 1), CROWD).after(1000), "0 to"),
        (lambda: odds.Courtship(Target(4, 1), CROWD, house=LARGEST).long_run(), "fewer helpers"),
        (lambda: odds.race_odds(HOPELESS, 1000), f"0 to {odds.most_race_windows(HOPELESS)}"),
        (lambda: odds.race_odds(HOPELESS * 2, 1), "the limit is 10"),
    ],
)
def test_too_much_arithmetic_is_refused_with_the_way_on(question, way_on):
    with pytest.raises(LimitError, match=way_on):
        question()
