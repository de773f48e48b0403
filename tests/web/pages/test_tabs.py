"""What the other tests of the pages rely on in the page that they are given."""

from playwright.sync_api import expect

from tests.helpers.browsing import USUAL_SIZE, Screen
from tests.helpers.tabs import Tab


def test_an_emptied_tab_keeps_nothing_and_an_altered_one_is_not_handed_on(server, browser):
    gm, url = Screen(tab := Tab(browser)), f"{server.gm_url}&view=character&id=3&tab=edit"
    tab.open(url, USUAL_SIZE)
    expect(gm(":hover")).to_have_count(0)
    gm.fill({"Note": "Never saved"})
    tab.evaluate("localStorage.theme = sessionStorage.theme = window.theme = 'dark'")
    assert tab.empty()
    tab.open(url, USUAL_SIZE)
    assert tab.evaluate("localStorage.theme ?? sessionStorage.theme ?? window.theme") is None
    assert gm.field("Note").input_value() == ""
    tab.add_init_script("window.theme = 'dark'")
    assert not tab.empty()
    tab.context.close()


def test_axe_reads_the_colours_of_a_page_that_is_otherwise_unpainted(server, visit):
    gm = visit(server.gm_url)
    gm("#stage h1").evaluate("heading => heading.style.color = '#eee'")
    assert [rule for rule, _ in gm.serious_faults()] == ["color-contrast"]
