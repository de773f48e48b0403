"""A pytest plugin that marks what a test needs, so that `-m` can leave it out where that lacks."""

from fnmatch import fnmatchcase

import pytest

# Patterns of test ids, and why each cannot run on Windows.
POSIX_ONLY = {
    "tests/test_docs.py::test_terminal_examples*": "the manual's examples are for a POSIX shell",
}


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: it drives Chromium")
    config.addinivalue_line("markers", "posix: it cannot run on Windows")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if any(fnmatchcase(item.nodeid, pattern) for pattern in POSIX_ONLY):
            item.add_marker("posix")
