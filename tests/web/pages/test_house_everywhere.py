"""The whole product follows a campaign's ladders and numbers, and shows none of the book's."""

import html
import re
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect

from parley import campaign as play
from parley.campaign import Campaign
from parley.diplomacy import Deal, Relationship
from tests.helpers.cast import seated
from tests.helpers.ladders import MANY, MANY_DEALS, TWO, TWO_DEALS
from tests.helpers.terminal import commands
from tests.world.test_house import completions

TABLES = {
    "nine": {"preset": "original"},
    "two": {"preset": "pathfinder", "ladder": TWO, "deals": TWO_DEALS, "befriend_successes": 1},
    "many": {"ladder": MANY, "deals": MANY_DEALS, "befriend_successes": 7, "befriend_failures": 5},
}
# “Even” is also plain English, and a group has an “ally” on any ladder.
PRINTED = {*Relationship, *Deal} - {"even", "ally"}

EVENING = """
add Rook --level 1 --wisdom 0 --attitude {hardest}
add Sable --level 3 --wisdom 1
add Wren --hero --diplomacy 2
import people.csv
group add Watch Voss Rook
group add Council Ilse Sable Rook --decides alone
reveal npc Voss
reveal npc Ilse
reveal relationship Mira Voss
reveal relationship Tobin Voss --as {easiest}
relate Tobin Ilse --as {hardest} --failures 1
relate party Voss --as {hardest}
odds bargain Mira Voss --deal {worst} --claim {best}
odds bargain Mira Council
odds befriend Mira Voss --scenes 5
odds bargain --level 3 --wisdom 1 --bonus 4 --house ladder={ladder} --house deals={deals}
advise deal Voss
advise bargain Mira Voss --scenes 4
bargain Mira Voss --about toll --deal {worst} --offer gold --ask passage --total {just_short}
counter make --terms wine
counter take
bargain Mira Voss --about map --deal {worst} --claim {best} --roll 20,1 --total 90
bargain Wren Watch --about gate --aid Mira --total 90
befriend Mira Voss --total 90
announce
befriend Tobin Voss --total -9
bargain Wren Sable --about all --total -20
hostile Wren Sable
reopen Sable
negotiate Mira Ilse --seed 1
deed "Saved the mill" --pleases Council --angers Voss --great
promise keep 1 --effect step
lie expose 1 --effect step
motion open Council --about tax
motion set Ilse --deal {best}
odds motion Mira
motion call Mira --seed 1
motion show
clock start Mira Ilse --defense 1 --successes 1
clock try Mira Ilse --total 9
scene
bargain Mira Voss --about ford --deal {worst} --roll 9
refill
status
list
show Voss
show Mira
players
log
export cast
export grid
export recap
export recap --players
export obsidian notes
check
"""


@pytest.fixture(params=TABLES)
def book(request, tmp_path):
    with Campaign.create(tmp_path / "table.parley") as campaign:
        campaign.play(play.SetHouseRules(TABLES[request.param]))
        yield seated(campaign)


@pytest.fixture
def house(book):
    return book.status().house


def strays(house, texts):
    """Each place that shows a word, or a kind of luck, that this table does not have."""
    words = [
        w for w in PRINTED if w not in house.relationship_ladder and w not in house.deal_ladder
    ]
    words += ["conviction"] * (not house.conviction) + ["tak(?:e|ing) 5"] * (not house.take_5)
    stray = re.compile(rf"\b(?:{'|'.join(words)})\b.{{0,60}}", re.IGNORECASE)
    return {place: found[0] for place, text in texts.items() if (found := stray.search(text))}


def play_evening(house, cli):
    """What each command printed."""
    ladder, deals = house.relationship_ladder, house.deal_ladder
    Path("people.csv").write_text(
        f"name,level,wisdom,attitude\nOdo,1,0,{ladder.easiest}\nPim,2,1,hostile\nQuill,1,1,\n"
    )
    hardest_bargain = house.bargain_base + 5 + ladder.rungs[-1].modifier + deals.rungs[-1].modifier
    words = {
        **{"easiest": ladder.easiest, "hardest": ladder.hardest, "ladder": house.ladder},
        **{"best": deals.easiest, "worst": deals.hardest, "deals": house.deals},
        "just_short": str(hardest_bargain - 1),
    }
    quoted = {key: shlex.quote(word) for key, word in words.items()}
    return {line: cli(line.format(**quoted)) for line in EVENING.strip().splitlines()}


def test_an_evening_in_a_terminal(house, book, cli):
    printed = play_evening(house, cli)
    printed |= {str(note): note.read_text(encoding="utf-8") for note in Path("notes").rglob("*.md")}
    ladder = house.relationship_ladder
    attitudes = [book.card(name).attitude for name in ("Odo", "Pim", "Quill", "Sable")]
    assert attitudes == [ladder.easiest, ladder.enemy, ladder.neutral, ladder.neutral]
    assert f"of {house.befriend_successes}" in printed["show Voss"]
    assert ladder.easiest in printed["players"]
    # The journal has the entry that set the rules, which names those that it replaced.
    for line in ("log", "export recap"):
        printed[line] = printed[line].partition("Rook")[2]
    assert strays(house, printed) == {}


@pytest.mark.parametrize("then", [{"preset": "book"}, {"ladder": "x -1, y 1", "deals": "p 0, q 9"}])
def test_an_evening_outlives_its_ladders(house, book, cli, then):
    play_evening(house, cli)
    cli("bargain Mira Ilse --about late --deal even --award counter-offer")
    history = book.log()
    book.play(play.SetHouseRules(then))
    assert book.log()[:-1] == history
    for line in (
        "status",
        "show Voss",
        "players",
        "motion show",
        "export recap",
        "counter take --number 1",
    ):
        cli(line)
    now = book.status().house.relationship_ladder
    assert {each.relationship for each in book.card("Voss").standings} <= set(now)
    cli("export json all.json")
    cli("restore all.json again.bak")
    cli("check again.bak")


def test_help_and_completion(house, cli):
    helps = {}
    for name, command in commands().items():
        # An example has to run on the demo, and `house` and `new` are where rules are chosen.
        if name not in ("house", "new"):
            helps[name] = re.sub(r"Example:\n.*", "", cli(f"{name} --help"))
        for param in command.params:
            if (
                param.name in ("deal", "claim", "attitude", "relationship")
                and "--" in param.opts[0]
            ):
                ladder = (
                    house.deal_ladder
                    if param.name in ("deal", "claim")
                    else house.relationship_ladder
                )
                offered = completions(f"{name} {param.opts[0]}")
                assert [ladder.read(word) for word in offered] == list(ladder), name
    # The stances of a fight keep their words.
    del helps["stance"]
    # Help also says what the rules mean by an enemy.
    helps = {
        name: re.sub(r"(?i)an?\s+enemy|hero's enemy", "", text) for name, text in helps.items()
    }
    assert strays(house, helps) == {}
    assert ("conviction" in cli("spend --help")) == house.conviction
    assert ("5 or 10" in cli("advise bargain --help")) == house.take_5


def test_every_page(house, server, cli):
    play_evening(house, cli)
    pages, waiting = {}, ["view=home"]
    while waiting:
        address = waiting.pop()
        if address in pages:
            continue
        # The sides are the same on every page, so the first stands for the rest.
        page = server.gm.get(f"/gm?{address}{'&middle=true' * bool(pages)}")
        assert page.status_code == 200, address
        pages[address] = re.sub(r"<[^>]*>|\s+", " ", page.text)
        for link in re.findall(r'href="\?([^"]*)"', page.text):
            kept = re.findall(r"\b(?:view|id|tab)=\w+", html.unescape(link))
            waiting.append("&".join(sorted(kept, reverse=True)))
    assert len(pages) > 30
    pages["players' own"] = re.sub(r"<[^>]*>", " ", server.player.get("/player").text)
    # These two show the rules that were replaced, and those that could be chosen.
    del pages["view=journal"], pages["view=settings"]
    assert strays(house, pages) == {}


# The ends of the range, since a browser is slow.
@pytest.mark.parametrize("book", ["two", "many"], indirect=True)
def test_a_bargain_a_friendship_and_advice_on_a_tablet(house, server, book, cli, visit):
    ladder, deals = house.relationship_ladder, house.deal_ladder
    for line in ("reveal npc Voss", "reveal relationship Mira Voss"):
        cli(line)
    book.play(play.Relate("Mira", "Voss", ladder.hardest))
    tablet = {"viewport": {"width": 820, "height": 1100}}
    gm, player = visit(server.gm_url, **tablet), visit(server.player_url)
    gm.follow("Captain Voss", "#cast")
    before_the_deal = house.bargain_base + 5 + ladder.modifier(ladder.hardest)
    difficulty = gm("[data-difficulty]").first
    expect(difficulty).to_have_text(str(before_the_deal + deals.modifier(deals.neutral)))
    gm.keys("2")
    expect(difficulty).to_have_text(str(before_the_deal + deals.rungs[1].modifier))
    gm.press("Roll")
    assert book.log()[-1].report["difficulty"] == before_the_deal + deals.rungs[1].modifier
    seen = {}
    for tab in ("Bargain", "Befriend", "Long-run odds"):
        gm.tab(tab)
        for answer in gm("[data-answer]:visible").all():
            expect(answer).to_contain_text("%")
        assert gm.page.evaluate("document.documentElement.scrollWidth") <= 820
        seen[tab] = gm("#stage").text_content()
    player.shows("#view", ladder.hardest)
    assert strays(house, seen | {"players": player("#view").text_content()}) == {}
