"""Motions: the tally, the call, the odds, and what the players are told."""

import random
import re
import sqlite3
from contextlib import closing, suppress
from fractions import Fraction

import pytest

from parley import campaign as play
from parley.campaign import Campaign
from parley.campaign.export import recap
from parley.errors import AmbiguousError, BadInputError, ConflictError, NotFoundError, RuleError
from parley.rulesets.diplomacy.motions.secrets import SeenMotion
from tests.helpers.paths import ROOT
from tests.helpers.sampling import cases

COUNCIL = ("Ash", "Birch", "Cedar")


@pytest.fixture
def council(book):
    """Three at Difficulty 15, and Mira at +4."""
    book.play(play.Edit("Mira", diplomacy=4))
    for name in COUNCIL:
        book.play(play.Add(name, level=5, wisdom=0))
    book.play(play.AddGroup("Council", COUNCIL, leader="Ash"))
    return book


@pytest.fixture
def motion(council):
    council.play(play.OpenMotion("Council", "the toll"))
    return council


def tally(book, **which):
    facts = book.ask(play.ShowMotion(**which)).facts
    return tuple(facts[key] for key in ("for", "against", "undecided", "state"))


def lobby(book, npc, outcome, hero="Mira", **more):
    return book.play(play.Bargain(hero, npc, about="The  Toll", award=outcome, **more))


def test_the_worked_example_and_the_fixed_keys(council, cli):
    opened = cli.json("motion open Council --about toll")
    assert {"for": 0, "against": 0, "undecided": 3, "needs": 2}.items() <= opened.items()
    odds = cli.json("odds motion Mira")
    assert (odds["passes"]["exact"], odds["passes_with_counters"]["exact"]) == ("1/2", "27/32")
    assert odds["sweeten"] == "Ash"
    called = cli.json("motion call Mira --roll 11,5,20")
    for told in (called, cli.json("motion show")):
        assert {"for": 2, "against": 1, "undecided": 0, "state": "passed"}.items() <= told.items()


def test_each_rates_the_deal_in_its_own_way(motion):
    motion.play(play.SetVote("Birch", deal="favorable"))
    motion.play(play.SetVote("Cedar", deal="horrible"))
    rows = motion.ask(play.ShowMotion()).facts["members"]
    assert [(row.best_hero, row.chance) for row in rows] == [
        ("Mira", Fraction(1, 2)),
        ("Mira", Fraction(3, 4)),
        ("Mira", 0),
    ]
    report = motion.play(play.CallMotion(hero="Mira", seed=1))
    assert [reply.result.difficulty for reply in report.replies] == [15, 10, 25]
    assert len(report.lines) == 4


def test_a_call_leaves_out_those_who_have_voted_or_will_not_talk(motion):
    lobby(motion, "Ash", "accepted", hero="Tobin")
    motion.play(play.Bargain("Mira", "Birch", about="dogs", award="talks-over"))
    assert motion.ask(play.OddsOfMotion(hero="Mira")).facts["passes"] == Fraction(1, 2)
    report = motion.play(play.CallMotion(hero="Mira", roll="3"))
    assert ([reply.name for reply in report.replies], tally(motion)) == (
        ["Cedar"],
        (1, 1, 1, "open"),
    )
    with pytest.raises(ConflictError, match="Nobody is left"):
        motion.play(play.CallMotion(hero="Mira"))
    with pytest.raises(RuleError):
        motion.play(play.CallMotion(hero="Mira", only=("Ash",)))


def test_the_tally_follows_counter_offers_rerolls_undo_and_a_changed_situation(motion):
    motion.play(play.CallMotion(hero="Mira", dice={"Ash": 10, "Birch": 9, "Cedar": 2}))
    assert tally(motion) == (0, 1, 2, "open")
    odds = motion.ask(play.OddsOfMotion(hero="Mira")).facts
    assert (odds["passes"], odds["passes_with_counters"]) == (0, 1)
    motion.play(play.SpendConviction(on="Cedar", roll="15"))
    motion.play(play.CounterOffer("decline", npc="Birch"))
    assert tally(motion) == (1, 1, 1, "open")
    assert motion.play(play.CounterOffer("take")).lines[-1].label == "Vote decided"
    assert tally(motion) == (2, 1, 0, "passed")
    motion.undo()
    motion.play(play.SituationChanged("Birch"))
    assert tally(motion) == (1, 0, 2, "open")


def test_the_tally_follows_deaths_and_membership(motion, cli):
    lobby(motion, "Ash", "accepted")
    lobby(motion, "Birch", "refused")
    lobby(motion, "Voss", "accepted")
    assert "has failed" in cli("retire Cedar --as dead")
    assert tally(motion) == (1, 1, 0, "failed")
    assert "has passed" in cli("group join Council Voss")
    assert "is open" in cli("unretire Cedar")
    cli("remove Birch")
    assert tally(motion) == (2, 0, 1, "passed")


@pytest.mark.parametrize(
    "event, why",
    [
        (play.Retire("Mira", "dead"), "Mira is dead"),
        (play.Retire("Ash", "gone"), "Ash is gone"),
        (play.Bargain("Mira", "Ash", about="dogs", award="talks-over"), "talks with Ash are over"),
    ],
)
def test_an_offer_that_cannot_be_taken_is_not_in_the_odds(motion, event, why):
    lobby(motion, "Council", "counter-offer")
    assert motion.ask(play.OddsOfMotion(hero="Tobin")).facts["passes_with_counters"] == 1
    motion.play(event)
    assert motion.ask(play.OddsOfMotion(hero="Tobin")).facts["passes_with_counters"] == 0
    assert motion.ask(play.ShowMotion()).facts["members"][-1].why.endswith(f", but {why}")


def test_bargains_from_before_it_opened_count(council):
    lobby(council, "Ash", "counter-offer", hero="Tobin")
    council.play(play.CounterOffer("take"))
    lobby(council, "Birch", "accepted")
    lobby(council, "Birch", "refused", force=True)
    lobby(council, "Cedar", "accepted")
    council.play(play.SituationChanged("Cedar"))
    council.play(play.OpenMotion("Council", "the toll"))
    assert tally(council) == (1, 1, 1, "open")


def lobbying(rng):
    hero, npc = rng.choice(["Mira", "Tobin"]), rng.choice([*COUNCIL, "Council"])
    bargain = play.Bargain(hero, npc, about="the toll", die=rng.randint(4, 12), force=True)
    decision = rng.choice(["take", "take", "decline", "withhold", "make"])
    answer = play.CounterOffer(decision, number=rng.randint(1, 2), force=True)
    reroll = play.SpendConviction(hero=hero, die=rng.choice([1, 20]), force=True)
    return rng.choice([bargain, bargain, answer, answer, reroll, play.SituationChanged(npc)])


@pytest.mark.parametrize("seed", range(cases(8)))
def test_a_motion_that_opens_late_has_the_votes_of_one_that_opened_first(motion, seed):
    def votes(group):
        return [
            (row.vote, row.why) for row in motion.ask(play.ShowMotion(group=group)).facts["members"]
        ]

    rng = random.Random(seed)
    motion.play(play.AddGroup("Senate", COUNCIL))
    for _ in range(60):
        with suppress(ConflictError, NotFoundError):
            motion.play(lobbying(rng))
        motion.play(play.OpenMotion("Senate", "the toll"))
        assert votes("Senate") == votes("Council")
        motion.undo()


def test_bargains_from_format_1_count():
    with closing(sqlite3.connect("first.parley")) as raw:
        raw.executescript((ROOT / "tests/formats/1.sql").read_text(encoding="utf-8"))
    with Campaign.open("first.parley") as old:
        for topic in ("toll", "gate"):
            old.play(play.OpenMotion("Watch", topic))
        assert tally(old, about="gate") == (0, 2, 0, "failed")
        old.play(play.CounterOffer("take", about="toll", force=True))
        assert tally(old, about="toll") == (1, 0, 1, "open")


def test_a_vote_that_is_set_lasts_until_taken_back_or_bargained_away(motion):
    lobby(motion, "Ash", "accepted")
    with pytest.raises(ConflictError, match="comes from a bargain"):
        motion.play(play.SetVote("Ash", vote="none"))
    assert motion.play(play.SetVote("Council", vote="against")).summary.endswith("has failed.")
    motion.play(play.SetVote("Ash", vote="none"))
    lobby(motion, "Birch", "accepted")
    assert tally(motion) == (2, 1, 0, "passed")


def test_several_motions(motion):
    motion.play(play.OpenMotion("Council", "war", needs=3))
    with pytest.raises(AmbiguousError):
        motion.play(play.SetVote("Ash", vote="against"))
    motion.play(play.SetVote("Ash", vote="against", about="war"))
    assert (tally(motion, about="war")[3], tally(motion)[3]) == ("failed", "open")
    for wrong in (play.OpenMotion("Council", "peace", 4), play.SetVote("Voss", vote="for")):
        with pytest.raises(BadInputError):
            motion.play(wrong)
    motion.play(play.RemoveGroup("Council"))
    assert motion.check()["ballots"] == 0


def test_ratings_move_to_a_new_ladder(motion):
    motion.play(play.SetVote("Ash", deal="favorable"))
    deals = {"deals": "sweet -4, fair 0, sour +6"}
    asked = motion.ask(play.OddsOfMotion(hero="Mira", house=deals)).facts["chances"]
    report = motion.play(play.SetHouseRules(deals))
    assert "favorable becomes sweet" in str(report.lines)
    rows = motion.ask(play.ShowMotion()).facts["members"]
    assert [row.deal for row in rows] == ["sweet", "fair", "fair"]
    assert rows[0].chance == asked["Ash"] == Fraction(14, 20)


def test_the_odds_agree_with_seeded_play(motion):
    motion.play(play.JoinGroup("Council", ("Voss", "Ilse")))
    motion.play(play.SetVote("Birch", deal="unfavorable"))
    motion.play(play.Relate("Mira", "Cedar", "enemy"))
    lobby(motion, "Ilse", "accepted")
    appeal, calls = {"hero": "Mira", "aid": ("Tobin",)}, cases(800)
    odds = motion.ask(play.OddsOfMotion(**appeal)).facts
    reports = [motion.play(play.CallMotion(**appeal, seed=n), dry_run=True) for n in range(calls)]
    for chance, seen in [
        (odds["passes"], sum(each.state == "passed" for each in reports)),
        (odds["passes_with_counters"], sum(each.state != "failed" for each in reports)),
        *((p, sum(r.votes_for == n for r in reports)) for n, p in enumerate(odds["spread"])),
    ]:
        assert abs(seen - calls * chance) <= 4 * float(calls * chance * (1 - chance)) ** 0.5


def test_players_see_only_what_is_announced(motion):
    motion.play(play.RevealNpc(("Ash", "Cedar")))
    motion.play(play.SetVote("Ash", vote="for"))
    assert motion.player_view().motions == ()
    motion.play(play.AnnounceMotion())
    motion.play(play.SetVote("Birch", vote="for"))
    motion.play(play.SetVote("Cedar", vote="against"))
    assert motion.player_view().motions == (SeenMotion("the toll", "open", (), (), on_stage=True),)
    assert "passed" not in recap(motion, players=True)
    motion.play(play.RevealGroup("Council"))
    motion.play(play.RevealMembers("Council", ("Ash",)))
    motion.play(play.AnnounceMotion())
    assert motion.player_view().motions == (
        SeenMotion("the toll", "passed", ("Ash",), (), on_stage=True),
    )
    assert "The vote on “the toll” passed." in recap(motion, players=True)
    motion.play(play.HideMotion())
    assert "toll" not in recap(motion, players=True)


def test_a_motion_that_a_plain_bargain_decides_is_in_the_recap(motion):
    lobby(motion, "Ash", "accepted")
    motion.play(play.Bargain("Mira", "Birch", about="the toll", roll="20"))
    assert "“the toll” before Council has passed: 2 for" in recap(motion)


@pytest.mark.parametrize(
    "roll, rerolls, told",
    [
        ("20,20,2", {"Cedar": 20}, ["has passed: 3 for"]),
        ("2,2,2", {"Cedar": 20}, ["has failed: 1 for"]),
        ("20,20,9", {"Ash": 1}, ["has passed: 2 for"]),
        ("20,2,2", {"Birch": 20, "Cedar": 20}, ["has passed: 3 for"]),
        ("9,2,2", {"Cedar": 20}, []),
    ],
)
def test_the_recap_has_the_result_after_rerolls(motion, roll, rerolls, told):
    motion.play(play.CallMotion(hero="Mira", roll=roll))
    for npc, die in rerolls.items():
        motion.play(play.SpendConviction(on=npc, die=die, force=True))
    assert re.findall(r"has (?:passed|failed): \d for", recap(motion)) == told


def offered(cli, refused_line):
    """The command that a refusal gives as its way on."""
    return re.search("`parley (.+?)`", cli.error(refused_line))[1]


@pytest.mark.parametrize("about", ["--about 'a boat'", ""])
def test_the_way_to_a_second_try_leaves_votes_on_other_topics(motion, cli, about):
    lobby(motion, "Ash", "accepted")
    asking = f"bargain Mira Ash {about} --roll 5"
    cli(asking)
    cli(offered(cli, asking))
    cli(asking)
    assert tally(motion) == (1, 0, 2, "open")


def test_a_way_on_keeps_the_terms_and_the_hero_that_were_given(motion, cli):
    lobby(motion, "Ash", "counter-offer")
    lobby(motion, "Birch", "counter-offer")
    assert "--terms gold" in offered(cli, "counter take --terms gold")
    motion.play(play.StartClock("Mira", "Voss", defense=7))
    motion.play(play.TryClock("Mira", "Voss", total=3))
    assert offered(cli, "spend conviction --hero Mira") == "spend fate --hero Mira"


@pytest.mark.parametrize("opens_late", [False, True])
def test_an_open_counter_offer_outlasts_a_changed_situation(council, opens_late):
    opening, change = play.OpenMotion("Council", "the toll"), play.SituationChanged("Cedar")
    for npc, outcome in zip(COUNCIL, ("accepted", "refused", "counter-offer"), strict=True):
        lobby(council, npc, outcome)
    for action in (change, opening) if opens_late else (opening, change):
        council.play(action)
    row = council.ask(play.ShowMotion()).facts["members"][2]
    assert (row.vote, row.offer) == ("undecided", 1)
    odds = council.ask(play.OddsOfMotion(hero="Mira")).facts
    assert (odds["passes"], odds["passes_with_counters"]) == (0, 1)
    council.play(play.CounterOffer("decline"))
    assert tally(council) == (1, 2, 0, "failed")
    lobby(council, "Cedar", "accepted")
    assert tally(council) == (2, 1, 0, "passed")
    council.undo()
    council.play(change)
    assert tally(council) == (1, 1, 1, "open")


def test_hiding_a_motion_leaves_an_earlier_one_on_its_topic_in_the_recap(motion):
    motion.play(play.CallMotion(hero="Mira", roll="19,19,2"))
    for action in (play.AnnounceMotion(), play.CloseMotion()):
        motion.play(action)
    before = recap(motion, players=True)
    assert "The vote on “the toll” passed." in before
    motion.play(play.OpenMotion("Council", "the toll"))
    for action in (play.AnnounceMotion(), play.HideMotion()):
        motion.play(action)
    assert recap(motion, players=True) == before


def test_the_gms_recap_tells_of_a_motion_that_is_reopened(motion):
    motion.play(play.CallMotion(hero="Mira", roll="19,19,2"))
    assert "Still open" not in recap(motion)
    motion.play(play.JoinGroup("Council", ("Voss", "Ilse")))
    story, still_open = recap(motion).split("## Still open")
    words = "“the toll” before Council is open: 2 for, 1 against, 2 undecided; it needs 3."
    assert story.strip().endswith(words) and words in still_open


@pytest.mark.parametrize(("die", "state"), [(2, "is open"), (20, "has passed")])
def test_the_recap_follows_the_reroll_of_a_bargain_that_reopened_a_motion(motion, die, state):
    motion.play(play.CallMotion(hero="Mira", roll="19,19,2"))
    motion.play(
        play.Bargain("Mira", "Ash", about="the toll", deal="unfavorable", die=11, force=True)
    )
    motion.play(play.SpendConviction(die=die))
    story = recap(motion).partition("## Still open")[0]
    states = re.findall("before Council (is open|has passed)", story)
    assert states[-1] == state and states.count("has passed") == 1
