"""The display and a seat, as players see and work them."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from parley import campaign as play
from parley.web.pages.stage import stage_of
from parley.world.calls.preparing import AllowTypedDice, MakeCall, WithdrawCall
from parley.world.calls.rolling import PlayCall

TOLL = {"hero": "Mira", "npc": "Voss", "about": "the toll"}
SMALL, ON_ITS_SIDE = {"width": 320, "height": 568}, {"width": 568, "height": 320}
LAPTOP, TELEVISION = {"width": 1366, "height": 768}, {"width": 1920, "height": 1080}
LONG = "forty crowns, the ledger, two mules and a signed apology to the harbour master " * 3


@pytest.fixture
def table(book):
    book.play(play.RevealNpc(("Voss", "Ilse")))
    book.play(AllowTypedDice())
    return book


@pytest.fixture
def seat(table, server, visit):
    links = server.gm.get("/api/links").json()["seats"]
    return lambda hero: visit(links[hero], viewport=SMALL, reduced_motion="reduce")


def overflow(screen):
    return screen("main").evaluate(
        "main => [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]"
    )


def test_the_middle_has_those_in_the_last_open_check_unless_another_has_entered(table):
    def middle():
        view = table.player_view()
        return [npc.name for npc in stage_of(view.npcs, view.present, view.last_check).talked_to]

    assert middle() == []
    table.play(play.Bargain("Mira", "Voss", about="the toll", total=30))
    table.play(play.Bargain("Mira", "Ilse", about="the light", total=30))
    table.play(play.Bargain("Mira", "Voss", about="the ferry", total=30, secret=True))
    assert middle() == ["Ilse"]
    table.play(play.Bargain("Tobin", ("Voss", "Ilse"), about="the road", total=30))
    assert middle() == ["Captain Voss", "Ilse"]
    table.play(play.Add("Pike", level=1, wisdom=0))
    table.play(play.Enter("Pike"))
    assert middle() == ["Pike"]
    table.play(play.Bargain("Mira", "Pike", about="the gate", total=30))
    table.play(play.Exit("Pike"))
    table.play(play.Enter("Pike", secret=True))
    assert middle() == [] and table.player_view().last_check == ()
    table.play(play.Bargain("Mira", "Pike", about="the key", total=30))
    table.play(play.Exit("Pike"))
    assert middle() == ["Pike"]
    table.play(play.NewScene())
    assert middle() == []


def test_the_display_follows_a_conversation(table, server, visit):
    display = visit(server.player_url, viewport=LAPTOP)
    display.shows(".party", "Conviction 3")
    server.play("scene", title="The ambush")
    server.play("bargain", **TOLL, roll="8")
    display.shows(".scene .name", "Captain Voss")
    display.shows(".last-check", "Mira rolls 13")
    display.lacks("#view", "counter")
    display.lacks("#view", "ambush")
    server.play("counter", decision="make", terms="carry <b>a letter</b>")
    server.play("announce", terms=True)
    display.shows(".last-check", "Captain Voss counters")
    display.shows(".terms", "carry <b>a letter</b>")
    assert display.serious_faults() == []
    display.press("Light or dark", "nav")
    for pane in ("Story", "People", "Scene"):
        display.press(pane, "nav")
        assert display.serious_faults() == []
    server.play("scene", title="At the bridge", shown=True)
    display.shows("h1", "At the bridge")
    display.shows(".lately", "Mira bargained with Captain Voss")
    server.play("enter", npc="Ilse")
    server.play("offer", npc="Voss", hero="Mira", offer="his vote")
    server.play("counter", decision="take", number=2)
    display.shows(".last-check", "Offer from Captain Voss to Mira")


def test_a_crowd_with_long_names_fits_the_display(table, server, visit):
    names = [f"{n}. Archduchess Maximiliana Featherstonehaugh the Third" for n in range(12)]
    for name in names:
        table.play(play.Add(name, level=1, wisdom=0))
    table.play(play.Enter(tuple(names)))
    table.play(play.Edit(names[0], line=LONG))
    for n in range(1, 5):
        table.play(play.AddFact(names[0], f"{n} {LONG}"))
        server.play("reveal/fact", number=n)
    for name in names[:4]:
        server.play("promise/add", debtor="Mira", creditor=name, text=LONG, due="1 day", shown=True)
    display = visit(server.player_url, reduced_motion="reduce")
    for whom, shown in [(names[0], "Asked for forty"), (names, "and 9 more")]:
        server.play("bargain", hero="Mira", npc=whom, about=shown, ask=LONG, total=40)
        server.play("announce", terms=True)
        display.shows(".middle", shown)
        for size in (LAPTOP, TELEVISION):
            display.page.set_viewport_size(size)
            assert overflow(display) == [0, 0]
        display.page.set_viewport_size(SMALL)
        assert overflow(display)[0] == 0


def test_a_seat_asks_for_each_die_by_keyboard(table, seat):
    table.play(play.StartClock("Tobin", "Voss", defense=7))
    table.play(MakeCall("clock/try", {"clock": 1, "attribute": "smart"}, say=LONG))
    tobin = seat("Tobin")
    for size in (ON_ITS_SIDE, SMALL):
        tobin.page.set_viewport_size(size)
        for button in ("Roll", "Send"):
            expect(tobin(".asked").get_by_role("button", name=button)).to_be_in_viewport(ratio=1)
    assert tobin.serious_faults() == []
    tobin.page.get_by_label("d6, 1 of 2").focus()
    tobin.keys("6", "Tab", "6", "Enter")
    expect(tobin.page.get_by_label("Next d6")).to_be_focused()
    tobin.keys("3", "Enter")
    tobin.shows("#seat .total", "11")
    tobin.keys("Tab")
    expect(tobin(".spend")).to_be_focused()


def test_spend_stays_with_its_check_after_the_hero_has_helped_in_another(table, seat):
    table.play(play.Bargain("Tobin", "Ilse", about="the light", roll="2"))
    table.play(MakeCall("bargain", TOLL | {"aid": ["Tobin"]}))
    tobin = seat("Tobin")
    tobin.shows(".facing", "Captain Voss")
    tobin.shows(".check", "Bargain with Ilse")
    tobin("input").fill("15")
    tobin.press("Send", ".asked")
    tobin.shows(".asked", "Your 16 adds +2. Waiting for Mira.")
    table.play(PlayCall(1))
    tobin.shows(".check:has(.aid)", "Mira · Bargain with Captain Voss")
    tobin.shows(".check:has(.spend)", "Bargain with Ilse")
    tobin.press("Light or dark", "nav")
    assert tobin.serious_faults() == []


def test_a_seat_speaks_to_its_own_hero_and_tells_of_a_dismissal(table, server, seat):
    server.play("promise/add", debtor="Mira", creditor="Voss", text="a letter", shown=True)
    server.play("promise/add", debtor="Tobin", creditor="Ilse", text="a song", shown=True)
    server.play("bargain", hero="Tobin", npc="Ilse", total=30)
    mira = seat("Mira")
    mira.press("People", "nav")
    mira.shows(".board", "You owe: a letter")
    mira.shows(".board", "Tobin owes Ilse: a song")
    assert mira.serious_faults() == []
    mira.press("Play", "nav")
    mira.press("Propose", "#seat")
    expect(mira("select")).to_have_value("Ilse")
    mira("textarea").fill("I sing")
    assert mira.serious_faults() == []
    mira.press("Send it", "#seat")
    mira.shows(".proposals", "Waiting for the GM")
    table.play(WithdrawCall(1))
    mira.shows("#said", "set aside your proposal to Ilse")
    mira.shows(".proposals", "The GM set this aside")


def test_a_portrait_reaches_both_pages_and_stays_once_a_mask_is_off(table, server, seat, visit):
    picture = BytesIO()
    Image.new("RGB", (50, 60), "teal").save(picture, "PNG")
    table.play(play.Edit("Voss", line="Holds the bridge.", portrait=picture.getvalue()))
    table.play(play.AddMask("Voss", "The Heron"))
    table.play(play.RevealNpc("The Heron"))
    table.play(play.Bargain("Mira", "The Heron", total=30))
    pages = visit(server.player_url), seat("Mira")
    for page in pages:
        page.shows(".scene .name", "The Heron")
        expect(page(".scene img")).to_have_count(0)
    table.play(play.Unmask("The Heron"))
    for page in pages:
        page.shows(".talked-to", "Holds the bridge.")
        expect(page(".talked-to img")).to_have_js_property("naturalWidth", 50)
