"""The odds beside published cases, an independent model, brute force and real play."""

import json
from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parley import campaign as play
from parley import odds
from parley.campaign import Campaign
from parley.diplomacy import Aid, Friendship, Lie, Speaker, Target, bargain
from parley.odds.wording import percent
from parley.social_combat import Approach, try_check
from parley.table import HouseRules, TypedDice
from tests.helpers import oracle
from tests.helpers.cast import seated
from tests.helpers.oracle import DEALS, RUNGS, chance
from tests.helpers.paths import ROOT
from tests.helpers.sampling import cases
from tests.helpers.states import standing, tried


def one_of(*values):
    return st.sampled_from(values)


CASES = json.loads((ROOT / "tests/odds/odds-cases.json").read_text(encoding="utf-8"))
bonuses, levels, needs = st.integers(-2, 25), st.integers(0, 12), one_of(0, 1)
helpers, takes = st.lists(st.integers(-3, 25), max_size=2), one_of(None, None, 5, 10)
lies = st.none() | st.tuples(st.integers(0, 12), st.integers(0, 12))
states = st.tuples(st.integers(0, 4), st.integers(0, 3), st.integers(0, 1), one_of(-2, 0, 2))


def house(needs, **rules):
    return HouseRules(ties="fail" if needs else "succeed", **rules)


def speaker(bonus, helpers=(), take=None):
    return Speaker(bonus, helpers=tuple(Aid("", each) for each in helpers), take=take)


def friendship(state):
    return Friendship(
        successes=state[1], failures=state[2], last={0: None}.get(state[3], state[3] > 0)
    )


def exactly(found, expected):
    if not isinstance(found, dict):
        return found
    if "exact" in found:
        return found["exact"]
    return {key: exactly(found[key], inner) for key, inner in expected.items()}


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_published_cases(cli, case):
    found = json.loads(cli(case["command"].removeprefix("parley ")))
    assert exactly(found, case["expected"]) == case["expected"]


def test_the_worked_chances():
    assert odds.check_chance(Approach(2, disadvantage=True), 11) == Fraction(1, 54)
    assert odds.check_chance(Approach(8), 7) == Fraction(215, 216)


@given(bonuses, levels, helpers, takes, lies, one_of(*DEALS), one_of(*DEALS), st.booleans(), needs)
def test_bargains(bonus, level, helpers, take, lie, deal, claim, combat, needs):
    found = odds.bargain_odds(
        Target(level, 1, "ally", 2),
        speaker(bonus, helpers, take),
        deal=deal,
        lie=lie and Lie(*lie, claim=claim),
        combat=combat,
        house=house(needs),
    )
    total, base = oracle.hero_total(bonus, helpers, take, needs), level + (28 if combat else 8)
    die = oracle.bargain(total, base, deal, lie and claim, oracle.lie_holds(lie, needs), needs)
    assert found.outcomes == {outcome: chance(die, outcome) for outcome in found.outcomes}


@given(bonuses, st.lists(levels, min_size=2, max_size=3), helpers, lies)
@settings(max_examples=cases(20))
def test_groups_who_decide_alone(bonus, levels, helpers, lie):
    def accepting(aid, held):
        total = icepool.d20 + bonus + aid + (0 if held else -2) + (10 if lie and held else 0)
        return sum((total >= 10 + level).map(lambda agrees: int(agrees)) for level in levels)

    die = icepool.map(accepting, oracle.hero_total(-5, helpers, 5, 0), oracle.lie_holds(lie, 0))
    targets, told = [Target(level, 0) for level in levels], lie and Lie(*lie, claim="fantastic")
    found = odds.group_odds(targets, speaker(bonus, helpers), lie=told)
    assert list(found.how_many) == [chance(die, n) for n in range(len(levels) + 1)]
    assert (found.all, found.any) == (chance(die, len(levels)), 1 - chance(die, 0))


@given(st.lists(st.integers(0, 3), min_size=2, max_size=3))
@settings(max_examples=cases(8))
def test_opposed_checks(bonuses):
    assert list(odds.opposed_odds([*map(Speaker, bonuses)]).wins) == oracle.opposed(bonuses)


@given(bonuses, levels, helpers, takes, lies, states, st.integers(0, 12), needs)
def test_befriending(bonus, level, helpers, take, lie, state, scenes, needs):
    courtship = odds.Courtship(
        Target(level, 0, RUNGS[state[0]]),
        speaker(bonus, helpers, take),
        friendship=friendship(state),
        lie=lie and Lie(*lie),
        house=house(needs),
    )
    total = oracle.hero_total(bonus, helpers, take, needs)
    step = oracle.befriending(total, 15 + level, oracle.lie_holds(lie, needs), needs)
    die = icepool.map(step, icepool.Die([state]), repeat=scenes, star=False).marginals[0]
    assert courtship.after(scenes).relationship_after == {
        name: chance(die, rung) for rung, name in enumerate(RUNGS)
    }


@pytest.mark.parametrize(("bonus", "level"), [(12, 5), (9, 11), (6, 0), (14, 3)])
def test_the_long_run(bonus, level):
    step = oracle.befriending(icepool.d20 + bonus, 15 + level, icepool.Die([True]), 0)

    def settled(state):
        """Intimate, or a nemesis who needs more than a 20 even with no penalty."""
        hopeless = state == (4, 0, 0, -2) and bonus + 18 < 25 + level
        return state if hopeless else step(state)

    end = icepool.map(settled, icepool.Die([(2, 0, 0, 0)]), repeat="inf", star=False)
    found = odds.Courtship(Target(level, 0), Speaker(bonus)).long_run()
    assert found.intimate == chance(end.marginals[0], 0)


@given(bonuses, levels, takes, states, one_of(*DEALS), st.integers(0, 3), needs)
@settings(max_examples=cases(40))
def test_the_policy_agrees_with_brute_force(bonus, level, take, state, deal, scenes, needs):
    ways = [None, *(each for each in (5, 10) if each <= (take or 0))]
    totals = [oracle.hero_total(bonus, [], way, needs) for way in ways]

    def ask(rung):
        return max(chance(t >= level + 5 * (rung + DEALS.index(deal)) - 10 + needs) for t in totals)

    steps = [oracle.befriending(t, 15 + level, icepool.Die([True]), needs) for t in totals]
    best = oracle.best_policy(state, scenes, ask, steps)
    found = odds.ask_or_befriend(
        Target(level, 0, RUNGS[state[0]]),
        Speaker(bonus, take=take),
        scenes,
        friendship=friendship(state),
        deal=deal,
        house=house(needs),
    )
    assert (found.now, found.best) == (ask(state[0]), best)
    assert (found.first_move == "ask") == (best == ask(state[0]))


def test_the_risk_of_a_policy():
    # One success short of ally, +5 against 20: 15–20 rises, 1–4 falls, and 5–14 changes nothing.
    found = odds.ask_or_befriend(Target(5, 0), Speaker(5), 1, friendship=Friendship(successes=3))
    assert (found.first_move, found.risk) == ("befriend", Fraction(4, 20))


@given(
    st.integers(-1, 9),
    st.integers(1, 25),
    one_of(-1, 0, 1),
    st.booleans(),
    needs,
    st.tuples(st.integers(0, 6), st.integers(1, 6)).map(sorted),
    st.integers(0, 14),
)
def test_clocks(bonus, defense, edge, plain, needs, counts, windows):
    (progress, size), die = counts, oracle.d6_check(bonus, defense, edge, plain, needs)
    approach = Approach(bonus, advantage=edge > 0, disadvantage=edge < 0)
    check = odds.check_chance(approach, defense, house(needs, plain_d6=plain))
    found = odds.clock_odds(check, size, windows, progress)
    curve = [oracle.clock(die, size, progress, n) for n in range(windows + 1)]
    assert (check, found.won, found.curve) == (chance(die), curve[-1], [*map(float, curve)])
    assert found.median_windows == next((n for n, p in enumerate(curve) if 2 * p >= 1), None)
    fits = [n for n in range(1, 15) if oracle.clock(die, n, 0, windows) >= Fraction(1, 3)]
    assert odds.largest_clock(check, windows, Fraction(1, 3)) == max(fits, default=0)


@given(st.fractions(Fraction(1, 50), 1, max_denominator=50), st.integers(1, 8))
def test_the_mean_satisfies_its_equation_from_every_step(check, size):
    means = [odds.clock_odds(check, size, 0, at).mean_windows for at in range(size + 1)]
    assert means[size] == 0
    for at in range(size):
        assert means[at] == 1 + check * means[at + 1] + (1 - check) * means[max(0, at - 1)]


@given(st.integers(2, 5), st.integers(8, 25), needs)
def test_the_chance_of_a_fate_point(face, defense, needs):
    result = try_check(Approach(2), defense, TypedDice([face]), house(needs))
    die = oracle.d6_check(2 + face, defense, 0, False, needs)
    assert odds.fate_chance(result, house(needs)) == chance(die)


@given(st.integers(1, 20), st.integers(10, 26))
def test_the_chance_of_a_conviction_point(face, needed):
    check = bargain(Target(0, 0), Speaker(4), TypedDice([face])).check
    again = icepool.highest(icepool.d20.map(lambda n: n + 10 * (n <= 10)), face)
    found = odds.conviction_chance(check, lambda new: new.total >= needed)
    assert found == chance(again + 4 >= needed)


def test_real_play_is_within_four_standard_errors_of_the_odds():
    runs, seeds, seen = cases(500), iter(range(10**6)), Counter()
    book = seated(Campaign.in_memory())
    book.play(play.Edit("Mira", diplomacy=11))
    book.play(play.StartClock("Mira", "Voss", defense=8, successes=2))
    pitch = {"claim": "even", "deal": "horrible", "aid": ("Tobin",)}
    expected = {
        **book.ask(play.OddsOfBargain("Mira", "Voss", **pitch)).facts["outcomes"],
        **book.ask(play.OddsOfBefriending("Mira", "Ilse", scenes=3)).facts["relationship_after"],
        True: book.ask(play.OddsOfClock("Mira", "Voss", attribute="deft", windows=3)).facts["won"],
    }
    for _ in range(runs):
        with tried(book):
            seen[book.play(play.Bargain("Mira", "Voss", **pitch, seed=next(seeds))).outcome] += 1
            won = False
            for _ in range(3):
                book.play(play.Befriend("Mira", "Ilse", seed=next(seeds)))
                trying = play.TryClock("Mira", "Voss", attribute="deft", seed=next(seeds))
                won = won or book.play(trying).won
                book.play(play.NewScene())
            seen.update([won, standing(book, "Mira", "Ilse").relationship])
    for outcome, p in expected.items():
        assert abs(seen[outcome] - runs * p) <= 4 * sqrt(runs * p * (1 - p)), outcome


def test_a_diplomat_who_may_take_10_runs_no_risk(cli):
    line = "advise bargain --level 4 --wisdom 1 --bonus 12 --deal horrible --scenes 10 --take 10"
    found = cli.json(line)
    assert (found["best"]["exact"], found["risk"]["exact"]) == ("1", "0")
    assert "If you keep to the plan, there is no risk" in found["summary"]


def test_who_should_ask_and_with_what(book):
    facts = book.ask(play.WhoShouldAsk(npc="Voss", chance="80%")).facts
    assert [(h["hero"], h["cheapest"]) for h in facts["heroes"]] == [
        ("Mira", "favorable"),
        ("Tobin", "fantastic"),
    ]
    assert (facts["hero"], facts["deal"]) == ("Mira", "favorable")


def test_approaches_are_ranked(book):
    ranked = book.ask(play.WhichApproach("Mira", defense=9)).facts["approaches"]
    assert ranked[0] == {"attribute": "deft", "skill": "Lore", "check": Fraction(2, 3)}
    assert [each["check"] for each in ranked] == sorted((e["check"] for e in ranked), reverse=True)


def test_the_hopeless_is_said_with_a_way_round(book):
    book.play(play.Edit("Mira", diplomacy=0))
    assert "with a fantastic deal" in book.play(play.Befriend("Mira", "Voss", roll="12")).warning
    assert "hopeless" in book.play(play.StartClock("Mira", "Voss", defense=14)).warning
    assert not book.play(play.StartClock("Mira", "Ilse", defense=6)).warning


def test_words_never_round_to_certainty(cli):
    tiny = Fraction(1, 10**400)
    assert [*map(percent, (0, tiny, 1 - tiny, 1))] == ["0%", "<0.1%", ">99.9%", "100%"]
    text = cli("odds clock --bonus 2 --defense 11 --successes 4 --window week --disadvantage")
    assert "1.9% (1 in 54)" in text
    assert "about 160,000 years" in text


def test_an_impossible_check_never_wins(cli):
    line = "odds clock --bonus 0 --defense 7 --successes 2 --windows 5 --house plain_d6=true"
    found = cli.json(line)
    assert (found["check"]["exact"], found["mean_windows"]) == ("0", None)
    assert "never" in cli(line)


def test_huge_fractions_print(cli):
    line = "odds clock --bonus 0 --defense 200 --successes 100 --windows 300"
    found = cli.json(line)
    assert len(found["won"]["exact"]) > 4300
    assert found["mean_windows"]["value"] is None
    assert "<0.1%" in cli(line)


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("odds clock --bonus 0 --defense 5 --successes 4 --windows 1001", "1,000"),
        ("odds clock --bonus 0 --defense 5 --successes 101 --windows 1", "100"),
        ("odds clock --bonus 0 --defense 201 --successes 1 --windows 1", "200"),
        ("odds befriend --level 1 --wisdom 0 --bonus 0 --scenes 1001", "1,000"),
        ("advise bargain --level 1 --wisdom 0 --bonus 0 --scenes 99999999999999999999", "1,000"),
    ],
)
def test_a_refusal_names_the_limit(cli, line, limit):
    assert f"to {limit}." in cli.error(line)
