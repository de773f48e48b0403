"""An earlier check is put right without rewinding the night."""

import random
import re
from contextlib import suppress

import pytest
from msgspec.structs import asdict, replace

from parley import campaign as play
from parley.campaign import Campaign, Correct, export
from parley.campaign.seats import Seat
from parley.errors import ConflictError, ParleyError
from parley.rulesets import RULEBOOK
from parley.views.recaps.shapes import RecapChoice
from parley.world.checks import check_at
from parley.world.corrections.replaying import how_it_was_played
from tests.helpers.cast import seated
from tests.helpers.paths import FORMATS
from tests.helpers.sampling import cases
from tests.helpers.states import refused, standing, state_of

TOLL = {"about": "the toll", "offer": "ten crowns", "ask": "free passage"}


def recap(campaign, players=False):
    told = campaign.recap(RecapChoice(players=players, dice=True))
    return str([section.happenings for section in told.sections])


def owed(campaign):
    return [each.text for each in campaign.promises()]


@pytest.fixture
def known(book):
    book.play(play.RevealNpc(("Voss", "Ilse")))
    return book


def test_a_wrong_deal_three_checks_ago_is_one_action_and_one_undo(book):
    wrong = book.play(play.Bargain("Mira", "Voss", deal="unfavorable", die=8, **TOLL))
    book.play(play.Befriend("Tobin", "Ilse", die=18))
    book.play(play.Advance("2 days"))
    book.play(play.Edit("Voss", level=9))
    book.play(play.Bargain("Tobin", "Ilse", about="a map", offer="a song", die=15))
    before, now = state_of(book), book.status().seconds
    shown = book.play(Correct(wrong.entry, deal="favorable", dry_run=True))
    assert state_of(book) == before
    right = book.play(Correct(wrong.entry, deal="favorable"))
    assert right == shown
    assert (right.difficulty, right.total, right.outcome) == (10, 13, "accepted")
    assert [(line.label, line.text) for line in right.lines[:2]] == [
        ("Was", "Mira bargains with Captain Voss about the toll: refused."),
        ("Corrected", "deal: favorable, not unfavorable"),
    ]
    assert {each.number: each.text for each in book.promises()} == {
        1: "a song",
        2: "ten crowns",
        3: "free passage",
    }
    assert {"Promise 2", "Promise 3"} <= {line.label for line in right.lines}
    assert book.status().seconds == now and book.log()[wrong.entry - 1].summary == wrong.summary
    story = recap(book)
    assert "refused" not in story and "unfavorable" not in story
    assert story.index("the toll") < story.index("Tobin")
    book.undo()
    assert state_of(book) == before
    book.redo()
    book.check()


def test_a_deal_of_a_later_ladder_is_the_nearest_of_the_checks_own(book):
    check = book.play(play.Bargain("Mira", "Voss", die=8))
    book.play(play.SetHouseRules({"deals": "great -8, fair 0, bad 8"}))
    assert book.play(Correct(check.entry, deal="great")).difficulty == 5


def test_a_helpers_seat_loses_a_check_that_is_struck_out(known):
    known.play(play.MakeCall("bargain", {"hero": "Mira", "npc": "Voss", "aid": ["Tobin"]}))
    helper, hero = Seat(known, "Tobin"), Seat(known, "Mira")
    for seat in (helper, hero):
        seat.roll(seat.view().calls[0].id)
    assert helper.view().aid
    known.play(Correct(known.log()[-1].id, strike=True))
    assert (helper.view().latest, helper.view().aid, helper.view().gave) == ((), (), "")


def test_a_correction_survives_an_export(book, tmp_path):
    first = book.play(play.Bargain("Mira", "Voss", seed=1, **TOLL))
    book.play(Correct(first.entry, die=20))
    with export.restore(export.archive(book), tmp_path / "copy.parley") as copy:
        assert copy.play(Correct(first.entry, modifiers=("-12 drunk",))).total == 13
        assert owed(copy) == []


BUILT_ON = {
    "its offer taken": ([play.Bargain("Mira", "Voss", die=8)], play.CounterOffer("take")),
    "its promise kept": ([play.Bargain("Mira", "Voss", die=18, **TOLL)], play.KeepPromise(1)),
    "its talks reopened": ([play.Bargain("Mira", "Voss", total=0)], play.Reopen("Voss")),
    "its count moved": (
        [play.Befriend("Mira", "Voss", die=15)],
        play.Befriend("Mira", "Voss", die=12, force=True),
    ),
    "its clock moved": (
        [
            play.StartClock("Mira", "Voss", successes=3, defense=7),
            play.TryClock("Mira", "Voss", attribute="deft", roll="4"),
        ],
        play.TryClock("Mira", "Voss", attribute="deft", roll="2", next=True),
    ),
}


@pytest.mark.parametrize(("actions", "later"), BUILT_ON.values(), ids=BUILT_ON)
def test_the_entry_that_built_on_a_check_is_named(book, actions, later):
    check = [book.play(action) for action in actions][-1]
    built = book.play(later)
    for correction in (
        Correct(check.entry, modifiers=("+1 luck",)),
        Correct(check.entry, strike=True),
    ):
        with refused(book, "conflict", f"entry {built.entry}"):
            book.play(correction)


def test_a_check_that_is_struck_out_is_in_no_others_way(book):
    first = book.play(play.Befriend("Mira", "Voss", die=12))
    book.play(play.NewScene())
    second = book.play(play.Befriend("Mira", "Voss", die=20))
    book.play(Correct(second.entry, strike=True))
    book.play(Correct(first.entry, die=16))
    now = standing(book, "Mira", "Voss")
    assert (now.successes, now.failures) == (1, 0)
    assert book.play(play.Befriend("Mira", "Voss", die=13)).successes == 2


def test_a_strike_leaves_no_trace_and_gives_points_back(known):
    before = known.player_view(), recap(known), recap(known, players=True)
    check = known.play(play.Bargain("Mira", "Voss", die=2, **TOLL))
    known.play(play.SpendConviction(die=19))
    struck = known.play(Correct(check.entry, strike=True))
    assert struck.struck and struck.summary.startswith("Struck out: ")
    assert (known.player_view(), recap(known), recap(known, players=True)) == before
    assert known.untold() == known.next_steps() == owed(known) == []
    with refused(known, "conflict", "has been struck out"):
        known.play(Correct(check.entry, die=3))
    with refused(known, "conflict", "there has been none"):
        known.play(play.SpendConviction())
    known.play(play.Bargain("Mira", "Voss", die=2, **TOLL))


def test_points_stay_spent_on_a_corrected_check(book):
    check = book.play(play.Bargain("Mira", "Voss", die=2))
    book.play(play.SpendConviction(die=12))
    right = book.play(Correct(check.entry, deal="horrible"))
    assert (right.total, right.outcome) == (17, "refused")
    assert right.summary.startswith("With Conviction") and book.card("Mira").conviction == 2


def test_no_fate_point_undoes_a_die_corrected_to_a_critical_failure(book):
    book.play(play.StartClock("Mira", "Voss", successes=3, defense=7))
    check = book.play(play.TryClock("Mira", "Voss", attribute="deft", roll="2"))
    book.play(play.SpendFate(roll="5"))
    assert not book.play(Correct(check.entry, roll="1,1,1")).success
    assert book.play(Correct(check.entry, die=3)).total == 12


def test_a_correction_does_not_change_which_check_a_point_is_for(known):
    first = known.play(play.Bargain("Mira", "Voss", about="a", die=3))
    known.play(play.Bargain("Mira", "Ilse", about="b", die=3))
    seat = Seat(known, "Mira").view()
    known.play(Correct(first.entry, deal="fantastic"))
    assert Seat(known, "Mira").view() == seat
    assert known.play(play.SpendConviction(die=15)).about == "b"


def test_a_corrected_topic_is_the_one_that_was_heard_and_voted_on(book):
    book.play(play.SaveGroup("Watch", ("Voss", "Ilse"), "alone"))
    check = book.play(play.Bargain("Mira", "Voss", about="slat tax", die=18))
    book.play(play.OpenMotion("Watch", "salt tax"))
    assert "1 for, 0 against" in str(book.play(Correct(check.entry, about="salt tax")).lines)
    assert "0 for, 1 against" in str(book.play(Correct(check.entry, against=True)).lines)
    with refused(book, "no_second_try"):
        book.play(play.Bargain("Tobin", "Voss", about="salt tax"))
    book.play(play.Bargain("Tobin", "Voss", about="slat tax"))
    assert "0 for, 0 against" in str(book.play(Correct(check.entry, strike=True)).lines)


def test_talks_stay_closed_while_another_check_closed_them(book):
    first = book.play(play.Bargain("Mira", "Voss", about="a", total=0))
    second = book.play(play.Bargain("Tobin", "Voss", about="b", total=0, force=True))
    book.play(Correct(first.entry, total=20))
    assert book.card("Voss").talks_closed
    book.play(Correct(second.entry, total=20))
    assert not book.card("Voss").talks_closed


def test_a_stance_is_the_best_of_the_pleas_that_stand(book):
    first = book.play(play.Bargain("Mira", "Ilse", about="a", combat=True, total=40))
    book.play(play.Bargain("Tobin", "Ilse", about="b", combat=True, total=28))
    book.play(Correct(first.entry, total=20))
    assert standing(book, "Mira", "Ilse").stance == "indifferent"


def test_a_tie_that_a_correction_makes_is_broken_as_the_dry_run_showed(book):
    check = book.play(play.Negotiate(("Mira", "Voss"), roll="10,10"))
    level = Correct(check.entry, modifiers=("Voss=+1 rank",))
    shown = book.play(replace(level, dry_run=True))
    assert shown.result.tie_breaks and book.play(level) == shown


BAD = [
    (Correct(99, die=3), "not_found", "no entry 99"),
    (Correct(10**30, die=3), "not_found", "no entry"),
    (Correct(1, die=3), "not_found", "is no check"),
    (Correct(5), "bad_input", "Nothing is given"),
    (Correct(5, die=3, strike=True), "bad_input", "nothing to correct"),
    (Correct(5, die=12), "conflict", "nothing would change"),
    (Correct(5, die=21), "dice", "cannot show 21"),
    (Correct(5, total=4), "bad_input", "no total to correct"),
    (Correct(6, deal="even"), "bad_input", "no deal to correct"),
    (Correct(6, die=4), "bad_input", "several dice"),
    (Correct(6, modifiers=("+1 luck",)), "bad_input", "whose it is"),
]


@pytest.mark.parametrize(("correction", "code", "words"), BAD)
def test_a_correction_that_makes_no_sense_says_why(book, correction, code, words):
    book.play(play.Bargain("Mira", "Voss", die=12))
    book.play(play.Negotiate(("Mira", "Voss"), roll="3,9"))
    with refused(book, code, words):
        book.play(correction)


HEARD = {
    "a deal": ([play.Bargain("Mira", "Voss", die=15, **TOLL)], {"deal": "horrible"}),
    "a refusal": ([play.Bargain("Mira", "Voss", die=3, **TOLL)], {"deal": "fantastic"}),
    "a counter-offer": (
        [play.Bargain("Mira", "Voss", die=8, **TOLL), play.CounterOffer("make", terms="a horse")],
        {"modifiers": ("-4 rude",)},
    ),
    "a withheld offer": (
        [play.Bargain("Mira", "Voss", die=8, **TOLL), play.CounterOffer("withhold", tell=True)],
        {"deal": "favorable"},
    ),
    "a rise": (
        [
            play.SetHouseRules({"befriend_successes": 1}),
            play.RevealRelationship("Mira", "Voss"),
            play.Befriend("Mira", "Voss", die=16),
        ],
        {"deal": "unfavorable"},
    ),
    "a rise that still goes well": (
        [
            play.SetHouseRules({"befriend_successes": 2}),
            play.RevealRelationship("Mira", "Voss"),
            play.Befriend("Mira", "Voss", die=20, modifiers=("+6 wine",)),
        ],
        {"deal": "unfavorable"},
    ),
    "a failure that becomes a fall": (
        [play.RevealRelationship("Mira", "Voss"), play.Befriend("Mira", "Voss", die=10)],
        {"deal": "horrible"},
    ),
    "a win": (
        [
            play.StartClock("Mira", "Voss", successes=1, defense=7),
            play.RevealClock("Mira", "Voss"),
            play.TryClock("Mira", "Voss", attribute="deft", roll="4"),
        ],
        {"modifiers": ("-3 rude",)},
    ),
}


def what_players_have(campaign):
    return campaign.player_view(), Seat(campaign, "Mira").view().offers, recap(campaign, True)


def told_after(actions):
    campaign = seated(Campaign.in_memory())
    campaign.play(play.RevealNpc("Voss"))
    campaign.play(play.ChangeSettings(open_table=True))
    checks = [report for report in map(campaign.play, actions) if hasattr(report, "played")]
    for check in checks:
        campaign.play(play.Announce(check.entry, terms=True))
    return campaign, checks


@pytest.mark.parametrize("strike", [False, True])
@pytest.mark.parametrize(("actions", "fields"), HEARD.values(), ids=HEARD)
def test_players_keep_what_they_heard_until_they_are_told(actions, fields, strike):
    campaign, [check] = told_after(actions)
    heard = what_players_have(campaign)
    report = campaign.play(Correct(check.entry, **{"strike": True} if strike else fields))
    assert report.told == () and what_players_have(campaign) == heard
    assert len(campaign.untold()) == 1
    campaign.play(play.Announce(all=True))
    played = [each for each in actions if each.kind != "counter"]
    right, _ = told_after(played[:-1] + ([] if strike else [replace(played[-1], **fields)]))
    assert what_players_have(campaign) == what_players_have(right)
    assert campaign.untold() == [] and owed(campaign) == owed(right)
    campaign.check()


@pytest.mark.parametrize(
    ("clock", "fields", "ending"),
    [
        ({"successes": 1}, {"modifiers": ("-3 rude",)}, "won"),
        ({"successes": 1}, {"strike": True}, "won"),
        ({"successes": 3, "limit": 1}, {"strike": True}, "out of tries"),
    ],
)
def test_a_secret_try_does_not_take_back_an_ending_that_was_heard(clock, fields, ending):
    start = play.StartClock("Mira", "Voss", defense=7, **clock)
    attempt = play.TryClock("Mira", "Voss", attribute="deft", roll="4")
    campaign, [check] = told_after([start, play.RevealClock("Mira", "Voss"), attempt])
    heard = what_players_have(campaign)
    assert campaign.player_view().clocks[0].when == ending
    campaign.play(Correct(check.entry, **fields))
    report = campaign.play(replace(attempt, secret=True, force=True))
    assert report.told == () and what_players_have(campaign) == heard


def test_a_step_that_is_corrected_and_put_back_leaves_nothing_to_tell():
    actions, fields = HEARD["a failure that becomes a fall"]
    campaign, [check] = told_after(actions)
    campaign.play(Correct(check.entry, **fields))
    assert campaign.untold()[0].text.endswith("Captain Voss is now “enemy” to Mira.")
    campaign.play(Correct(check.entry, deal="even"))
    assert campaign.untold() == []


@pytest.mark.parametrize(("met_as", "other"), [("Voss", "Crow"), ("Crow", "Voss")])
def test_a_correction_does_not_give_a_mask_away(known, met_as, other):
    known.play(play.AddMask("Voss", "Crow"))
    known.play(play.RevealNpc("Crow"))
    known.play(play.RevealRelationship("Mira", other))
    check = known.play(play.Befriend("Mira", met_as, die=10))
    before = known.player_view().npcs
    known.play(Correct(check.entry, deal="horrible"))
    known.play(play.Announce(all=True))
    assert standing(known, "Mira", other).relationship == "enemy"
    assert known.player_view().npcs == before
    assert [each.betrays for each in known.untold()] == [True]
    known.play(Correct(check.entry, strike=True))
    assert standing(known, "Mira", other).relationship == "indifferent"
    assert known.player_view().npcs == before


def test_a_promise_that_a_correction_voids_is_gone_for_the_gm():
    actions, fields = HEARD["a deal"]
    campaign, [check] = told_after(actions)
    campaign.play(Correct(check.entry, **fields))
    assert len(campaign.player_view().promises) == 2
    assert campaign.promises(everything=True) == campaign.promises("Voss", everything=True) == []
    with refused(campaign, "not_found", "no promise number 1"):
        campaign.play(play.KeepPromise(1))


@pytest.mark.parametrize("answer", ["take", "decline"])
@pytest.mark.parametrize("fields", [{"deal": "favorable"}, {"strike": True}, {"die": 3}])
def test_an_answer_to_an_offer_that_was_corrected_away_keeps_the_correction(fields, answer):
    actions, endings = HEARD["a counter-offer"][0], []
    for is_answered in (True, False):
        campaign, [check] = told_after(actions)
        campaign.play(Correct(check.entry, **fields))
        seat = Seat(campaign, "Mira")
        if is_answered:
            with suppress(ConflictError):
                seat.counter(seat.view().offers[0].id, answer)
            assert not seat.view().offers and "agreed" not in recap(campaign, True)
        with suppress(ConflictError):
            campaign.play(play.Announce(all=True))
        endings.append((what_players_have(campaign), owed(campaign)))
    assert endings[0] == endings[1]


OVERTURNED = {"undecided": ({"strike": True}, []), "failed": ({"against": True}, ["failed"])}


@pytest.mark.parametrize("early", [True, False])
@pytest.mark.parametrize(("fields", "results"), OVERTURNED.values(), ids=OVERTURNED)
def test_recaps_tell_only_the_corrected_result_of_a_vote(known, fields, results, early):
    known.play(play.SaveGroup("Watch", ("Voss", "Ilse"), "alone"))
    known.play(play.OpenMotion("Watch", "toll"))
    votes = [known.play(play.Bargain("Mira", n, about="toll", die=18)) for n in ("Voss", "Ilse")]
    known.play(play.AnnounceMotion())
    report = known.play(Correct(votes[not early].entry, **fields))
    [line] = [each for each in report.lines if each.label.startswith("Vote")]
    assert line.label == ("Vote decided" if results else "Vote reopened")
    assert re.findall(r"Watch has (\w+)", recap(known)) == results
    assert "reopened" not in recap(known) and "passed" in recap(known, True)
    known.play(play.AnnounceMotion())
    assert re.findall(r"“toll” (passed|failed|was opened)", recap(known, True)) == results


def test_a_second_try_at_a_struck_deal_offers_a_correction_and_then_a_release(book):
    first = book.play(play.Bargain("Mira", "Voss", die=18, **TOLL))
    again = play.Bargain("Mira", "Voss", about="toll", die=3)
    with pytest.raises(ParleyError, match="struck in entry 5") as caught:
        book.play(again)
    assert (caught.value.remedy.kind, caught.value.remedy.body) == (
        "correct",
        {"entry": first.entry},
    )
    assert "release promise 1 and promise 2" in str(book.play(replace(again, force=True)).lines)
    for step in book.next_steps():
        if step.label.startswith("Release"):
            book.play(step.action)
    assert owed(book) == []


def any_check(pick, hero, npc, group):
    """A check, and fields that it might have had instead."""
    d20, topic = lambda: pick.randint(1, 20), lambda: pick.choice(["", "toll", "map"])
    deal = lambda: pick.choice(["fantastic", "favorable", "even", "horrible"])  # noqa: E731
    seed, mods = pick.randrange(999), {"modifiers": (f"{pick.randint(-9, 9):+d} luck",)}
    words = {"about": topic(), "offer": pick.choice(["", "gold"]), "ask": pick.choice(["", "aid"])}
    face = (pick.randint(2, 5),)
    one = [mods, {"deal": deal()}, {"die": d20()}]
    bargain = play.Bargain(hero, npc, die=d20(), about=topic(), ask="a key", due="2 days")
    lie = replace(bargain, claim="fantastic", bluff_die=d20(), npc_die=d20(), aid=("3",))
    check, changes = pick.choice(
        [
            (bargain, [*one, words]),
            (replace(bargain, combat=True, modifiers=("+12 mercy",)), one),
            (replace(lie, dice={"3": d20()}), [*one, words, {"bluff_die": d20()}]),
            (play.Bargain(hero, group, seed=seed, about="toll", offer="ale"), [mods, words]),
            (play.Bargain(hero, group, decides="consensus", die=d20(), ask="ale"), one),
            (play.Befriend(hero, npc, die=d20(), duration="2 hours"), one),
            (play.Befriend(hero, npc, seed=seed, false_pretenses=True), [mods, {"deal": deal()}]),
            (play.Negotiate((hero, npc), roll="9,13"), [{"roll": f"{d20()},3"}, {"about": "x"}]),
            (play.CallMotion(hero=hero, about="toll", group=group, seed=seed), one[:2]),
            (play.TryClock(hero, npc, attribute="deft", roll=face), [mods, {"roll": "6,2"}]),
        ]
    )
    return check, pick.choice(changes)


def world_of(campaign):
    """Every row, but for the numbers that promises, lies and the like were given."""
    rows = state_of(campaign)
    # A blank ballot is the same as none.
    rows["ballots"] = [each for each in rows["ballots"] if each.response]
    ignored = {"id": 0, "version": 0}
    return {table: sorted(str(asdict(row) | ignored) for row in rows[table]) for table in rows}


TOWNS = [("Voss", "Ilse", "Watch", 1), ("Rook", "Wren", "Guild", 2)]


@pytest.fixture(scope="module")
def two_towns():
    """Nobody in one has anything to do with the other."""
    with seated(Campaign.in_memory()) as campaign:
        for name in ("Rook", "Wren"):
            campaign.play(play.Add(name, level=3, wisdom=1, charisma=1))
        for npc, other, group, size in TOWNS:
            campaign.play(play.SaveGroup(group, (npc, other), "alone"))
            campaign.play(play.OpenMotion(group, "toll"))
            campaign.play(play.StartClock("party", npc, successes=size, defense=7))
        yield campaign


class RolledBack(Exception):
    pass


def ending_of(campaign, actions, correction=None):
    with suppress(RolledBack), campaign.together():
        entry = campaign.play(actions[0]).entry
        for action in actions[1:]:
            with suppress(ParleyError):
                campaign.play(action)
        if correction:
            campaign.play(Correct(entry, **correction))
        ending = world_of(campaign)
        raise RolledBack
    return ending


@pytest.mark.parametrize("seed", range(cases(60)))
def test_the_campaign_ends_up_as_if_the_check_had_been_played_right(two_towns, seed):
    pick = random.Random(seed)
    wrong, fields = any_check(pick, "Mira", "Voss", "Watch")
    while replace(wrong, **fields) == wrong:
        wrong, fields = any_check(pick, "Mira", "Voss", "Watch")
    elsewhere = [any_check(pick, "Tobin", "Rook", "Guild")[0] for _ in range(3)]
    meanwhile = [
        play.Advance("3 days"),
        play.Edit("Voss", level=12),
        play.AddReason("Mira", "Voss", "a gift", in_favor=True),
        play.SetHouseRules({"ties": "fail", "bargain_base": 12}),
        play.CounterOffer("take", npc="Rook"),
    ]
    later = pick.sample(elsewhere + meanwhile, 5)
    right = ending_of(two_towns, [replace(wrong, **fields), *later])
    assert ending_of(two_towns, [wrong, *later], fields) == right


@pytest.mark.parametrize("export_file", ["1-export.json", "2-export.json"])
def test_every_check_of_an_earlier_format_can_be_played_again(tmp_path, export_file):
    saved = (FORMATS / export_file).read_text(encoding="utf-8")
    with export.restore(saved, tmp_path / "old.parley") as old:
        corrected = set()
        for entry in [each for each in old.log() if "check_kind" in each.report]:
            check = old.read(lambda store: check_at(store, RULEBOOK, entry.id))  # noqa: B023
            played = old.read(lambda store: how_it_was_played(store, RULEBOOK, check))  # noqa: B023
            if check.played or "award" in played.request or played.kind == "negotiate":
                continue
            try:
                new = old.play(Correct(entry.id, modifiers=("+1 luck",)))
            except ConflictError as refusal:
                assert "depends on it" in refusal.message
            else:
                assert "+ 1 luck" in str(new.lines)
                corrected.add(entry.report["check_kind"])
        assert corrected >= {"bargain", "befriend", "try"}
        old.check()
