"""Rivals and debates in a campaign."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from parley import campaign as play
from parley.campaign.export import recap
from parley.cli.suggestions import command_for
from parley.rulesets.social_combat.changing import RewardWin
from parley.rulesets.social_combat.clocks import SavedClock
from parley.rulesets.social_combat.race_odds import OddsOfRace
from parley.world.cast.retiring import Retire
from tests.helpers.sampling import cases
from tests.helpers.states import refused, state_of


def states(book):
    return [row.clock.state for row in state_of(book)["clocks"]]


def turn(book):
    return [clock.hero for clock in book.status().clocks if clock.turn]


@pytest.fixture
def race(book):
    book.play(play.StartClock("Mira", "Voss", rivals=("Ilse", "Tobin"), defense=7, successes=2))
    return book


def test_rivals_face_one_defense_and_the_first_full_clock_wins(book):
    started = book.play(
        play.StartClock("Mira", "Voss", rivals=("Ilse",), successes="1d4", roll="3, 1")
    )
    assert (started.defenses, started.size, turn(book)) == ((9, 9), 1, ["Mira"])
    book.play(play.TryClock("Mira", "Voss", total=1))
    assert turn(book) == ["Ilse"]
    assert "parley clock try --clock 2" in [command_for(step) for step in book.next_steps()]
    won = book.play(play.TryClock("Ilse", "Voss", roll="6, 2"))
    assert (won.total, won.tone, states(book)) == (11, "bad", ["lost", "won"])
    with refused(book, "conflict", "has ended, lost"):
        book.play(play.TryClock("Mira", "Voss", total=20, next=True))
    with refused(book, "conflict", "relationship to a hero"):
        book.play(RewardWin("Ilse", "Voss"))
    book.undo()
    assert states(book) == ["running", "running"]


def test_a_debate_has_two_defenses(book, cli):
    started = cli.json("clock debate Mira Voss --successes 1 --hero-attribute smart --roll 3,2")
    assert started["defenses"] == [3 + 4 + 2, 2 + 3 + 2]
    assert cli.json("clock try Mira Voss --attribute deft --roll 2")["defense"] == 9
    assert "Captain Voss wins the debate" in cli("clock try Voss Mira --roll 3")
    assert "an NPC has no fate points" in cli.error("spend fate")
    assert states(book) == ["lost", "won"]
    cli("clock debate Tobin Voss --defense 8 --hero-defense 6")
    cli("clock abandon Voss Tobin")
    assert states(book)[2:] == ["abandoned", "abandoned"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("clock start Voss Mira", "Check the order of the names"),
        ("clock debate Voss Mira", "Check the order of the names"),
        ("clock try Voss Mira --total 9", "Check the order of the names"),
        ("clock debate party Voss", "one hero and one NPC"),
        ("clock start Mira Voss --rival Voss", "start a debate"),
        ("clock start Mira Voss --rival Mira", "in this race already"),
        ("clock start party Voss --rival Tobin", "in this race already"),
        ("clock start Mira Voss" + " --rival Ilse" * 10, "the limit is 10"),
        ("odds race --bonus 3 --defense 9 --successes 2", "two or more sides"),
        ("odds race --bonus 3 --bonus 3 --successes 2", "or its numbers"),
        (
            "odds race --bonus 1 --bonus 2 --bonus 3 --defense 8 --defense 9 --successes 2",
            "3 sides",
        ),
    ],
)
def test_what_makes_no_race_is_refused(book, cli, line, message):
    assert message in cli.error(line)


def test_fate_makes_and_unmakes_a_winner(race):
    race.play(play.SetClock("Mira", "Voss", progress=1))
    race.play(play.TryClock("Mira", "Voss", attribute="deft", roll="2"))
    race.play(play.TryClock("Ilse", "Voss", roll="5"))
    assert race.play(play.SpendFate(hero="Mira", roll="2")).won
    assert states(race) == ["won", "lost", "lost"]
    assert not race.play(play.SpendFate(hero="Mira", roll="1, 1, 1")).won
    assert (states(race), turn(race)) == (["running"] * 3, ["Tobin"])


def test_an_edit_changes_the_winner(race):
    race.play(play.SetClock("Ilse", "Voss", progress=2))
    assert states(race) == ["lost", "won", "lost"]
    with refused(race, "conflict", "one winner"):
        race.play(play.SetClock("Mira", "Voss", progress=2))
    race.play(play.SetClock("Ilse", "Voss", size=3))
    assert [clock.size for clock in race.status().clocks] == [3, 3, 3]
    race.play(play.SetClock("Mira", "Voss", progress=3))
    assert states(race) == ["won", "lost", "lost"]


def test_a_side_that_leaves_has_no_turn_and_no_chance(race):
    race.play(play.AbandonClock("Mira", "Voss"))
    race.play(Retire("Ilse"))
    assert turn(race) == ["Tobin"]
    wins = race.ask(OddsOfRace("Tobin", "Voss", windows=2)).facts["wins"]
    assert wins == [0, 0, Fraction(5, 6) ** 2]


@pytest.mark.parametrize(("known", "shown"), [(False, "full"), (True, "hidden")])
def test_nothing_betrays_a_hidden_rival(book, known, shown):
    def evening(rivals):
        def received():
            return book.player_view(), recap(book, players=True)

        book.play(play.StartClock("Mira", "Voss", rivals=rivals, defense=7, successes=2))
        book.play(play.RevealClock("Mira", "Voss"))
        if rivals:
            book.play(play.RevealClock("Ilse", "Voss", shown=shown))
        views = []
        for _ in range(2):
            book.play(play.TryClock("Mira", "Voss", total=1, next=True))
            if rivals:
                book.play(play.TryClock("Ilse", "Voss", total=9))
            views.append(received())
        return views

    book.play(play.ChangeSettings(auto_announce=True, open_table=True))
    book.play(play.RevealNpc("Voss"))
    book.play(play.RevealNpc("Ilse", known=known))
    with_rival = evening(("Ilse",))
    assert states(book) == ["lost", "won"]
    while book.read(lambda store: store.count(SavedClock)):
        book.undo()
    assert evening(()) == with_rival


def test_a_shown_rivals_win_waits_for_its_announcement(race):
    race.play(play.RevealNpc(("Voss", "Ilse")))
    race.play(play.SetClock("Ilse", "Voss", progress=1))
    for side in ("Mira", "Ilse"):
        race.play(play.RevealClock(side, "Voss"))
    before = race.player_view()
    race.play(play.TryClock("Ilse", "Voss", total=9))
    assert race.player_view() == before
    race.play(play.Announce())
    clocks = race.player_view().clocks
    assert [(each.hero, each.when) for each in clocks] == [("Ilse", "won"), ("Mira", "lost")]


def test_no_rival_is_told_to_have_lost_a_race_that_goes_on(race):
    race.play(play.RevealNpc("Voss"))
    race.play(play.SetClock("Mira", "Voss", progress=1))
    for side in ("Mira", "Tobin"):
        race.play(play.RevealClock(side, "Voss"))
    for total in (1, 9):
        race.play(play.TryClock("Mira", "Voss", total=total, next=True))
    race.play(play.Announce())
    assert [each.when for each in race.player_view().clocks] == ["awaiting the GM", "window open"]
    assert "lost" not in recap(race, players=True)


def test_bare_odds_can_be_checked_by_hand(cli):
    odds = cli.json(
        "odds race --bonus 3 --bonus 3 --defense 7 --defense 8 --successes 1 --windows 1"
    )
    chances = [*odds["wins"], odds["undecided"]]
    assert [Fraction(each["exact"]) for each in chances] == [
        Fraction(1, 2),
        Fraction(1, 6),
        Fraction(1, 3),
    ]


def test_the_odds_begin_with_the_side_whose_window_opens_first(book):
    book.play(
        play.StartClock("Mira", "Voss", rivals=("Ilse",), defense=7, successes=1, window="week")
    )
    book.play(play.TryClock("Ilse", "Voss", total=1, duration="2 days"))
    book.play(play.TryClock("Mira", "Voss", total=1))
    assert turn(book) == ["Ilse"]
    wins = book.ask(OddsOfRace(clock=1, windows=2)).facts["wins"]
    assert wins == [Fraction(1, 3), Fraction(1, 2) + Fraction(1, 12)]


def test_the_named_sides_approach_counts(race):
    plain, skilled = (
        race.ask(OddsOfRace("Mira", "Voss", skill=skill)).facts for skill in ("", "Lore")
    )
    assert plain["checks"] == [Fraction(2, 3), Fraction(1, 2), Fraction(5, 6)]
    assert skilled["checks"] == [Fraction(215, 216), *plain["checks"][1:]]


def test_the_odds_of_a_part_played_race_match_seeded_play(race):
    race.play(play.TryClock("Mira", "Voss", total=1))
    race.play(play.SetClock("Ilse", "Voss", progress=1))
    odds = race.ask(OddsOfRace(clock=1, windows=3)).facts
    attributes = {"Mira": "deft", "Ilse": None, "Tobin": "mighty"}
    seeds, games, winners = random.Random(1), cases(400), Counter()

    def winner(store):
        with store.writing(keep=False):
            for side in ["Ilse", "Tobin", *attributes, *attributes]:
                seed = seeds.randrange(10**9)
                trying = play.TryClock(
                    side, "Voss", attribute=attributes[side], next=True, seed=seed
                )
                if race.play(trying).won:
                    return side
        return None

    for _ in range(games):
        winners[race.read(winner)] += 1
    exact = dict(zip([*odds["sides"], None], [*odds["wins"], odds["undecided"]], strict=True))
    for side, chance in exact.items():
        assert abs(winners[side] - games * chance) <= 3 * (games * chance * (1 - chance)) ** 0.5


def test_announcing_a_hidden_rivals_try_says_that_nobody_sees_it(book, cli):
    cli("reveal npc Voss")
    cli("clock start Mira Voss --rival Ilse --defense 5 --successes 3")
    cli("clock try Ilse Voss --roll 5")
    assert "do not see the roll" in cli("announce")
    for line in ("reveal npc Ilse", "reveal clock Ilse Voss", "clock try Ilse Voss --next"):
        cli(line)
    assert "The clock Ilse against Captain Voss" in cli("announce")
