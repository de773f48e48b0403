"""The pages in a real browser, one promise at a time."""

import os
import re

from playwright.sync_api import expect

from parley import campaign as play
from parley.web.assets import STATIC
from scripts.screenshot import PAGES, SIZES, furnish, seat_url
from scripts.serving import Server
from tests.helpers.outside import SAMPLES, needs_outside_files

CATCH_UP = f"async stamp => (await import('{STATIC}/screen.js')).catchUpWith(stamp)"


def every_page(server, visit):
    gm = visit(server.gm_url)
    for name, query in PAGES.items():
        gm.go(query)
        yield name, gm
    yield "player", visit(server.player_url)
    yield "seat", visit(seat_url(server))
    yield "door", visit(server.address)


def test_three_clicks_and_no_page_load(server, book, visit):
    gm = visit(server.gm_url)
    gm.page.evaluate("window.sameLoad = true")
    gm.follow("Captain Voss", "#cast")
    gm.shows("#bargain .answer", "55%")
    gm("#bargain .cards label").filter(has_text="Fantastic").click()
    gm.shows("#bargain .answer", "100%")
    gm.press("Roll")
    gm.shows("#outcome", "agrees")
    assert book.log()[-1].report["difficulty"] == 5
    gm.page.go_back()
    gm.shows("#stage h1", "Tonight")
    assert gm.page.evaluate("window.sameLoad")


def test_a_change_that_is_already_drawn_is_not_fetched_again(server, book, visit):
    gm, drawings = visit(server.gm_url), []
    gm.page.on("request", lambda request: "/gm?" in request.url and drawings.append(request))
    stamp = server.gm.get("/api/socket").json()["data"]
    gm.page.evaluate(CATCH_UP, stamp)
    gm.go("view=people")
    assert len(drawings) == 1
    gm.page.evaluate(CATCH_UP, f"{stamp} and a trouble")
    gm.go("view=home")
    assert len(drawings) == 3


def test_a_double_click_or_a_lost_answer_never_rolls_twice(server, book, visit):
    gm = visit(f"{server.gm_url}&view=character&id=3&tab=negotiate")
    gm("#negotiate .primary").dblclick(delay=150)
    gm.shows("#outcome", "advantage")
    gm.again()
    gm.intercept("**/api/negotiate", lambda route: (route.fetch(), route.abort()))
    gm.press("Roll")
    gm.press("Try again", "#notice")
    assert [entry.kind for entry in book.log()[4:]] == ["negotiate", "negotiate"]


def test_a_command_shows_in_every_page_and_spares_what_is_typed(server, cli, visit):
    gm, player = visit(f"{server.gm_url}&view=character&id=3"), visit(server.player_url)
    gm.fill({"asks for": "half a thou"})
    cli("relate Mira Voss --as nemesis")
    cli("reveal npc Voss")
    gm.shows("[data-difficulty]", "25")
    player.shows("#view", "Captain Voss")
    expect(gm.field("asks for")).to_be_focused()
    expect(gm.field("asks for")).to_have_value("half a thou")


def test_a_player_sees_when_the_page_is_stale_and_it_reconnects(book, tmp_path, visit):
    with Server(tmp_path) as first:
        player = visit(first.player_url)
        player.shows("#view", "Mira")
    player.shows("#stale", "out of date")
    book.play(play.RevealNpc("Ilse"))
    with Server(tmp_path, port=first.port) as server:
        player.shows("#view", "Ilse")
        expect(player("#stale")).to_be_hidden()
        gm = visit(f"{server.gm_url}&view=players")
        gm.press("Revoke the players")
        gm.confirm("Cancel")
        assert server.player.get("/api/player").status_code == 200
        gm.press("Revoke the players")
        with gm.page.expect_navigation():
            gm.confirm("Revoke")
        player.shows("#stale", "revoked")


def test_old_counter_offers_wait_behind_a_link(server, book, visit):
    for topic in ("salt", "silk", "steel", "tin"):
        book.play(play.Bargain("Mira", "Voss", about=topic, total=14))
    gm = visit(server.gm_url)
    gm.lacks("#under-way", "salt")
    gm.follow("All 4 offers")
    gm("#offer-1 summary").click()
    gm.press("declines", "#offer-1")
    assert [offer.about for offer in book.status().counter_offers] == ["silk", "steel", "tin"]


@needs_outside_files
def test_dropping_a_file(server, book, visit):
    gm = visit(server.gm_url)
    tools = gm.page.context.new_cdp_session(gm.page.main_frame)
    data = {"items": [], "files": [str(SAMPLES / "srd5-npcs.md")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        tools.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": data})
    gm.shows("#import .answer", "21 added")
    assert len(book.characters()) == 4
    gm.press("Import")
    gm.shows("#cast", "Bandit Captain")


def test_editing_sends_only_what_changed_and_a_bad_form_keeps_its_text(server, book, visit):
    gm = visit(f"{server.gm_url}&view=character&id=3&tab=edit")
    gm.fill({"Level": 999, "Note": "Owes the Guild"})
    book.play(play.Edit("Voss", wisdom=3))
    gm.press("Save")
    gm.shows("#notice", "limit")
    gm.fill({"Level": 5})
    gm.press("Save")
    voss = book.card("Voss")
    assert (voss.level, voss.wisdom, voss.note) == (5, 3, "Owes the Guild")


def test_the_demo_is_one_click_from_an_empty_folder(tmp_path, visit):
    with Server(tmp_path) as server:
        gm = visit(server.gm_url)
        assert gm.serious_faults() == []
        gm.press("Try the demo", ".masthead")
        gm.shows("#under-way", "Reopen the salt road")


def plant(text, demo):
    for action in [
        *(play.Edit(n, rename=f"{n} {text}", note=text, skills=(text,)) for n in ("Mira", "Voss")),
        play.ChangeSettings(title=text),
        play.SaveGroup(text, ("Voss", "Ilse")),
        play.Relate("Mira", "Voss", inclination=2, reason=text),
        play.SetClock("party", "Orrow", new_goal=text),
        play.NewScene(text),
        play.Bargain("Mira", "Voss", about=text, offer=text, modifiers=(f"+0 {text}",), total=14),
        play.CounterOffer("make", terms=text),
    ]:
        demo.play(action)


def test_on_every_page_text_stays_text_and_nothing_spills_or_troubles_axe(demo, tmp_path, visit):
    plant(text := "\"'></textarea></title><img class=planted src=x>{{7*7}}", demo)
    # Only these of axe's rules depend on the theme or the size.
    by_looks = ("color-contrast", "link-in-text-block", "scrollable-region-focusable")
    looks = [("laptop", "light", ()), ("tablet", None, ()), ("phone", "dark", by_looks)]
    faults = []
    with Server(tmp_path) as server:
        furnish(server)
        for name, screen in every_page(server, visit):
            screen.shows("body", text if name != "door" else "Parley")
            screen.unfold_all()
            assert screen(".planted").count() == 0, name
            # The frame is the same on every page, so two of them stand for the rest.
            frame = () if name in ("home", "outcome") else ("header.top", "nav.cast", "aside.side")
            # So is the NPC beside each of their tabs, who is on the page of the outcome too.
            frame += (".person",) * name.startswith("npc-")
            for size, theme, rules in looks:
                screen.page.set_viewport_size(SIZES[size])
                if screen.spills():
                    faults.append((name, size, "spills"))
                if theme:
                    screen.page.emulate_media(color_scheme=theme)
                    expect(screen("html")).to_have_attribute("data-theme", theme)
                    faults += [(name, size, *each) for each in screen.serious_faults(rules, frame)]
            # The next page begins as this one ended, which spares laying it out once more.
            looks.reverse()
    assert faults == []


def test_eight_tabs_of_one_browser_all_stay_live(server, book, visit):
    gm = visit(server.gm_url)
    gm.page.evaluate("url => { for (let n = 0; n < 7; n++) open(url); }", server.gm_url)
    gm.wait_until(lambda: len(gm.page.context.pages) == 8, "The tabs did not open.")
    gm.page.bring_to_front()
    gm.keys("n")
    for tab in gm.page.context.pages:
        expect(tab.locator(".top .when")).to_contain_text("Scene 2")


def test_a_page_that_slept_on_a_dead_socket_catches_up(server, book, visit):
    player, sockets = visit("about:blank"), []

    def dead_at_first(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()

    player.page.route_web_socket("**/socket*", dead_at_first)
    player.page.goto(server.player_url)
    player.wait_until(lambda: sockets, "The page opened no socket.")
    book.play(play.RevealNpc("Ilse"))
    player.lacks("#view", "Ilse")
    player.page.clock.set_system_time("2099-01-01")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.shows("#view", "Ilse")


def test_a_clock_of_a_hundred_and_twenty_one_deals_fit_a_tablet(server, book, cli, visit):
    book.play(play.StartClock("Mira", "Ilse", successes=100, progress=37))
    cli(["house", "deals=" + ", ".join(f"offer{chr(97 + n)} {n - 10:+}" for n in range(21))])
    size = {"width": 820, "height": 1100}
    gm = visit(f"{server.gm_url}&view=character&id=3&tab=bargain", viewport=size)
    assert gm("#under-way .face text").all_text_contents() == ["37", "of 100"]
    gm("#bargain .cards label").last.click()
    gm.shows("[data-difficulty]", "25")
    expect(gm("#bargain [data-key=r]")).to_be_in_viewport()


def test_the_players_address_can_be_copied(server, visit):
    gm = visit(f"{server.gm_url}&view=players", permissions=["clipboard-read", "clipboard-write"])
    gm.press("Copy the address")
    expect(gm("[data-copy]").first).to_have_attribute("data-said", "Copied")
    assert gm.page.evaluate("navigator.clipboard.readText()") == server.player_url


def test_a_file_corrected_after_its_preview_is_asked_for_again(server, book, tmp_path, visit):
    sheet = tmp_path / "npcs.csv"
    sheet.write_text("Name,Level,Wisdom\nRook,1,12\n")
    gm = visit(f"{server.gm_url}&view=import")
    gm("[name=files]").set_input_files(sheet)
    gm.shows("#import [data-answer]", "1 added")
    sheet.write_text("Name,Level,Wisdom\nRook,11,12\n")
    os.utime(sheet, (0, sheet.stat().st_mtime + 60))
    gm.press("Import")
    gm.shows("#notice", "npcs.csv has changed or moved since it was chosen. Choose it again")
    gm("[name=files]").set_input_files(sheet)
    gm.press("Import")
    assert book.card("Rook").level == 11


def test_neither_roll_nor_the_outcome_needs_scrolling_on_a_small_laptop(book, server, visit):
    with book.together():
        for name in ("Sefa Brightwater", "Korg", "Nayair of the Reeds", "Brann"):
            book.play(play.Add(name, hero=True, diplomacy=1, mighty=2, deft=2, smart=2))
        book.play(play.Edit("Voss", note="He holds the bridge, and owes the Guild. " * 40))
        book.play(play.RevealNpc("Voss"))
        book.play(play.Relate("Korg", "Voss", "ally"))
        for n in range(12):
            book.play(play.Bargain("Mira", "Voss", about=f"deal {n}", offer="gold", total=30))
            book.play(play.NewScene())
        book.play(play.StartClock("party", "Voss", goal="open the bridge", defense=9))
    gm = visit(f"{server.gm_url}&view=character&id=3", viewport={"width": 1366, "height": 650})
    gm.shows("#regards", "Everyone but Korg indifferent Korg ally")
    for tab, total in (("Bargain", 14), ("Befriend", 19), ("Win over", 8)):
        gm.tab(tab)
        gm.shows("[data-check] .answer", "%")
        for part in ("h1", ".person .note", "[data-key=r]"):
            expect(gm(f"#stage {part}")).to_be_in_viewport(ratio=1)
        gm.fill({"Or total": total})
        gm.keys("Enter")
        assert gm(".check").evaluate("column => column.scrollTop") == 0
        for part in ("h1", ".person .note", "#outcome .score", "#outcome footer"):
            expect(gm(f"#stage {part}")).to_be_in_viewport(ratio=1)


def test_the_party_levels_up_in_one_table_and_the_cast_prints_on_one_page(demo, tmp_path, visit):
    with Server(tmp_path) as server:
        gm = visit(f"{server.gm_url}&view=people")
        gm.fill({"Tobin's level": 4, "Tobin's Diplomacy": 5, "Sefa's Diplomacy": 7})
        gm.keys("Enter")
        gm.press("Save Tobin")
        assert [(h.level, h.diplomacy) for h in demo.status().heroes[1:]] == [(None, 7), (4, 5)]
        gm.shows(".standings tr:has-text('Captain Voss')", "15 indifferent 13 indifferent likes")
        assert len(re.findall(rb"/Type /Page\b", gm.page.pdf())) == 1
