"""Nights of play, in real time.

A night runs from six in the morning to six the next, by this machine's clock. Since it does not
depend on when the other entries were made, a hidden action never joins or splits two nights.
"""

from datetime import UTC, date, datetime, time, timedelta

_DAWN = 6


def night_of(at: str | None) -> str | None:
    """The date on which the night began, as in `2026-03-14`. None for an entry with no time."""
    try:
        local = datetime.fromisoformat(at or "").astimezone().replace(tzinfo=None)
        return (local - timedelta(hours=_DAWN)).date().isoformat()
    except (ValueError, OverflowError):
        return None


def start_of(night: str) -> str:
    """The night's first moment, in the form in which the journal keeps times."""
    dawn = datetime.combine(date.fromisoformat(night), time(_DAWN))
    return dawn.astimezone(UTC).isoformat(timespec="microseconds")


def night_words(night: str | None) -> str:
    if night is None:
        return "Before dates were kept"
    day = date.fromisoformat(night)
    return f"{day:%A} {day.day} {day:%B %Y}"
