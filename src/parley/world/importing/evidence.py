"""The signs that a row is a character from an earlier file: its id, its cells and its place."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import PurePosixPath

from parley.world.importing.claims import FIELDS, NO_LEANING, same
from parley.world.importing.readings import FOUNDRY, PASTED, PIPED, Reading
from parley.world.importing.rows import Earlier, Row
from parley.world.sources import Source

TYPED = ("note", "attitude")
# An id that only counts the rows: 7, npc-7, B or iv.
_COUNTER = re.compile(r"[a-z]{0,9}[ _#.-]?\d+|[a-z]{1,2}|[ivx]+", re.IGNORECASE)
# What a browser, a file manager or a GM adds to a copy's name. A bare number may be another town's.
_COPY = re.compile(
    r"^copy of | ?\((?:\d+|(?:\w+ )?copy(?: \d+)?)\)|(?: -)? copy(?: \d+)?\b|[ _-]v\d+\b"
)


def published_id(form: str, origin: str, mark: str) -> tuple[str, str] | None:
    """An id that holds wherever the file goes. A counter is only a place in a list."""
    if form == FOUNDRY:
        return (FOUNDRY, mark) if mark and not mark.isdigit() else None
    return (origin, mark) if origin and mark and not _COUNTER.fullmatch(mark) else None


def is_in_words(mark: str) -> bool:
    return bool(mark) and not re.search(r"\d", mark) and not _COUNTER.fullmatch(mark)


def is_alike(row: Row, earlier: Earlier) -> bool:
    if earlier.source.said is not None:
        return row.claims == earlier.said
    # Format 1 leaves only the whole character to go by.
    stats = (field for field in row.claims if field in FIELDS and field not in TYPED)
    return all(same(row.claims[field], earlier.said.get(field)) for field in stats)


def _agreeing(row: Row, earlier: Earlier) -> list[bool]:
    """Whether each cell that both have filled is the same, less those that fit almost anyone."""

    def lines(value: object) -> set[str]:
        return set(str(value).splitlines())

    return [
        not lines(value).isdisjoint(lines(earlier.said[field]))
        for field, value in row.claims.items()
        if field in earlier.said and field != "hero" and value != NO_LEANING
    ]


def mostly_agree(pairs: Sequence[tuple[Row, Earlier]]) -> bool:
    """Whether at least half of the cells that both versions have filled are the same."""
    agreeing = [agrees for pair in pairs for agrees in _agreeing(*pair)]
    return sum(agreeing) * 2 >= len(agreeing)


def is_that_namesake(row: Row, earlier: Earlier) -> bool:
    """Where several share a name, it takes one more thing in common, if there could be any."""
    mark = row.found.source_id
    if row.claims == earlier.said or (mark == earlier.source.id and is_in_words(mark)):
        return True
    agreeing = _agreeing(row, earlier)
    return any(agreeing) or not agreeing


def stands_where_it_stood(row: Row, earlier: Earlier, file: Sequence[Row]) -> bool:
    """Whether it has that place among its namesakes, and follows someone who was added before."""
    above = [each.character for each in takewhile(lambda r: r is not row, file) if each.character]
    is_in_order = not above or above[-1] < earlier.character
    return is_in_order and row.occurrence == earlier.source.occurrence


def is_renamed(row: Row, earlier: Earlier) -> bool:
    """An id such as `warden` can pass to a successor, so most cells must agree as well."""
    agreeing = _agreeing(row, earlier)
    return sum(agreeing) * 2 > len(agreeing)


def could_be(row: Row, earlier: Earlier) -> bool:
    ours = published_id(row.reading.format, row.found.origin, row.found.source_id)
    theirs = published_id(earlier.source.format, earlier.source.origin, earlier.source.id)
    if ours and earlier.source.id and earlier.source.said is None and not theirs:
        # Format 1 did not note which edition an id was from.
        return is_alike(row, earlier)
    return not (ours and theirs) or ours == theirs


@lru_cache(maxsize=64)
def bare_name(file: str) -> str:
    """A file's name without its folder, its extension, or what marks it as a copy."""
    stem = PurePosixPath(file).stem.casefold()
    return _COPY.sub("", stem) or stem


def places_of(file: Reading | Source) -> list[str]:
    return [file.file, f"{file.folder}/{PurePosixPath(file.file).name}"][: 1 + bool(file.folder)]


def is_same_place(reading: Reading, source: Source) -> bool:
    if reading.file in (PASTED, PIPED):
        return False
    if reading.folder and source.folder:
        return places_of(reading)[1] == places_of(source)[1]
    return reading.file == source.file
