"""What a recap is made of."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from parley.errors import BadInputError
from parley.table.time import day_number

MOST_OPEN = 50


class RecapChoice(Struct, frozen=True):
    """From the `first` scene to the `last`, and with `last_night` only the last night of play.

    The recap for `players` has only what they were told. `dice` adds the rolls.
    """

    first: int = 1
    last: int | None = None
    players: bool = False
    last_night: bool = False
    dice: bool = False

    def scenes(self, present: int) -> tuple[int, int]:
        """The first and the last, among those that there are."""
        if self.last is not None and self.last < self.first:
            raise BadInputError(
                f"Scene {self.first} comes after scene {self.last}.", "Give the earlier one first"
            )
        last = present if self.last is None else min(self.last, present)
        return min(max(self.first, 1), present + 1), max(last, 0)


class Happening(Struct, frozen=True):
    """Whole sentences, or a note with its line breaks. Only the GM's recap has `secret` ones."""

    text: str
    details: tuple[str, ...] = ()
    secret: bool = False


class RecapSection(Struct, frozen=True):
    """One scene or, with no `scene`, what is still open. `when` is as in `Day 3`."""

    heading: str
    happenings: tuple[Happening, ...]
    scene: int | None = None
    when: str = ""


class Recap(Struct, frozen=True):
    title: str
    sections: tuple[RecapSection, ...]
    is_cut_short: bool = False


def scene_section(
    scene: int, title: str, seconds: int, happenings: Iterable[Happening]
) -> RecapSection:
    heading = f"Scene {scene}: {title}" if title else f"Scene {scene}"
    return RecapSection(heading, tuple(happenings), scene, f"Day {day_number(seconds)}")


def some_of(happenings: Sequence[Happening], what: str, total: int = 0) -> list[Happening]:
    """No more than a reader would read. `total` is how many there are, if not all are given."""
    rest = max(total, len(happenings)) - MOST_OPEN
    more = [Happening(f"There are more {what}: {rest:,} besides these.")] if rest > 0 else []
    return [*happenings[:MOST_OPEN], *more]


def open_section(happenings: Sequence[Happening]) -> Iterator[RecapSection]:
    if happenings:
        yield RecapSection("Still open", tuple(happenings))
