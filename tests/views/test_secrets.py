"""A player never receives a secret."""

import pytest

from parley import campaign as play
from parley.campaign import Campaign
from parley.campaign.export import recap
from parley.campaign.seats import Seat
from parley.rulesets import RULEBOOK
from parley.views.told import told_so_far
from parley.web.api.wire import encoded
from parley.web.pages.routes import player_page
from parley.world.calls.cards import call_cards
from parley.world.calls.preparing import AllowTypedDice, MakeCall
from tests.helpers.cast import seated
from tests.helpers.states import attempt, refused


def received(book):
    """Every form in which the view reaches a player. The stream sends the HTML when it differs."""
    view = book.player_view()
    return encoded(view), player_page(view), recap(book, players=True)


@pytest.fixture
def known(book):
    book.play(play.RevealNpc("Voss"))
    return book


def test_dice_come_at_once_and_the_outcome_when_announced(known):
    known.play(play.Bargain("Mira", "Voss", roll="12"))
    [roll] = known.player_view().rolls
    assert roll.dice == "17 = 12 on the d20 + 5 Diplomacy, before the GM's modifiers"
    assert (roll.outcome, roll.stakes) == ("", "")
    known.play(play.Announce())
    assert known.player_view().rolls[0].outcome == "accepted"


def test_a_withheld_counter_offer_is_a_refusal_byte_for_byte():
    seen = []
    for level in (4, 9):
        book = seated(Campaign.in_memory())
        for action in [play.Edit("Voss", level=level), play.RevealNpc("Voss")]:
            book.play(action)
        book.play(play.ChangeSettings(auto_announce=True))
        outcome = book.play(play.Bargain("Mira", "Voss", roll="8")).outcome
        first = received(book)
        attempt(book, play.CounterOffer("withhold"))
        seen.append((outcome, first, received(book)))
    assert [each[0] for each in seen] == ["counter-offer", "refused"]
    assert seen[0][1:] == seen[1][1:]


def test_shown_clocks_and_relationships_wait_for_the_announcement(known):
    known.play(play.RevealRelationship("Mira", "Voss"))
    known.play(play.StartClock("Mira", "Voss", defense=5))
    known.play(play.RevealClock("Mira", "Voss"))
    entry = known.play(play.Befriend("Mira", "Voss", roll="1")).entry
    known.play(play.TryClock("Mira", "Voss", total=9))
    view = known.player_view()
    assert (view.npcs[0].relationships, view.clocks[0].progress) == ({"Mira": "indifferent"}, 0)
    known.play(play.Announce())
    known.play(play.Announce(entry))
    view = known.player_view()
    assert (view.npcs[0].relationships, view.clocks[0].progress) == ({"Mira": "enemy"}, 1)


def test_an_npc_hidden_again_takes_everything_along(known):
    known.play(play.ChangeSettings(auto_announce=True, open_table=True))
    known.play(play.StartClock("Mira", "Voss", defense=5, goal="the gate"))
    known.play(play.RevealClock("Mira", "Voss"))
    known.play(play.Bargain("Mira", "Voss", roll="12"))
    known.play(play.RevealNpc("Voss", known=False))
    for secret in ("Voss", "the gate", "accepted", "Difficulty"):
        assert secret not in "".join(received(known))


def test_a_reroll_shows_without_the_difficulty(known):
    known.play(play.Bargain("Mira", "Voss", roll="2"))
    known.play(play.SpendConviction(roll="3"))
    [roll] = known.player_view().rolls
    assert "rolled 2, then 3" in roll.dice
    assert "15" not in encoded(known.player_view())


def test_an_open_table_shows_the_stakes_and_never_a_note(known):
    known.play(play.Edit("Voss", note="a traitor"))
    known.play(play.ChangeSettings(open_table=True))
    known.play(play.Bargain("Mira", "Voss", roll="12"))
    assert known.player_view().rolls[0].stakes == "Difficulty 15, chance 55% (11 in 20)"
    assert "traitor" not in "".join(received(known))


@pytest.mark.parametrize(
    ("showing", "hiding"),
    [
        (play.RevealNpc("Ilse"), play.RevealNpc("Ilse", known=False)),
        (play.RevealNpc("Ilse"), play.Remove("Ilse")),
        (play.RevealRelationship("Mira", "Voss"), play.RevealRelationship("Mira", "Voss", "ally")),
        (play.RevealClock(clock=1), play.RevealClock(clock=1, shown="name")),
        (play.ChangeSettings(open_table=True), play.ChangeSettings(open_table=False)),
    ],
)
def test_an_undo_or_redo_that_would_reveal_asks_first(known, showing, hiding):
    known.play(play.StartClock("Mira", "Voss", defense=5))
    known.play(showing)
    known.play(hiding)
    with refused(known, "would_reveal"):
        known.undo(reveal=False)
    known.undo()
    known.undo(reveal=False)
    with refused(known, "would_reveal"):
        known.redo(reveal=False)


def watch(decides, spy):
    """A shown group of Voss and Ilse. The players know the Spy, who may be in it too."""
    book = seated(Campaign.in_memory())
    members = ("Spy", "Voss", "Ilse") if spy else ("Voss", "Ilse")
    for action in [
        play.Add("Spy", level=1, wisdom=0),
        play.RevealNpc(("Voss", "Ilse", "Spy")),
        play.AddGroup("Watch", members, decides=decides),
        play.RevealGroup("Watch"),
        play.RevealMembers("Watch", ("Voss", "Ilse")),
        play.OpenMotion("Watch", "the toll"),
        AllowTypedDice(),
    ]:
        book.play(action)
    return book


def everywhere(book):
    posted = [each.text for each in book.read(told_so_far)]
    return *received(book), encoded(Seat(book, "Mira").view()), posted


@pytest.mark.parametrize("decides", ["alone", "consensus"])
@pytest.mark.parametrize("outcome", ["accepted", "counter-offer"])
def test_a_bargain_with_a_shown_group_shows_no_hidden_member(decides, outcome):
    seen = []
    for spy in (False, True):
        book = watch(decides, spy)
        book.play(play.Bargain("Mira", "Watch", ask="passage", offer="gold", award=outcome))
        book.play(play.Announce(terms=True))
        for number in (1, 2, 3):
            attempt(book, play.CounterOffer("make", number=number, terms="a horse"))
        first = everywhere(book)
        for number in range(1, 7):
            attempt(book, play.KeepPromise(number))
        seen.append((first, everywhere(book)))
    assert seen[0] == seen[1] and "Voss" in recap(book, players=True)


calls_to_the_watch = pytest.mark.parametrize(
    ("kind", "body"),
    [("bargain", {"npc": "Watch"}), ("motion/call", {}), ("motion/call", {"only": ["Watch"]})],
)


@calls_to_the_watch
def test_a_call_to_a_shown_group_shows_no_hidden_member(kind, body):
    seen = []
    for spy in (False, True):
        book = watch("alone", spy)
        mira = Seat(book, "Mira")
        book.play(MakeCall(kind, {"hero": "Mira", **body}))
        asked = everywhere(book)
        mira.roll(mira.view().calls[0].id, (19, 2))
        rolled = everywhere(book)
        book.play(play.Announce(terms=True))
        seen.append((asked, rolled, everywhere(book)))
    assert seen[0] == seen[1]


@calls_to_the_watch
def test_the_gm_sees_a_hidden_member_in_a_call(kind, body):
    book = watch("alone", spy=True)
    assert "with Spy, Captain Voss" in book.play(MakeCall(kind, {"hero": "Mira", **body})).summary
    [card] = book.read(lambda store: call_cards(store, RULEBOOK, "Spy"))
    assert card.npcs == ("Spy", "Captain Voss", "Ilse")
    assert any("left waiting: 1" in line.text for line in book.play(play.Retire("Spy")).lines)


@calls_to_the_watch
@pytest.mark.parametrize(
    ("change", "npcs"),
    [
        (play.RevealMembers("Watch", ("Spy",)), ("Captain Voss", "Ilse")),
        (play.RevealMembers("Watch", ("Ilse",), shown=False), ("Captain Voss",)),
    ],
)
def test_a_call_on_a_phone_loses_a_member_who_is_hidden_and_gains_none(kind, body, change, npcs):
    book = watch("alone", spy=True)
    mira = Seat(book, "Mira")
    book.play(MakeCall(kind, {"hero": "Mira", **body}))
    book.play(change)
    [call] = mira.view().calls
    assert call.npcs == npcs
    faces = (19, 11, 2)[: len(npcs)]
    mira.roll(call.id, faces)
    rolled = {roll.npcs[0]: roll.faces[0].face for roll in book.player_view().rolls}
    assert rolled == dict(zip(npcs, faces, strict=True))
    book.check()


@calls_to_the_watch
def test_nothing_else_puts_a_hidden_member_on_a_phone(kind, body):
    book = watch("alone", spy=True)
    mira = Seat(book, "Mira")
    book.play(MakeCall(kind, {"hero": "Mira", **body}))
    asked = mira.view().calls
    for action in [
        play.RevealGroup("Watch", shown=False),
        play.RevealMembers("Watch", ("Spy",), shown=False),
        play.RevealGroup("Watch"),
        play.LeaveGroup("Watch", ("Spy",)),
        play.RevealMembers("Watch"),
        play.AddGroup("Guild", ("Spy",)),
        play.RevealGroup("Guild"),
        play.RevealMembers("Guild"),
        play.CloseMotion(),
        play.RevealMembers("Watch"),
    ]:
        book.play(action)
        assert "Spy" not in mira.view().calls[0].npcs
    assert mira.view().calls == asked


def test_a_hidden_member_is_seen_where_the_gm_names_it_and_not_once_its_membership_is_shown():
    book = watch("alone", spy=True)

    def rolls_with_the_spy():
        return sum("Spy" in roll.npcs for roll in book.player_view().rolls)

    report = book.play(play.CallMotion(hero="Mira", roll=(19, 19, 19)))
    assert any("Ilse" in each for each in report.told) and "Spy" not in str(report.told)
    book.play(play.CallMotion(hero="Mira", only=("Spy",), roll="19", force=True))
    book.play(play.Bargain("Mira", "Spy", die=19))
    assert rolls_with_the_spy() == 2
    book.play(play.RevealMembers("Watch", ("Spy",)))
    assert rolls_with_the_spy() == 2
    book.undo()
    book.play(play.RemoveGroup("Watch"))
    book.play(play.AddGroup("Guild", ("Spy",)))
    book.play(play.RevealGroup("Guild"))
    book.play(play.RevealMembers("Guild"))
    assert rolls_with_the_spy() == 2
    book.check()


def struck_with_the_spy(decides="alone", openly=False):
    """Where each decides alone, promises 1 and 2 are the Spy's."""
    book = watch(decides, spy=True)
    if openly:
        book.play(play.RevealMembers("Watch", ("Spy",)))
    roll = (19, 19, 19) if decides == "alone" else "19"
    book.play(play.Bargain("Mira", "Watch", ask="passage", offer="gold", roll=roll))
    book.play(play.Announce(terms=True))
    return book


LEAVING = [play.LeaveGroup("Watch", ("Spy",)), play.SaveGroup("Watch", ("Voss", "Ilse"))]


@pytest.mark.parametrize("decides", ["alone", "consensus"])
@pytest.mark.parametrize("leaving", LEAVING)
def test_a_shown_member_who_leaves_stays_in_what_the_players_saw(decides, leaving):
    book = struck_with_the_spy(decides, openly=True)
    before, told = book.player_view(), recap(book, players=True)
    book.play(leaving)
    after = book.player_view()
    assert (after.rolls, after.promises) == (before.rolls, before.promises)
    assert recap(book, players=True) == told and "Spy" in told
    book.play(play.JoinGroup("Watch", ("Spy",)))
    book.play(play.Bargain("Mira", "Watch", about="a boat", award="accepted"))
    book.play(play.Announce())
    assert recap(book, players=True).count("Spy") == told.count("Spy")


@pytest.mark.parametrize("leaving", [*LEAVING, play.RemoveGroup("Watch")])
def test_the_promise_of_a_member_who_left_while_hidden_can_be_shown_by_itself(leaving):
    book = struck_with_the_spy()
    book.play(leaving)
    assert "Spy" not in recap(book, players=True)
    assert not book.play(play.ShowPromise(2)).lines
    told = recap(book, players=True)
    assert "Spy owes Mira: passage" in told and told.count("Spy") == 1
    book.check()
    book.undo()
    with refused(book, "would_reveal"):
        book.redo(reveal=False)


def test_showing_a_groups_promise_names_no_member_who_left_while_hidden():
    book = struck_with_the_spy("consensus")
    book.play(play.LeaveGroup("Watch", ("Spy",)))
    book.play(play.ShowPromise(2))
    assert "Spy" not in recap(book, players=True)


@pytest.mark.parametrize(
    "showing",
    [
        [play.ShowPromise(1)],
        [play.RevealMembers("Watch", ("Spy",)), play.ShowPromise(1), LEAVING[0]],
        [LEAVING[0], play.ShowPromise(1)],
    ],
)
def test_the_end_of_a_hidden_members_promise_waits_until_it_can_be_seen(showing):
    book = struck_with_the_spy()
    before = everywhere(book)
    book.play(play.BreakPromise(1))
    book.play(play.EditPromise(1, text="silver"))
    assert everywhere(book) == before
    for action in showing:
        book.play(action)
    assert recap(book, players=True).count("Mira broke a promise to Spy: “silver”.") == 1
    book.check()


def test_hiding_a_membership_again_hides_the_end_of_its_promise():
    book = struck_with_the_spy()
    before = everywhere(book)
    book.play(play.RevealMembers("Watch", ("Spy",)))
    book.play(play.KeepPromise(2))
    book.play(play.RevealMembers("Watch", ("Spy",), shown=False))
    assert everywhere(book) == before


def test_a_faction_that_is_hidden_and_shown_again_gives_away_no_death(book):
    book.play(play.Add("Stranger"))
    book.play(play.RevealNpc(("Voss", "Ilse")))
    book.play(play.AddGroup("Watch", ("Voss", "Ilse", "Stranger")))
    before = book.player_view().npcs
    for name in ("Voss", "Stranger"):
        book.play(play.Retire(name, "dead"))
    book.play(play.RevealNpc("Watch", known=False))
    assert book.player_view().npcs == ()
    book.play(play.RevealNpc("Watch"))
    assert book.player_view().npcs == before
