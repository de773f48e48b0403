"""Reading and wording a promise's due date, which is kept in seconds of game time."""

import re

from parley.errors import BadInputError
from parley.table import Moment, Span, Unit, limits
from parley.table.time import DAY, day_number, length
from parley.table.words import fold

_A_DAY = r"day ?([0-9]{1,12})"


def read_due(now: Moment, typed: str | None) -> int | None:
    """From now, as in `3 days`, or the end of a day, as in `day 12`. None if nothing is typed."""
    if not (text := _bare(typed)):
        return None
    if day := re.fullmatch(_A_DAY, text):
        return limits.within(int(day[1]), "The day that it is due", 1, limits.SPAN) * DAY - 1
    span = Span.parse("1 day" if text == "tomorrow" else text)
    if span.unit is Unit.SCENE:
        raise BadInputError(
            "A due date is in game time, which scenes do not move.",
            "Write it like “3 days” or “day 12”",
        )
    return now.seconds + span.seconds


def time_allowed(typed: str | None) -> int | None:
    """In seconds, where the due date is a length of time and not a day."""
    return None if re.fullmatch(_A_DAY, _bare(typed)) else read_due(Moment(), typed)


def _bare(typed: str | None) -> str:
    return fold(typed or "").removeprefix("in ").removeprefix("by ")


def day_of(seconds: int) -> str:
    return f"day {day_number(seconds)}"


def end_of_day(now: Moment) -> int:
    """The last second of today. Whatever falls due by then is due."""
    return day_number(now.seconds) * DAY - 1


def due_words(due: int | None, now: Moment) -> str:
    if due is None:
        return ""
    days_apart = length(abs(day_number(due) - day_number(now.seconds)) * DAY)
    if due < now.seconds:
        return f"overdue by {days_apart}" if days_apart else "overdue since today"
    if due <= end_of_day(now):
        return "due today"
    return f"due on {day_of(due)}, in {days_apart}"
