"""What a form shows is what it sends, in a real browser."""

import pytest
from playwright.sync_api import expect

from parley import campaign as play

DIE = "#stage [data-key=d]"


@pytest.fixture
def gm(server, visit):
    screen = visit(f"{server.gm_url}&view=character&id=3&tab=bargain&hero=1")
    screen.settle()
    return screen


def played(book):
    return [entry.kind for entry in book.log()[4:]]


def told(book):
    entry = book.log()[-1]
    return " ".join([entry.summary, *(line.text for line in entry.lines)])


def set_in_the_fold(gm, values):
    gm.more()
    gm.fill(values)
    gm.more()


def test_a_closed_fold_shows_beside_roll_and_never_outlasts_its_roll_or_hero(gm, book):
    circumstances = {"Modifiers": "+4 attractive", "It takes": "2 days", "Tobin": True}
    set_in_the_fold(gm, circumstances)
    for shown in ("+4 attractive", "It takes: 2 days", "Tobin"):
        gm.shows(".in-force", shown)
    gm.fill({"asks for": "the toll", "Favorable": True, "Hero's d20": 20})
    gm.press("Roll")
    assert "attractive" in told(book)
    gm.again()
    expect(gm(".in-force")).to_have_count(0)
    expect(gm.field("asks for")).to_have_value("")
    gm.shows("[data-difficulty]", "15")

    set_in_the_fold(gm, circumstances)
    gm(DIE).fill("3")
    gm.fill({"asks for": "the road"})
    gm.follow("Tobin", ".chips")
    expect(gm(".in-force")).to_have_count(0)
    expect(gm(DIE)).to_have_value("")
    when = book.status().when
    gm.press("Roll")
    assert "Tobin" in told(book) and "the road" in told(book)
    assert "attractive" not in told(book) and book.status().when == when


def test_override_plays_the_form_as_it_stands_and_dies_with_its_hero_or_page(gm, book):
    book.play(play.Bargain("Mira", "Voss", about="salt", total=9))
    gm.again()

    def be_refused():
        gm.fill({"asks for": "salt", "Or total": 9})
        gm.press("Roll")
        gm.shows("#notice", "Override")

    be_refused()
    gm.fill({"Horrible": True, "Or total": 31})
    gm.press("Override", "#notice")
    report = book.log()[-1].report
    assert (report["difficulty"], report["total"]) == (25, 31)
    gm.again()
    for link, place in (("Tobin", ".chips"), ("Ilse", "#cast")):
        be_refused()
        gm.follow(link, place)
        expect(gm("#notice")).to_be_empty()


def test_enter_rolls_only_from_a_die_and_never_decides_a_counter_offer(gm, book):
    gm.more()
    for label in ("Modifiers", "asks for", "Tobin", "Even"):
        gm.field(label).press("Enter")
    gm.settle()
    assert played(book) == []
    gm(DIE).fill("7")
    gm.keys("Enter")
    gm.shows("#outcome [data-total]", "12")
    gm("#outcome input[name=terms]").press("Enter")
    gm.settle()
    assert played(book) == ["bargain"]


def test_terms_typed_anywhere_go_with_whichever_step_is_taken(gm, book):
    book.play(play.RevealNpc("Voss"))
    book.play(play.Bargain("Mira", "Voss", about="salt", total=14))
    gm("#outcome input[name=terms]").fill("a tenth of the cargo")
    gm.press("Tell them this offer", "#untold")
    assert "a tenth of the cargo" in told(book)


def test_a_hidden_field_is_not_sent(gm, book):
    gm.more()
    bluff, lie = gm("[name=bluff_total]:visible"), gm("[name=claim]")
    expect(bluff).to_have_count(0)
    lie.select_option("fantastic")
    bluff.fill("30")
    lie.select_option("")
    expect(bluff).to_have_count(0)
    with gm.page.expect_request("**/api/bargain") as request:
        gm.press("Roll")
    assert not {"bluff_total", "believability"} & set(request.value.post_data_json)


@pytest.mark.parametrize("name", ["St. John, Jr.", 'a"]\\[b', "__proto__"])
def test_a_helper_of_any_name_gets_their_own_die(gm, book, name):
    book.play(play.Edit("Tobin", rename=name))
    gm.shows(".chips", name)
    set_in_the_fold(gm, {name: True, f"{name}'s d20": 2})
    gm.shows(".in-force", f"{name}'s d20: 2")
    gm(DIE).fill("17")
    gm.keys("Enter")
    assert book.log()[-1].report["total"] == 22


def test_in_combat_follows_the_server(gm, book):
    set_in_the_fold(gm, {"In combat": True, "Or total": 3})
    gm.press("Roll")
    gm.page.reload()
    expect(gm("[name=combat]")).to_be_checked()
    gm.keys("n")
    expect(gm("[name=combat]")).not_to_be_checked()


def test_keys_typed_ahead_wait_their_turn_but_never_roll_twice(gm, book):
    def type_ahead(keys):
        release = gm.hold("**/api/bargain")
        gm.page.keyboard.type(keys)
        release()
        return played(book)

    assert type_ahead("rrnnnuu") == ["bargain", "scene"]
    gm(DIE).fill("99")
    gm.keys("Escape")
    assert type_ahead("ru") == ["bargain", "scene"]
    gm.shows("#notice", "99")


def test_a_name_typed_ahead_is_text(gm, book):
    release = gm.hold("**/gm?view=new*")
    gm.page.keyboard.type("cGunnar")
    release()
    expect(gm.field("Name")).to_have_value("Gunnar")
    gm.keys("Escape")
    gm.page.keyboard.type("Gunnar")
    gm.settle()
    assert len(book.log()) == len(book.log(undone=True)) == 4


def test_what_is_typed_before_the_scripts_arrive_is_kept(gm):
    release = gm.hold("**/static/*/gm.js")
    gm.page.reload(wait_until="commit")
    gm.fill({"asks for": "the toll"})
    release()
    expect(gm.field("asks for")).to_have_value("the toll")


def test_a_silent_server_is_reported_and_no_key_plays_late(server, book, visit):
    gm = visit("about:blank")
    gm.page.clock.install(time="2030-01-01")
    gm.page.clock.pause_at("2030-01-02")
    gm.page.goto(server.gm_url)
    release = gm.hold("**/api/scene")
    gm.page.keyboard.type("nn")
    gm.page.clock.fast_forward(4_000)
    release()
    gm.shows("#notice", "were not played")
    assert played(book) == ["scene"]
    gm.hold("**/api/scene")
    gm("[data-key=n]").click()
    gm.page.keyboard.type("u")
    gm.page.clock.fast_forward(11_000)
    gm.shows("#notice", "did not answer within 10 seconds")
    gm.press("Try again", "#notice")
    assert played(book) == ["scene", "scene"]


def test_leaving_an_unsaved_note_asks_first(gm, book):
    gm.tab("Edit")
    gm.fill({"Note": "Owes the Guild"})
    for leave in (lambda: gm.follow("Ilse", "#cast"), gm.page.go_back):
        leave()
        gm.shows("dialog", "Note")
        gm.confirm("Stay")
        expect(gm.field("Note")).to_have_value("Owes the Guild")
    gm.follow("Ilse", "#cast")
    gm.confirm("Leave without saving")
    gm.shows("#stage h1", "Ilse")
    assert book.card("Voss").note == ""


def test_an_emptied_field_is_never_passed_over_in_silence(server, book, visit):
    book.play(play.StartClock("Mira", "Voss", limit=3))
    gm = visit(f"{server.gm_url}&view=character&id=3&tab=clock")
    form = gm("form[data-post='clock/set']")
    gm.unfold("This clock")
    gm.unfold("Change or abandon")
    form.locator("[name=limit]").fill("")
    form.get_by_role("button", name="Save").click()
    gm.settle()
    assert not book.status().clocks[0].limit
    # Without the mark that says what empty means, the server keeps the old value.
    # It is sent in the same breath, since any drawing would make the field required again.
    form.locator("[name=progress]").fill("1")
    form.locator("[name=size]").evaluate(
        "field => { field.required = false; field.value = ''; field.form.requestSubmit(); }"
    )
    gm.shows("#notice", "cannot be empty, so it is still 4")


def test_the_odds_and_a_refusal_both_ask_for_a_missing_stat_in_place(gm, book):
    book.play(play.Add("Pell", hero=True, mighty=1))
    gm.shows(".chips", "Pell")
    set_in_the_fold(gm, {"Pell": True})
    expect(gm("#bargain .answer [data-asks]").first).to_be_visible()
    gm.press("Roll")
    for place in ("#bargain .answer", "#notice"):
        gm.shows(place, "Pell has no Diplomacy. Fill it in.")
        expect(gm(f"{place} .remedy button")).to_have_text("Save")
    gm("#notice [data-asks]").first.fill("3")
    gm.keys("Enter")
    assert book.card("Pell").diplomacy == 3
    gm.shows(".in-force", "Pell")
    gm.shows("[data-difficulty]", "15")


def test_a_fix_that_is_a_button_is_not_also_a_sentence(gm, book):
    gm.follow("Someone new", ".cast")
    gm.tab("Faction")
    gm.fill({"Name": "The Watch", "Members": "Rook"})
    gm("#stage button.primary").click()
    gm.shows("#notice button.primary", "Add a new one")
    gm.lacks("#notice .summary", "Add a new one")
    gm.press("Add a new one", "#notice")
    gm.shows("#cast", "Rook")
    expect(gm.field("Name")).to_have_value("The Watch")


def test_spaces_in_a_required_field_lead_back_to_it(gm, book):
    gm.follow("Someone new", ".cast")
    gm.fill({"Name": "  "})
    gm.press("Add the NPC")
    expect(gm.field("Name")).to_be_focused()
    expect(gm("#notice")).to_be_empty()
    assert played(book) == []


def test_a_wisdom_that_looks_like_a_score_is_asked_about(gm, book):
    for name, answer, wisdom in (("Rook", "A score", 1), ("Sphinx", "A modifier", 12)):
        gm.follow("Someone new", ".cast")
        gm.fill({"Name": name, "Level": 1, "Wisdom": 12})
        gm.press("Add the NPC")
        gm.shows("#question", "Is Wisdom 12 a score or a modifier?")
        gm.confirm(answer)
        assert book.card(name).wisdom == wisdom


def test_a_mistyped_model_is_not_offered_as_an_npc(gm, book):
    gm.follow("Someone new", ".cast")
    gm.fill({"Name": "Rook", "Or copy the stats of": "gaurd"})
    gm.press("Add the NPC")
    gm.shows("#notice", "stock commoner, guard")
    expect(gm("#notice button")).to_have_text(["Close"])


def test_a_refusal_does_not_cover_the_button_that_met_it(gm, book):
    book.play(play.Bargain("Mira", "Voss", total=9))
    gm.again()
    gm.page.set_viewport_size({"width": 390, "height": 700})
    roll = gm("#bargain [data-key=r]")
    roll.evaluate("button => button.scrollIntoView({ block: 'end' })")
    gm.keys("r")
    gm.shows("#notice", "Override")
    button = roll.bounding_box()
    assert 0 < button["y"] < gm("#notice").bounding_box()["y"] - button["height"]


@pytest.mark.parametrize("width", [1366, 390])
def test_every_button_can_be_reached_while_a_message_shows(gm, book, width):
    gm.page.set_viewport_size({"width": width, "height": 700})
    gm(DIE).fill("99")
    gm.press("Roll")
    gm.shows("#notice", "99")
    covered = gm("#screen button:visible").evaluate_all(
        """buttons => buttons.filter(button => {
            button.scrollIntoView({ block: "center" });
            const { x, y, width, height } = button.getBoundingClientRect();
            return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).map(button => button.textContent)"""
    )
    assert covered == []


def test_a_new_default_changes_no_choice_in_a_form_that_is_begun(gm, book):
    book.play(play.StartClock("Mira", "Voss", defense=9))
    gm.go("view=character&id=3&tab=clock&hero=1")
    book.play(play.Edit("Mira", smart=5))
    expect(gm.field("Smart 5")).to_be_checked()
    gm.fill({"says or does": "a riddle"})
    book.play(play.Edit("Mira", mighty=6))
    gm.shows("#stage", "Mighty 6")
    expect(gm.field("Smart 5")).to_be_checked()
    gm.fill({"Deft 4": True})
    book.play(play.Edit("Mira", smart=7))
    gm.shows("#stage", "Smart 7")
    expect(gm.field("Deft 4")).to_be_checked()


def test_a_new_hero_does_not_take_over_a_form_that_is_begun(gm, book):
    gm.go("view=character&id=3&tab=bargain")
    gm.fill({"Hero's d20": 12})
    book.play(play.Add("Aaron", hero=True, diplomacy=-1))
    gm.shows("#stage .chips", "Aaron")
    gm.press("Roll")
    assert "17 = 12 on the d20 + 5 Diplomacy" in told(book)


def test_an_edit_form_follows_what_is_saved_elsewhere_in_the_choices_left_alone(gm, book):
    gm.go("view=character&id=3&tab=edit")
    gm.fill({"Skills": "Lore"})
    book.play(play.Edit("Voss", advantage=("deft",)))
    expect(gm("#sheet [name=advantage][value=deft]")).to_be_checked()


def test_a_comma_divides_modifiers_only_where_another_begins(gm):
    gm.more()
    # A die that is refused leaves the form as it is, for the next case.
    gm(DIE).fill("99")
    for typed, modifiers in [
        ("+2 bribe of 1,050 gp", ["+2 bribe of 1,050 gp"]),
        ("+2 bribe, well placed", ["+2 bribe, well placed"]),
        ("2 bribe,−1 late, +3 gifts,", ["2 bribe", "−1 late", "+3 gifts"]),
        ("attractive +4, late -2", ["attractive +4", "late -2"]),
        ("attractive +4,late -2", ["attractive +4", "late -2"]),
        ("+4 attractive,late -2", ["+4 attractive", "late -2"]),
        ("+2 gift (wine, 12 bottles)", ["+2 gift (wine, 12 bottles)"]),
        ("bribe, of 1,050 gp +2", ["bribe, of 1,050 gp +2"]),
    ]:
        gm.fill({"Modifiers": typed})
        with gm.page.expect_request("**/api/bargain") as sent:
            gm(DIE).press("Enter")
        assert sent.value.post_data_json["modifiers"] == modifiers
        gm.settle()


def objection(gm):
    return gm("#stage input:invalid, #stage select:invalid").evaluate("f => f.validationMessage")


@pytest.mark.parametrize("piece", ["50 gp", "gift 2"])
def test_an_unsigned_number_after_a_comma_is_asked_about(gm, book, piece):
    set_in_the_fold(gm, {"Modifiers": f"+2 bribe, {piece}"})
    gm.press("Roll")
    expect(gm.field("Modifiers")).to_be_focused()
    assert (f"Is “{piece}” a modifier?" in objection(gm), played(book)) == (True, [])
    gm.fill({"Modifiers": "+2 bribe of 50 gp"})
    gm.press("Roll")
    assert "+ 2 bribe of 50 gp" in told(book)


def test_a_deal_that_has_gone_must_be_chosen_again(gm, book):
    gm.fill({"Favorable": True})
    book.play(play.SetHouseRules({"deals": "good -5, even 0, bad +5"}))
    gm.shows("#bargain", "Good")
    gm.press("Roll")
    assert ("Choose again" in objection(gm), played(book)) == (True, ["house"])
    gm.fill({"Good": True})
    gm.press("Roll")
    assert "− 5 good deal" in told(book)


def test_a_topic_that_has_gone_does_not_stand_for_all(gm, book):
    for topic in ("toll", "boat"):
        book.play(play.Bargain("Mira", "Voss", about=topic, die=4))
    gm.tab("Allow a second try")
    gm.shows("#heard", "toll")
    gm.fill({"Topic": "toll"})
    book.play(play.SituationChanged("Voss", about="toll"))
    gm.lacks("#heard", "toll")
    gm.press("Allow a second try", "#heard")
    assert ("Choose again" in objection(gm), played(book).count("changed")) == (True, 1)


def test_editing_a_list_leaves_its_saved_items_whole(gm, server, book):
    saved = ["+2 gift of 1,000 gold", "+1 rings, 3 of them", "charm 2"]
    server.play("call", kind="bargain", body={"hero": "Mira", "npc": "Voss", "modifiers": saved})
    gm.go("view=calls&call=1")
    gm.fill({"Modifiers": ", ".join([*saved, "-1 late"])})
    with gm.page.expect_request("**/api/call/edit") as sent:
        gm.press("Save")
    assert sent.value.post_data_json["body"]["modifiers"] == [*saved, "-1 late"]

    skills = ("Lore (ships, tides)", "Reading, writing")
    book.play(play.Edit("Voss", skills=skills))
    gm.go("view=character&id=3&tab=edit")
    gm.fill({"Skills": ", ".join([*skills, "Craft (rope, sail),Influence"])})
    gm.press("Save", "#sheet")
    assert book.card("Voss").skills == (*skills, "Craft (rope, sail)", "Influence")
