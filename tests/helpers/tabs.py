"""A page of Chromium's that one test can hand on to the next, with the files that it has kept."""

from playwright.sync_api import Error

from tests.helpers import patience

# Time stands still on a page, so a slow machine sees what a quick one does: no message leaves, no
# request is given up, and no key is too old to play. Only the short pauses pass, in haste, and a
# second before each click. A test of what time brings installs `page.clock`, and moves that itself.
STILL_TIME = """{
    const [after, SHORT, LONG, NEVER] = [setTimeout.bind(window), 200, 2000, 2 ** 31 - 1];
    window.real = { setTimeout: after, isOver: false };
    window.setTimeout = (act, delay, ...more) =>
        after(() => real.isOver || act(...more), delay >= LONG ? NEVER : Math.min(delay, SHORT));
    let now = Date.now();
    Date.now = () => now;
    performance.now = () => 0;
    addEventListener("click", () => (now += 1000), true);
}"""
# Animations end at once, but for the one that takes its element away: that waits for the test.
# A page is laid out and takes clicks as ever, but it is painted only while axe reads its colours.
STILL_LOOKS = """{
    const styles = new CSSStyleSheet();
    styles.replaceSync(`
        * { transition: none !important; caret-animation: manual }
        :not(.unmasking) { animation-duration: 0s !important; animation-delay: 0s !important }
        .unmasking { animation-play-state: paused !important }
        @media screen { html:not([data-painted]) { opacity: 0 } }`);
    document.adoptedStyleSheets = [styles];
}"""
# With no timers the page never looks for its server again, so it can wait for the next test.
EMPTY = """() => {
    real.isOver = true;
    localStorage.clear();
    sessionStorage.clear();
}"""
# What these leave behind is gone after `empty` and `open`. Any other use may outlast those.
TRACELESS = {
    *("reload", "go_back", "url", "set_viewport_size", "emulate_media"),
    *("locator", "get_by_label", "keyboard", "evaluate", "wait_for_timeout"),
    *("expect_request", "expect_navigation", "expect_download"),
}


class Tab:
    """Playwright's page, alone in its context. `faults` are script errors and policy breaches."""

    def __init__(self, browser, **options):
        context = browser.new_context(**options)
        context.set_default_timeout(patience.SECONDS * 1000)
        context.add_init_script(STILL_TIME + STILL_LOOKS)
        self.faults, self._is_altered = [], bool(options)
        self._page = page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and self.faults.append(m.text))

    def __getattr__(self, name):
        self._is_altered |= name not in TRACELESS
        return getattr(self._page, name)

    def open(self, url, viewport, **media):
        if self._page.viewport_size != viewport:
            self._page.set_viewport_size(viewport)
        self._page.emulate_media(media="null", forced_colors="null", contrast="null", **media)
        self._page.goto(url)
        # Chromium may have put the pointer in a corner, or where the last test left it.
        self._page.mouse.move(-1, -1)

    def empty(self):
        """Whether it is now as good as new."""
        if self._is_altered or len(self._page.context.pages) > 1:
            return False
        try:
            self._page.evaluate(EMPTY)
        except Error:
            return False
        return not self.faults
