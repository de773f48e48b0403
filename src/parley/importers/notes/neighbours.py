"""What the lines around a line say of its title."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from parley.importers.details import SECRET_NAME
from parley.importers.notes.outline import BODY, PARAGRAPH, RATED, UNTITLED, Line
from parley.importers.notes.titles import (
    NAME_LABEL,
    Kind,
    Title,
    overlap,
    title_of,
)

_LABELLED = re.compile(r"[^:,.]{2,30}:(?: |$)")
SAVES = re.compile(r"sav(?:es?|ing)\b", re.IGNORECASE)
_SIZE = r"(?:[lnc][gne]? ?)?(?:tiny|small|medium|large|huge|gargantuan|colossal)"
_TYPE_LINE = re.compile(rf"{_SIZE}[^.:\d]{{3,70}}$", re.IGNORECASE)
_OF_A_SESSION = re.compile(r"[-–—:] (?:session|episode|chapter) \d", re.IGNORECASE)
_ORIGIN = re.compile(r"(?:origin|class|race) ", re.IGNORECASE)
_OPENS_STATS = re.compile(
    rf"{_SIZE}|(?:fe)?male\b|(?:armou?r class|ac|hit points|hp|hit dice|hd|level|cr|xp|size|type"
    r"|race|class|origin|init|perception)\b|.*\(L ?: ?\d",
    re.IGNORECASE,
)


def settle_titles(lines: list[Line]) -> None:
    if lines and lines[0].rank == 1 and _OF_A_SESSION.search(lines[0].text):
        lines[0].title = Title(Kind.THINGS)
    _settle_secret_names(lines)
    _settle_labels(lines)
    _settle_stat_blocks(lines)


def _is_labelled(line: Line) -> bool:
    """A bare `NPCs:` is no label among others, but the head of a list."""
    is_a_head = line.is_heading or (line.title.kind is Kind.PEOPLE and line.text.endswith(":"))
    return not is_a_head and bool(_LABELLED.match(line.text))


def _stretches(lines: list[Line]) -> Iterator[list[Line]]:
    """Each heading, with the lines up to the next."""
    starts = [0, *(n for n, line in enumerate(lines) if line.is_heading and n), len(lines)]
    return (lines[start:end] for start, end in pairwise(starts) if start < end)


def _settle_secret_names(lines: list[Line]) -> None:
    """Players will see the name, so a heading's is kept where the one under it is a secret."""
    for head, *rest in _stretches(lines):
        for line in rest if head.is_heading and head.title.kind is Kind.NAME else ():
            is_secret = line.is_hidden > head.is_hidden or SECRET_NAME.search(line.text)
            is_another = NAME_LABEL.match(line.text) and not overlap(line.title.name, head.text)
            if is_secret and is_another:
                line.title = Title(Kind.PERSONAL)


def _settle_labels(lines: list[Line]) -> None:
    """In a run of labelled lines, a label that we do not know is still no name."""
    before, firsts = None, set()
    for is_run, run in groupby(lines, _is_labelled):
        labels = list(run)
        titles = [title_of(line.text, False) for line in labels] if is_run else []
        if titles and before and before.rank == BODY and titles[0] in firsts:
            # The labels begin again, so the line over them is the next name.
            title = title_of(before.text, False)
            if title.is_proper and title.name == before.text:
                before.rank, before.title = PARAGRAPH, title
        firsts.update(titles[:1])
        share = 1.5 if before and before.title.kind is Kind.PEOPLE else 3
        if sum(title.kind is not Kind.NAME for title in titles) * share >= len(labels):
            # The first may be the name that the rest are about, if no name stands over it.
            is_named = before is not None and before.title.kind is Kind.NAME
            for line in labels[not is_named and " " in labels[0].title.name :]:
                if line.title.kind is Kind.NAME and not NAME_LABEL.match(line.text):
                    line.title = UNTITLED
        before = labels[-1]


def _settle_stat_blocks(lines: list[Line]) -> None:
    """A stat block is full of capitals and bold type, and only its own title is a name."""
    heading = ""
    for line in lines:
        heading = line.text if line.is_heading else heading
        line.has_abilities &= bool(line.block) or not SAVES.match(heading)
    for line, following in pairwise(lines):
        is_title = _TYPE_LINE.match(following.text) or RATED.fullmatch(line.text)
        is_a_type = _TYPE_LINE.match(line.text.partition(",")[0])
        if is_title and not (is_a_type or line.is_heading or line.cells or line.text[-1:] == "."):
            title = title_of(line.text)
            is_race = re.search(r"\d$", line.text.partition("CR")[0])
            if RATED.fullmatch(line.text) and title.name[:1].isupper() and title.kind is Kind.OTHER:
                title = Title(Kind.NAME, title.name, True)
            if title.is_proper and not (is_race and not RATED.fullmatch(line.text)):
                line.rank, line.title = min(line.rank, PARAGRAPH), title
    for stretch in _stretches(lines):
        is_listing = stretch[0].title.kind is Kind.PEOPLE
        if any(line.has_abilities for line in stretch):
            titles = _block_titles(stretch)
            for line in stretch:
                is_kept = line.is_heading or NAME_LABEL.match(line.text) or line.number in titles
                if line.title.kind is Kind.NAME and not (
                    is_kept or (is_listing and line.is_set_off)
                ):
                    line.title = Title(Kind.OTHER)


def _block_titles(lines: Sequence[Line]) -> set[int]:
    """For each set of abilities, the number of the last name before it that stats follow."""
    titles: set[int] = set()
    best = None
    for n, line in enumerate(lines):
        if line.title.kind is Kind.NAME:
            near = lines[n : n + 3]
            opens = any(each.has_abilities or _OPENS_STATS.match(each.text) for each in near)
            is_bare = (len(line.text) < 80 and line.text[-1] != ".") or line.has_abilities
            # The line after a title says what the creature is, whatever its capitals.
            is_settled = best is not None and (
                NAME_LABEL.match(best.text)
                or RATED.fullmatch(best.text)
                or line.number == best.number + 1
                or (best.is_heading and line.is_set_off)
                or _ORIGIN.match(line.text)
            )
            if best is None or (opens and is_bare and not is_settled):
                best = line
        if line.has_abilities and best:
            titles.add(best.number)
            best = None
    return titles
