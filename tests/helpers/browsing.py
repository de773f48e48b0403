"""Chromium on a running server."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Error, expect, sync_playwright

from parley.web.assets import STATIC
from scripts.browser import launch
from tests.helpers import patience
from tests.helpers.tabs import Tab

expect.set_options(timeout=patience.SECONDS * 1000)

USUAL_SIZE = {"width": 1280, "height": 720}
# What is still busy once patience has run out. Playwright's own waits look too seldom.
STILL_BUSY = """async patience => {
    // A fold tells of its opening or closing a moment later, and folds do so in turn.
    await new Promise(told => {
        Object.assign(document.createElement("details"), { ontoggle: told, open: true });
    });
    const isShown = node => node.checkVisibility() && node.offsetWidth * node.offsetHeight > 0;
    const busy = () => document.querySelector("[aria-busy=true]")
        ?? [...document.querySelectorAll("[data-outdated]")].find(isShown);
    for (let waited = 0; busy() && waited < patience; waited += 10) {
        await new Promise(later => real.setTimeout(later, 10));
    }
    return busy()?.outerHTML.slice(0, 200) ?? null;
}"""
END_ANIMATIONS = "() => document.getAnimations().forEach(each => each.finish())"
PROBE = "async () => (await fetch('/probe')).status"
GO = f"async address => (await import('{STATIC}/screen.js')).go(address, {{ discard: true }})"
# Left to itself, axe spends a quarter of its time in parsing the same few colours.
PARSE_COLOURS_ONCE = """() => {
    const [{ prototype }, parsed] = [axe.commons.color.Color, new Map()];
    const parse = prototype.parseString;
    prototype.parseString = function (text) {
        if (!parsed.has(text)) parsed.set(text, parse.call(new this.constructor(), text));
        const { r, g, b, alpha } = parsed.get(text);
        return Object.assign(this, { r, g, b, alpha });
    };
}"""
# The whole result is large and slow to hand over, so it is sifted in the page.
VIOLATIONS = """async ([exclude, options]) => {
    const brief = { resultTypes: ["violations"], selectors: false, preload: false };
    document.documentElement.toggleAttribute("data-painted", true);
    const { violations } = await axe.run({ exclude }, { ...brief, ...options });
    document.documentElement.toggleAttribute("data-painted", false);
    return violations
        .flatMap(fault => fault.nodes.map(node => [fault.id, node.html]));
}"""


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def spare_tabs():
    return []


@pytest.fixture
def visit(browser, spare_tabs, request):
    """Opens a page. A script error or a breach of the content policy fails the test.

    A page with options of its `own` is not handed on to the next test, nor is any after a failure.
    """
    tabs, failures = [], request.session.testsfailed

    def open_page(url, viewport=USUAL_SIZE, reduced_motion="no-preference", theme="light", **own):
        tabs.append(tab := spare_tabs.pop() if spare_tabs and not own else Tab(browser, **own))
        tab.open(url, viewport, color_scheme=theme, reduced_motion=reduced_motion)
        return Screen(tab)

    yield open_page
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in reversed(tabs):
        if request.session.testsfailed == failures and tab.empty():
            spare_tabs.append(tab)
        else:
            tab.context.close()
    assert faults == []


class Screen:
    """A page, worked by what it shows."""

    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        return self.page.locator(selector)

    def shows(self, selector, text):
        expect(self(selector)).to_contain_text(text)

    def lacks(self, selector, text):
        expect(self(selector)).not_to_contain_text(text)

    def follow(self, name, within="#screen"):
        self(within).get_by_role("link", name=name).first.click()
        self.settle()

    def press(self, name, within="#stage"):
        self(within).get_by_role("button", name=name).first.click()
        self.settle()

    def step(self, name):
        """Takes a step on the outcome card, from its menu if that is where it is."""
        if not self("#outcome").get_by_role("button", name=name).count():
            self("#outcome footer summary").click()
        self.press(name, "#outcome")

    def tab(self, name):
        """Opens a tab of the conversation, from under More if that is where it is."""
        if not self(".tabs").get_by_role("link", name=name).count():
            self(".tabs summary").click()
        self.follow(name, ".tabs")

    def more(self):
        """Opens or closes the fold beside Roll."""
        self("#stage .more > summary").filter(visible=True).click()
        self.settle()

    def again(self):
        self.follow("Another check", "#outcome")

    def confirm(self, answer):
        self.press(answer, "dialog")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def field(self, label):
        return self("#stage, .shelf").get_by_label(label).filter(visible=True).first

    def fill(self, values):
        for label, value in values.items():
            field = self.field(label)
            if value is True:
                field.check()
                self.settle()
                continue
            # Asking what kind of field it is would take longer than filling it.
            try:
                field.fill(str(value))
            except Error as error:
                if "Element is not an <input>" not in error.message:
                    raise
                field.select_option(value)

    def unfold(self, summary):
        self(":is(#stage, .shelf) summary").filter(has_text=summary, visible=True).first.click()

    def intercept(self, pattern, handler):
        """Gives the next such request to `handler`, once the browser is seen to intercept any."""
        self.page.route("**/probe", lambda route: route.fulfill(status=204))
        self.wait_until(lambda: self.page.evaluate(PROBE) == 204, "No request is intercepted.")
        self.page.route(pattern, handler, times=1)

    def wait_until(self, condition, failure):
        # Playwright hears from the browser only while it is being called.
        patience.wait_until(condition, failure, lambda s: self.page.wait_for_timeout(s * 1000))

    def hold(self, pattern):
        """Keeps the next such request from the server. Calling the result lets it through."""
        held = []
        self.intercept(pattern, lambda route: held.append(route))

        def release():
            self.wait_until(lambda: held, f"Nothing asked for {pattern}.")
            held.pop().continue_()
            self.settle()

        return release

    def settle(self):
        """Waits until the page has done all that it was asked, or has left for one that has."""
        while True:
            try:
                busy = self.page.evaluate(STILL_BUSY, patience.SECONDS * 1000)
                break
            except Error as error:
                if "context was destroyed" not in error.message:
                    raise
        assert busy is None

    def go(self, query):
        """Moves to a page of the GM screen as a link does, with no page load."""
        self.page.evaluate(GO, f"?{query}")
        expect(self("#notice")).to_be_empty()

    def unfold_all(self):
        self("details").evaluate_all("all => all.forEach(each => each.open = true)")
        expect(self("[data-ask]:visible [data-answer]:empty")).to_have_count(0)

    def spills(self):
        """Whether the page, or its middle column, must be scrolled sideways."""
        return self("html, #stage, .check, .person").evaluate_all(
            "boxes => boxes.some(box => box.scrollWidth > box.clientWidth)"
        )

    def serious_faults(self, rules=(), without=()):
        """What axe finds, by all of its rules or only by those named, `without` some parts."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
            self.page.evaluate(PARSE_COLOURS_ONCE)
        self.settle()
        return self.page.evaluate(
            VIOLATIONS, [list(without), {"runOnly": list(rules)} if rules else {}]
        )
