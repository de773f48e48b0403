"""Text as Discord takes it: nothing in it is markup, and no message is too long."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from parley.table.words import one_line
from parley.views.recaps.shapes import Recap

MOST = 2_000
# A character takes at most two places: an escape and itself, or the two halves of an emoji.
_LINE = MOST // 2 - 10
# Emphasis, code, spoilers, quotes, headings, links, mentions and emoji; then the start of a list.
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]@]|:(?=\S)|^[-+]|(?<=\d)\.(?= )")


def plain_lines(text: str) -> list[str]:
    lines = (one_line(line).strip() for line in text.splitlines())
    pieces = (piece for line in lines for piece in textwrap.wrap(line, _LINE))
    return [_MARKUP.sub(r"\\\g<0>", piece) for piece in pieces]


def recap_lines(recap: Recap) -> Iterator[str]:
    yield from (f"## {line}" for line in plain_lines(recap.title))
    for section in recap.sections:
        yield from (f"**{line}**" for line in plain_lines(section.heading))
        for happening in section.happenings:
            for n, line in enumerate(plain_lines(happening.text)):
                yield f"  {line}" if n else f"- {line}"
    if recap.is_cut_short:
        yield "*The rest is too long to post.*"


def packed(lines: Iterable[str]) -> list[str]:
    """As few messages as will hold the lines."""
    messages: list[str] = []
    for line in lines:
        if messages and _length(joined := f"{messages[-1]}\n{line}") <= MOST:
            messages[-1] = joined
        else:
            messages.append(line)
    return messages


def _length(text: str) -> int:
    """Discord does not say how it counts, so this is the stricter way."""
    return len(text.encode("utf-16-le")) // 2
