"""Programs keep working: nothing in surface.txt may disappear."""

from tests.surface import released, surface


def lacking(names, wanted):
    gone = [name for name in wanted if name not in names]
    return gone + [(n, p) for n in wanted if n in names for p in wanted[n] if p not in names[n]]


def test_nothing_that_was_released_has_gone():
    assert lacking(surface(), released()) == []


def test_everything_public_is_listed():
    assert lacking(released(), surface()) == [], "add them with `python -m tests.surface`"
