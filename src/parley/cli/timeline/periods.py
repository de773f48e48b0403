"""The options that choose a part of the story."""

import re

from parley.cli.options import flag, text
from parley.errors import BadInputError

SCENES = text("--scenes", "One scene or a range, as in 3, 3-7 or 3-.", "RANGE")
LAST_NIGHT = flag("--last last_night", "Only the last night of play.")


def scene_range(typed: str) -> tuple[int, int | None]:
    if not (match := re.fullmatch(r"(\d{1,9})(?:(-|\.\.)(\d{1,9})?)?", typed)):
        raise BadInputError(f"“{typed}” is not a range of scenes.", "Write it like 3, 3-7 or 3-")
    last = match[3] if match[2] else match[1]
    return int(match[1]), int(last) if last else None
