"""The story so far, for the players and for the GM."""

import pytest
from markdown_it import MarkdownIt

from parley import campaign as play
from parley.campaign import Campaign, export
from parley.campaign.export.markdown import escaped, list_item
from parley.errors import BadInputError, ConflictError
from parley.world.cast.retiring import Retire
from tests.conftest import seated
from tests.nights import played_at

DEAL = {"about": "the toll", "ask": "free passage", "offer": "we burn the ledger."}


@pytest.fixture
def known(book):
    book.play(play.RevealNpc(("Voss", "Ilse")))
    return book


def theirs(campaign, **options):
    return export.recap(campaign, players=True, **options)


def test_a_recap_that_a_gm_would_send(known):
    for action in [
        play.NewScene("At the bridge", shown=True),
        play.Bargain("Mira", "Voss", roll="18", **DEAL),
        play.Announce(terms=True),
        play.Note("The bridge burned.\n12. barrels were lost!", shown=True),
        play.Advance("2 days"),
        play.NewScene("Ilse's treachery"),
        play.Befriend("Tobin", "Ilse", roll="19"),
        play.Announce(),
        play.Bargain("Tobin", "Ilse", about="a boat", roll="8"),
        play.CounterOffer("make", terms="ten crowns"),
    ]:
        known.play(action)
    assert theirs(known).splitlines() == [
        "# Previously, in table",
        *("", "## Scene 2: At the bridge", "", "*Day 1*", ""),
        "- Mira bargained with Captain Voss about the toll, asking for “free passage” and"
        " promising “we burn the ledger”. Captain Voss agreed.",
        "- The bridge burned.  ",
        "  12\\. barrels were lost!",
        *("", "## Scene 4", "", "*Day 3*", ""),
        "- Tobin tried to befriend Ilse, and it went well.",
        "- Tobin bargained with Ilse. Ilse made a counter-offer.",
        *("", "## Still open", ""),
        "- Captain Voss owes Mira: free passage.",
        "- Mira owes Captain Voss: we burn the ledger.",
        "- Tobin has yet to answer a counter-offer from Ilse.",
    ]
    assert "18 on the d20" in theirs(known, dice=True)
    assert "Scene 4" not in theirs(known, first=2, last=2)
    with pytest.raises(BadInputError, match="comes after"):
        theirs(known, first=3, last=2)


def test_the_terms_are_told_with_the_outcome_or_after_it(known):
    known.play(play.Bargain("Mira", "Voss", roll="18", **DEAL))
    assert "- Mira bargained with Captain Voss.\n" in theirs(known)
    known.play(play.Announce())
    assert theirs(known).endswith("- Mira bargained with Captain Voss, who agreed.\n")
    known.play(play.Announce(terms=True))
    assert "ledger" in theirs(known) and known.player_view().rolls[0].topic == "the toll"
    with pytest.raises(ConflictError):
        known.play(play.Announce(terms=True))
    known.play(play.RevealNpc("Voss", known=False))
    assert not any(word in theirs(known, dice=True) for word in ("Voss", "toll", "ledger"))


def test_the_gms_recap_adds_the_secrets(book):
    book.play(play.NewScene("The trap"))
    book.play(play.Bargain("Mira", "Voss", claim="favorable", roll=(20, 1, 18), **DEAL))
    book.play(play.Note("Voss takes bribes"))
    for secret in ("The trap", "ledger", "The lie held", "Difficulty", "bribes", "believes"):
        assert secret in export.recap(book) and secret not in theirs(book, dice=True)
    assert "on the d20" not in export.recap(book)
    assert "on the d20" in export.recap(book, dice=True)


def test_a_rerolled_check_is_told_once(known):
    known.play(play.Bargain("Mira", "Voss", roll="2"))
    known.play(play.SpendConviction(roll="20"))
    known.play(play.Announce())
    for recap in (theirs(known), export.recap(known)):
        assert recap.count("bargained") == 1 and "who agreed" in recap


def test_the_removed_and_the_dead_keep_their_names_and_rolls(known):
    known.play(play.Bargain("Mira", "Voss", roll="18"))
    known.play(play.Announce())
    known.play(play.Bargain("Tobin", "Ilse", roll="18"))
    before = theirs(known, dice=True)
    for action in (play.Remove("Voss"), play.Remove("Mira"), Retire("Tobin"), Retire("Ilse")):
        known.play(action)
    assert theirs(known, dice=True).startswith(before)
    assert len(known.player_view().rolls) == 2


def test_a_night_of_hidden_actions_does_not_move_the_last_night():
    seen = []
    for is_plotting in (False, True):
        book = seated(Campaign.in_memory())
        book.play(play.RevealNpc("Voss"))
        book.play(play.Befriend("Tobin", "Voss", roll="9"))
        mark = played_at(book, "2026-03-07 20:00")
        book.play(play.Bargain("Mira", "Voss", roll="18"))
        mark = played_at(book, "2026-03-15 01:00", mark)
        if is_plotting:
            book.play(play.Bargain("Mira", "Ilse", award="success"))
            played_at(book, "2026-03-21 20:00", mark)
            assert "Voss" not in export.recap(book, last_night=True)
        seen.append((theirs(book, last_night=True), book.player_view().previously))
    assert seen[0] == seen[1]
    assert "Mira bargained" in seen[0][0] and "Tobin" not in seen[0][0]
    assert [each.text for each in seen[0][1][0].happenings] == ["Mira bargained with Captain Voss."]


def test_with_no_real_times_the_last_scene_stands_in_for_the_night(known):
    known.play(play.Bargain("Mira", "Voss", roll="18"))
    known.play(play.NewScene())
    known.play(play.Bargain("Mira", "Ilse", roll="18"))
    played_at(known, None)
    for recap in (theirs(known, last_night=True), export.recap(known, last_night=True)):
        assert "Ilse" in recap and "Voss" not in recap


@pytest.mark.parametrize(
    "text",
    ["1. a", "12. a", "12) a", "12.", "  - a", "+ a", "# a", "<b>a</b> [b](c) &lt; *d*", "= a"],
)
def test_text_stays_text_in_markdown(text):
    tokens = MarkdownIt().parse(list_item(f"{text}\n{text}"))
    assert len(tokens) == len(MarkdownIt().parse("- a"))
    shown = [(each.type, each.content) for each in tokens[3].children]
    assert shown == [("text", text.strip()), ("hardbreak", ""), ("text", text.strip())]


def test_ordinary_sentences_are_left_alone():
    sentence = "It was day 12. Tom & Ann (aged 30) paid 1.5 crowns - at last!"
    assert escaped(sentence) == sentence
    assert escaped("a\x1b[2Jb\u202e") == "a \\[2Jb"
