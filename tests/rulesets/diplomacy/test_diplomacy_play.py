"""Bargains, pleas, befriending and advice in a campaign."""

import sqlite3
from contextlib import closing
from fractions import Fraction

import pytest

from parley import campaign as play
from parley.campaign import Campaign
from parley.diplomacy import Aid, Believability, Deal, Lie, Speaker, Target
from parley.engine.reports import plain
from parley.errors import LimitError
from parley.odds import Move, Plan, group_odds
from parley.odds.bargains import chances_by_deal
from parley.rulesets.diplomacy.advice import AllAdvice
from parley.rulesets.diplomacy.combat import SetCombat, SetStance
from parley.table import HouseRules
from parley.views.outcomes import outcome_card
from parley.world.cast.retiring import Retire
from parley.world.story.cards import lie_cards, promise_cards
from tests.helpers.paths import FORMATS
from tests.helpers.states import refused, standing

OWN_DEALS = "sweet -6, fair 1, sour 7"
OWN_LADDER = "sworn -9, warm -3, stranger 0, cold +6"


def line(report, label):
    return next((each.text for each in report.lines if each.label == label), None)


def labels(book):
    return [step.label for step in book.next_steps()]


def verdicts(book):
    return book.read(outcome_card).verdicts


def promises(book):
    return [(p.debtor, p.creditor, p.text) for p in book.read(promise_cards)]


def house(book, **rules):
    return book.play(play.SetHouseRules(rules))


def test_each_die_goes_to_its_owner(book):
    lie = play.Bargain("Mira", "Voss", aid=("Tobin",), claim="favorable", die=17, seed=1)
    assert book.play(lie).replies[0].result.check.die == 17
    named = {"dice": {"Tobin": 9}, "die": 4, "bluff_die": 19, "npc_die": 2}
    report = book.play(play.Befriend("Mira", "Voss", aid=("Tobin",), false_pretenses=True, **named))
    check, told = report.result.check, report.result.lie
    assert (check.die, check.aid[0].die, told.total, told.difficulty) == (4, 9, 22, 3)
    called = play.Bargain("Mira", "Ilse", claim="favorable", bluff_total=15, die=17, seed=1)
    assert book.play(called).total == 22


def test_dice_by_name_for_members_sides_and_a_helper_with_no_sheet(book, cli):
    line = "bargain Mira Voss Ilse --decides alone --aid 4 --die-of Ilse=20 --die-of 4=1"
    check = cli.json(line)["replies"][1]["result"]["check"]
    assert (check["die"], check["aid"][0]["total"]) == (20, 5)
    totals = cli.json("negotiate Mira Tobin Voss --total Mira=3 --die Voss=18")["totals"]
    assert (totals["Mira"], totals["Captain Voss"]) == (3, 22)


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"die": 21}, "dice", "cannot show 21"),
        ({"die": 5, "roll": "5"}, "bad_input", "lists every die"),
        ({"die": 5, "total": 9}, "bad_input", "stands in"),
        ({"die": 5, "take": 10}, "bad_input", "stands in"),
        ({"die": 5, "award": "success"}, "bad_input", "no dice"),
        ({"die": 5, "dice": {"Mira": 6}}, "bad_input", "Two dice"),
        ({"dice": {"Tobin": 6}}, "bad_input", "no die for Tobin"),
        ({"npc_die": 5}, "bad_input", "goes with a lie"),
        ({"modifiers": ("+0 odd",) * 101}, LimitError.code, "at most 100 modifiers"),
    ],
)
def test_no_die_is_dropped_in_silence(book, fields, code, words):
    with refused(book, code, words):
        book.play(play.Bargain("Mira", "Voss", **fields))


def test_a_stance_is_never_taken_back_but_the_gm_can_set_one(book):
    assert book.play(play.Bargain("Mira", "Voss", combat=True, total=41)).stance == "ally"
    failed = book.play(play.Bargain("Tobin", "Voss", about="yield", combat=True, total=22))
    assert line(failed, "Stance") == "still ally for this fight: stops fighting"
    book.play(SetStance("Voss", "enemy"))
    assert standing(book, "Mira", "Voss").stance == "enemy"
    book.play(play.Bargain("Mira", "Voss", about="gold", combat=True, total=28))
    assert "indifferent for this fight" in line(book.play(play.CounterOffer("take")), "Stance")


def test_combat_lasts_for_its_scene(book):
    book.play(SetCombat("Voss"))
    assert book.play(play.Bargain("Mira", "Voss", total=22)).difficulty == 30
    with refused(book, "befriend_in_combat"):
        book.play(play.Befriend("Mira", "Voss"))
    assert book.play(play.Bargain("Mira", "Ilse", total=22)).difficulty == 12
    book.play(play.NewScene())
    assert book.play(play.Bargain("Mira", "Voss", total=22)).difficulty == 15


def test_advice_states_its_plan_and_befriending_says_when_to_stop(book):
    book.play(play.Edit("Mira", diplomacy=8))
    book.play(play.Add("Wren", level=1, wisdom=0))
    advice = book.ask(play.AskOrBefriend("Mira", "Wren", deal="unfavorable"))
    assert "If you keep to the plan" in advice.summary
    assert "Stop and ask if the relationship falls" in line(advice, "Plan")
    assert line(book.play(play.Befriend("Mira", "Wren", die=12)), "Advice") is None
    book.play(play.NewScene())
    assert "Time to stop and ask" in line(book.play(play.Befriend("Mira", "Wren", die=2)), "Advice")
    before_the_next = book.ask(play.OddsOfBefriending("Mira", "Wren")).facts
    assert "Time to stop" in before_the_next["advice"]
    assert before_the_next["momentum"] == -2
    assert line(book.play(play.SpendConviction(die=15)), "Advice") is None


def test_advice_is_true_when_talks_are_over(book):
    assert "must be fantastic" in book.ask(play.WhoShouldAsk("Mira", "Voss", chance=100)).summary
    book.play(play.Bargain("Mira", "Voss", total=1))
    for question in (play.AskOrBefriend, play.WhoShouldAsk):
        summary = book.ask(question("Mira", "Voss", take=10)).summary
        assert summary.startswith("Talks with Captain Voss are over")
        assert "Ask now" not in summary
    assert "Allow a second try" not in labels(book)
    assert "stay closed" in book.play(play.SituationChanged("Voss")).summary


def test_all_advice_shares_one_hero_and_deal(book):
    pitch = {"deal": "unfavorable", "aid": ("Mira",), "modifiers": ("+3 gift",)}
    facts = book.ask(AllAdvice("Tobin", "Voss", **pitch)).facts
    accepted = book.ask(play.OddsOfBargain("Tobin", "Voss", **pitch)).facts["outcomes"]["accepted"]
    assert facts["bargain"]["now"] == facts["deal"]["heroes"][1]["chances"]["unfavorable"]
    assert facts["bargain"]["now"] == accepted


def test_what_became_of_a_counter_offer(book):
    for npc in ("Voss", "Ilse"):
        book.play(play.RevealNpc(npc))
    both = play.Bargain("Mira", ("Voss", "Ilse"), decides="alone", dice={"Voss": 8, "Ilse": 15})
    assert "1 of 2" in book.play(both).summary
    book.play(play.CounterOffer("make", terms="a horse"))
    assert "a horse" in verdicts(book)[0].note
    book.play(play.CounterOffer("take"))
    assert [v.outcome for v in verdicts(book)] == ["counter-offer taken", "accepted"]
    assert "which Mira took. Ilse agreed" in book.play(play.Announce()).summary
    book.play(play.Bargain("Mira", "Voss", about="map", die=8))
    book.play(play.CounterOffer("withhold"))
    assert verdicts(book)[0].outcome == "refused"


def test_a_warning_has_the_odds_from_after_the_roll(book):
    book.play(play.Edit("Voss", level=7))
    report = book.play(play.Befriend("Mira", "Voss", die=10))
    assert report.warning == book.ask(play.OddsOfBefriending("Mira", "Voss")).facts["warning"] != ""


def test_conviction_that_cannot_help(book):
    book.play(play.Edit("Voss", level=30))
    book.play(play.Bargain("Mira", "Voss", die=3))
    assert not any("Conviction" in label for label in labels(book))
    with refused(book, "conviction_cannot_help"):
        book.play(play.SpendConviction())
    anyway = book.read(outcome_card).steps[-1]
    assert anyway.rare and book.play(anyway.action).overruled
    book.play(play.Edit("Ilse", level=17))
    book.play(play.Bargain("Mira", "Ilse", die=3))
    assert labels(book)[0].endswith("for a counter-offer")
    assert book.next_steps()[0].chance == Fraction(8, 20)


def test_players_add_up_their_own_and_cannot_tell_a_modifier(book):
    book.play(play.RevealNpc("Voss"))
    for about, modifiers in (("a", ()), ("b", ("+4 bribed",))):
        helped = {"aid": ("Tobin",), "dice": {"Tobin": 12}, "die": 7}
        book.play(play.Bargain("Mira", "Voss", about=about, modifiers=modifiers, **helped))
    plain_roll, modified = book.player_view().rolls
    assert plain_roll == modified
    assert plain_roll.total == 14
    assert plain_roll.dice.endswith("+ 2 Tobin's aid, before the GM's modifiers")


def test_the_first_of_two_untold_befriendings(book):
    book.play(play.RevealNpc("Voss"))
    book.play(play.RevealRelationship("Mira", "Voss"))
    first = book.play(play.Befriend("Mira", "Voss", award="fall"))
    book.play(play.NewScene())
    second = book.play(play.Befriend("Mira", "Voss", award="fall"))
    seen = [book.player_view().npcs[0].relationships["Mira"]]
    for report in (first, second):
        book.play(play.Announce(report.entry))
        seen.append(book.player_view().npcs[0].relationships["Mira"])
    assert seen == ["indifferent", "enemy", "nemesis"]


@pytest.mark.parametrize("order", [("Mira", "Tobin"), ("Tobin", "Mira")])
def test_talks_stay_closed_while_either_check_closes_them(book, order):
    book.play(play.Bargain("Mira", "Voss", about="a", deal="unfavorable", die=1))
    book.play(play.Bargain("Tobin", "Voss", about="b", die=1, force=True))
    closed = []
    for hero in order:
        assert book.play(play.SpendConviction(hero=hero, die=20)).outcome == "accepted"
        closed.append(book.card("Voss").talks_closed)
    assert closed == [True, False]


def test_a_reroll_keeps_a_stance_that_a_later_plea_won(book):
    book.play(play.Bargain("Mira", "Ilse", about="a", combat=True, die=15))
    book.play(play.Bargain("Tobin", "Ilse", about="b", combat=True, total=40))
    assert book.play(play.SpendConviction(hero="Mira", die=19)).stance == "ally"


@pytest.mark.parametrize("kind", [play.Bargain, play.Befriend])
def test_a_reroll_across_a_change_of_ladder_keeps_its_own_rules(book, kind):
    first = book.play(kind("Mira", "Voss", die=8))
    house(book, deals=OWN_DEALS, ladder=OWN_LADDER)
    assert any("Conviction" in label for label in labels(book))
    again = book.play(play.SpendConviction(die=18))
    assert (again.difficulty, again.tone) == (first.difficulty, "good")
    assert book.card("Voss").standings[0].relationship in OWN_LADDER
    assert book.status().counter_offers == ()


def test_play_on_ladders_with_none_of_the_printed_words(book):
    book.play(play.Bargain("Mira", "Voss", die=8))
    moved = house(book, deals=OWN_DEALS, ladder=OWN_LADDER, befriend_successes=1)
    assert "favorable becomes sweet" in line(moved, "Counter-offer")
    assert "on sweet terms" in book.play(play.CounterOffer("take")).summary
    report = book.play(play.Bargain("Mira", "Voss", about="map", deal="sour", total=20))
    assert (report.difficulty, report.counter_offer) == (22, "fair")
    assert book.play(play.Befriend("Mira", "Voss", die=20)).relationship == "warm"
    book.play(play.Befriend("Tobin", "Voss", die=1))
    answers = [book.ask(AllAdvice(hero, "Voss")) for hero in ("Mira", "Tobin")]
    said = str([(part.summary, part.lines) for each in answers for part in each.parts.values()])
    assert not any(word in said for word in ("intimate", "nemesis", "even deal", "fantastic"))
    assert list(plain(answers[0])["deal"]["heroes"][0]["chances"]) == ["sweet", "fair", "sour"]


def test_the_original_rules(book):
    house(book, preset="original")
    book.play(play.Relate("Mira", "Voss", relationship="friend"))
    report = book.play(play.Bargain("Mira", "Voss", aid=("20",), dice={"20": 20}, die=1))
    assert (report.difficulty, report.total) == (13, 8)
    assert not any("Conviction" in step.label for step in book.read(outcome_card).steps)
    with refused(book, "no_conviction"):
        book.play(play.SpendConviction())
    for kind in (play.Bargain, play.Befriend):
        with refused(book, "no_take_5"):
            book.play(kind("Mira", "Ilse", take=5))
    assert "taking_5" not in book.ask(play.AskOrBefriend("Mira", "Ilse")).facts


def test_house_rules_for_one_command(book, cli):
    bare = "--level 4 --wisdom 1 --bonus 8 --relationship friend --house preset=original"
    assert cli.json(f"odds bargain {bare}")["difficulty"] == 13
    assert cli.json(f"bargain {bare} --die 5")["margin"] == 0
    assert "personal foe" in cli.json(f"odds befriend {bare}")["relationship_after"]
    book.play(play.Relate("Mira", "Voss", relationship="ally"))
    assert cli.json(f"odds bargain Mira Voss --house 'ladder={OWN_LADDER}'")["difficulty"] == 12


def test_a_struck_bargain_writes_its_promises(book):
    words = {"offer": "ten crowns", "ask": "the key", "due": "3 days"}
    struck = [("Mira", "Captain Voss", "ten crowns"), ("Captain Voss", "Mira", "the key")]
    book.play(play.Bargain("Mira", "Voss", die=8, **words))
    assert promises(book) == []
    book.play(play.SpendConviction(die=15))
    assert promises(book) == struck
    book.play(play.SpendConviction(die=20, force=True))
    assert promises(book) == struck
    book.undo()
    book.undo()
    taken = book.play(play.CounterOffer("take", terms="a horse"))
    assert sorted(promises(book)) == sorted([*struck, ("Mira", "Captain Voss", "a horse")])
    assert "day 4" in line(taken, "Promise 1")


def test_a_lie_that_held_is_remembered(book):
    book.play(play.Bargain("Mira", "Voss", claim="fantastic", bluff_die=1, npc_die=20, die=20))
    assert not book.read(lie_cards)
    book.play(play.Bargain("Mira", "Ilse", claim="fantastic", bluff_die=20, npc_die=1, die=20))
    assert verdicts(book)[0].note == "The lie held."
    book.play(play.Befriend("Mira", "Voss", false_pretenses=True, bluff_die=20, npc_die=1))
    assert sorted(lie.npc for lie in book.read(lie_cards)) == ["Captain Voss", "Ilse"]


@pytest.mark.parametrize("gone", ["Mira", "Tobin", "Voss"])
def test_the_retired_make_and_take_no_checks(book, gone):
    book.play(Retire(gone))
    for check in (
        play.Bargain("Mira", "Voss", aid=("Tobin",)),
        play.Befriend("Mira", "Voss", aid=("Tobin",)),
        play.Negotiate(("Mira", "Tobin"), judge="Voss"),
    ):
        with refused(book, "conflict", "takes no part"):
            book.play(check)


def test_an_inclination_is_said_as_liking(book):
    book.play(play.Relate("Mira", "Voss", inclination=-2, reason="spared his life"))
    assert "− 2 likes Mira" in line(book.ask(play.OddsOfBargain("Mira", "Voss")), "Difficulty")
    assert "− 2 likes Mira" in line(book.play(play.Bargain("Mira", "Voss")), "Difficulty")


def test_a_death_leaves_a_counter_offer_open_but_not_to_be_taken(book):
    book.play(play.Bargain("Mira", "Voss", die=8))
    assert "left open" in line(book.play(Retire("Voss")), "Counter-offer")
    with refused(book, "conflict", "takes no part"):
        book.play(play.CounterOffer("take"))
    book.play(play.CounterOffer("withhold"))
    assert book.status().counter_offers == ()


def test_a_counter_offer_of_format_1_can_be_taken():
    with closing(sqlite3.connect("first.parley")) as raw:
        raw.executescript((FORMATS / "1.sql").read_text(encoding="utf-8"))
    with Campaign.open("first.parley") as campaign:
        offer = campaign.status().counter_offers[0]
        campaign.play(play.CounterOffer("take", number=offer.id, terms="a horse", force=True))
        assert (offer.hero, offer.npcs[0], "a horse") in promises(campaign)


@pytest.mark.parametrize("take", [None, 10])
@pytest.mark.parametrize("dice", [(20, 3, 20), (1, 20, 20), (12, 12, 12, 12, 12), (20, 20, 20, 20)])
def test_befriending_stops_where_the_advice_did(book, dice, take):
    book.play(play.Edit("Mira", diplomacy=8))
    plan = Plan(Target(2, 0), Speaker(8, take=take), 5, deal="horrible")
    advice = book.ask(play.AskOrBefriend("Mira", "Ilse", deal="horrible", scenes=5, take=take))
    assert "toward a horrible deal, 5 scenes left" in line(advice, "Reminder")
    aim = {"toward": "horrible", "scenes": 5, "may_take": take}
    for left, die in zip(range(4, -1, -1), dice, strict=False):
        report = book.play(play.Befriend("Mira", "Ilse", die=die, **aim))
        stops = plan.choice(report.result.after, left).move is Move.ASK
        assert report.aim.scenes == left + 1
        assert ("a horrible deal has" in report.advice) == stops
        book.play(play.NewScene())
        if left:
            assert book.ask(play.OddsOfBefriending("Mira", "Ilse")).facts["advice"] == report.advice
        aim = {}


def test_befriending_for_its_own_sake_hears_of_asking_only_after_a_failure(book):
    book.play(play.Edit("Mira", diplomacy=20))
    assert book.play(play.Befriend("Mira", "Ilse", die=9)).advice == ""
    assert book.play(play.Befriend("Mira", "Voss", total=19)).advice == ""
    book.play(play.NewScene())
    assert "has 100%" in book.play(play.Befriend("Mira", "Ilse", die=9, toward="even")).advice


def test_an_aim_belongs_to_one_pair_and_ends_with_its_scenes(book):
    book.play(play.Befriend("Mira", "Ilse", award="success", toward="horrible", scenes=2))
    assert book.play(play.Befriend("Mira", "Voss", die=9)).aim.toward is None
    for toward in ("horrible", None):
        book.play(play.NewScene())
        assert book.play(play.Befriend("Mira", "Ilse", die=19)).aim.toward == toward


def test_an_open_table_learns_nothing_of_a_hidden_members_sense_motive(book, cli):
    book.play(play.Add("Spy", level=1, wisdom=0))
    cli("group add Pair Voss Spy --decides alone")
    cli("reveal npc Voss")
    cli("reveal group Pair")
    cli("reveal members Pair")
    cli("settings --open-table")
    for sense_motive in (2, 9):
        book.play(play.Edit("Spy", sense_motive=sense_motive))
        book.play(play.Bargain("Mira", "Pair", claim="favorable", bluff_die=20, npc_die=1))
        assert book.player_view().rolls[-1].stakes == ""
        book.undo()


@pytest.mark.parametrize("lie", [None, Lie(3, 2, Believability.DOUBTFUL, "favorable")])
@pytest.mark.parametrize("ties", ["succeed", "fail"])
def test_the_chances_by_deal_are_those_of_the_whole_group(lie, ties):
    targets = [Target(2, 0), Target(2, 0), Target(5, 1, "ally", 2)]
    speaker = Speaker(9, helpers=(Aid("Tobin", 4), Aid("Wren", 14)))
    given = {"lie": lie, "house": HouseRules(ties=ties)}
    assert chances_by_deal(targets, speaker, **given) == {
        deal: group_odds(targets, speaker, deal=deal, **given).all for deal in Deal
    }


def test_a_chart_colours_each_rung_by_its_place_on_a_lopsided_ladder(book):
    book.play(play.SetHouseRules({"ladder": "sworn -9, dear -6, warm -3, stranger 0, cold +6"}))
    _, bars, curves = book.ask(play.OddsOfBefriending("Mira", "Ilse", scenes=3)).figures
    assert bars.tones == ("best", "good", "good", "plain", "bad")
    assert dict(zip(curves.series, curves.tones, strict=True)) == {
        "stranger": "plain",
        "cold": "bad",
    }


@pytest.mark.parametrize(
    "line", ["bargain Mira Voss --award accepted", "befriend Mira Voss --award success"]
)
def test_an_award_says_what_did_not_count(book, cli, line):
    assert "did not count" not in cli(line)
    book.undo()
    cli(f"{line} --mod '+4 attractive' --aid Tobin")
    warnings = [each.text for each in book.log()[-1].lines if each.label == "Warning"]
    assert warnings == [
        "An award has no check, so “+4 attractive” and help from Tobin did not count."
    ]
