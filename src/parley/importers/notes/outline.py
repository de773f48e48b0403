"""A text's lines, and the sections that its headings, bold leads and lists open."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from parley.importers.notes.titles import (
    Kind,
    Title,
    words_in,
)

# A line's rank is 1 to 6 for a heading. Paragraphs and list items rank lower as they are indented.
BOLD, PARAGRAPH, BODY = 7, 8, 1_000
UNTITLED = Title(Kind.OTHER)
DASHED = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2} [-–—] [^\W\d]")
# What follows a link that only opens a phrase, as in `[[Dora]]'s cook`.
GOES_ON = re.compile(r"['’]| (?!and )[a-z]")
RATED = re.compile(r"[^:;]{2,60}(?:CR|Creature|NPC|CREATURE) ?[-–−]?[\d/½¼⅓⅛]+\)?(?:/MR \d+)?")


@dataclass(slots=True)
class Line:
    """`table` is the number of its table's first line, and `block` a statblock's own text.

    `spans` are its links and what it has in bold type. `beside` is a second name that it holds.
    """

    number: int
    text: str
    rank: int = BODY
    title: Title = UNTITLED
    is_set_off: bool = False
    cells: tuple[str, ...] = ()
    table: int = 0
    block: str = ""
    has_abilities: bool = False
    is_hidden: bool = False
    spans: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    beside: str = ""

    @property
    def is_heading(self) -> bool:
        return self.rank < BOLD

    @property
    def is_linked(self) -> bool:
        return any(self.title.name in each for each in self.links[:2])

    @property
    def is_dashed(self) -> bool:
        """The dash in `hob - ferryman` sets a name off, as its capital would have."""
        return self.text[:1].islower() and bool(DASHED.match(self.text))


@dataclass(slots=True)
class Section:
    """`lines` begin with the one that opens it, and run on through its children's.

    `blocks` counts the stat blocks among them.
    """

    lead: Line
    lines: list[Line] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)
    blocks: int = 0

    @property
    def kind(self) -> Kind:
        return self.lead.title.kind

    @property
    def name(self) -> str:
        return self.lead.title.name

    def descendants(self) -> Iterator["Section"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def outline(lines: Sequence[Line], title: Title) -> Section:
    """The whole text as one section, under this title."""
    open_ = [Section(Line(0, "", 0, title))]
    for line in lines:
        # A table is no part of the last item of a list above it.
        while line.table and open_[-1].lead.rank > PARAGRAPH:
            open_.pop()
        if line.rank < BODY:
            while len(open_) > 1 and _closes(line, open_[-1], open_[-2]):
                open_.pop()
            open_[-1].children.append(section := Section(line))
            open_.append(section)
        for section in open_:
            section.lines.append(line)
            section.blocks += line.has_abilities
    return open_[0]


def _closes(line: Line, section: Section, parent: Section) -> bool:
    """A section ends at a line of its own rank or higher, unless that line goes on about it."""
    lead, kind = section.lead, line.title.kind
    # Someone who is described between two stat blocks has no part in the second.
    is_between = section.kind is Kind.NAME and lead.rank > 1 and RATED.fullmatch(line.text)
    if is_between and kind is Kind.NAME and parent.blocks > section.blocks:
        return True
    if section.kind is not Kind.NAME:
        # A whole sentence before a list does not say what the list is.
        if lead.rank == PARAGRAPH and lead.text.endswith(".") and lead.text.count(" ") > 3:
            return True
        is_aside = not lead.is_heading and section.kind is not Kind.PEOPLE
        return line.rank <= lead.rank or (is_aside and lead.rank == BOLD and line.rank == PARAGRAPH)
    if line.rank > lead.rank:
        # Bold type that was forgotten does not make an entry a part of the one before it.
        is_alike = line.title.is_proper and DASHED.match(line.text) and DASHED.match(lead.text)
        is_bare = line.text.partition(" (")[0] == line.title.name and len(section.lines) > 2
        is_next = is_alike or (line.title.is_proper and is_bare and parent.kind is Kind.PEOPLE)
        return (lead.rank, line.rank) == (BOLD, PARAGRAPH) and bool(is_next)
    if DASHED.match(line.text) and DASHED.match(lead.text) and kind is Kind.OTHER:
        return True
    if kind is Kind.NAME:
        # `Ilse is a warden`, under `Ilse Marr`.
        is_prose = not line.is_set_off and len(line.text) > len(line.title.name) + 20
        return not (is_prose and set(words_in(line.title.name)) <= set(words_in(section.name)))
    if line.is_heading:
        is_theirs = parent.kind is not Kind.NAME or section.blocks or len(section.lines) == 1
        is_level = line.rank == lead.rank or not lead.is_heading
        return not (kind is Kind.PERSONAL and is_theirs and is_level)
    return kind is Kind.PEOPLE or (lead.rank > PARAGRAPH and kind is not Kind.PERSONAL)
