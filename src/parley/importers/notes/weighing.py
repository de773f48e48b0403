"""The chance that each section of a text is a person.

A section has points of its own, from `evidence`. It gains or loses more by those inside it, by the
title that it stands under, and by the sections that are set out as it is. The sum gives the odds.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from math import tanh
from typing import NamedTuple

from parley.importers.notes.evidence import (
    NAME_LIKE,
    Evidence,
    is_a_place,
    is_an_office,
    is_no_one,
    total,
)
from parley.importers.notes.outline import BOLD, PARAGRAPH, Line, Section
from parley.importers.notes.titles import LISTS, NAME_LABEL, TOPICS, Kind, is_short_for
from parley.table import limits

# Each point multiplies the odds by this.
_STEP = 1.5
SURE = 0.8
_STATS = re.compile(r"\bstat(?:s|istics| ?block)\b", re.IGNORECASE)


@dataclass(slots=True)
class Entry:
    """A section, with the points of its name (`looks`), of its own lines (`signs`) and in all.

    `members` are those inside it who look like people, `under` is what the nearest title above it
    that says anything says that it lists, and `block` is the line of its first stat block.
    """

    section: Section
    lead: Line
    under: Kind
    children: list["Entry"]
    members: list["Entry"]
    block: int
    looks: float
    signs: float
    points: float

    @property
    def lean(self) -> float:
        """From -1 if it is plainly nobody, to 1 if it is plainly someone."""
        return tanh((self.points - NAME_LIKE) / 5)

    @property
    def shape(self) -> tuple[int, bool]:
        return self.lead.rank, self.lead.is_set_off

    @property
    def labels(self) -> set[str]:
        lines = (it for it in self.section.lines[1:30] if it.is_heading or ":" in it.text[:25])
        return {line.text.partition(":")[0] for line in lines}

    def descendants(self) -> Iterator["Entry"]:
        for child in self.children:
            yield child
            yield from child.descendants()


class Call(NamedTuple):
    """`owner` is whoever it stands under, and `unowned` its points if they were nobody.

    One that `is_listed` is an entry of a list of people, and no part of someone in it.
    """

    entry: Entry
    is_taken: bool
    chance: float
    unowned: float = 0
    owner: Entry | None = None
    parts: Sequence["Call"] = ()
    is_listed: bool = False


def entry_of(section: Section, under: Kind, evidence: Evidence) -> Entry:
    inner = under if section.kind in (Kind.NAME, Kind.OTHER) else section.kind
    children = [entry_of(child, inner, evidence) for child in section.children]
    members: list[Entry] = []
    for child in children:
        if child.section.kind is Kind.NAME and child.lean > 0:
            members += [child] * (not _describes(child, section))
        else:
            is_a_topic = child.section.kind in TOPICS
            members += (it for it in child.members if it.under is Kind.PEOPLE or not is_a_topic)
    members = [each for each in members if not is_short_for(each.section.name, section.name)]
    theirs = {line.number for each in members for line in each.section.lines}
    # One name among its lines makes no list, and may only be said of it.
    is_a_list = len(members) > 1 or any(each.lead.is_heading for each in members)
    own = [line for line in section.lines if not (is_a_list and line.number in theirs)]
    looks, signs = evidence.of_name(section.lead.title), evidence.of_lines(section.lead, own)
    if section.kind is Kind.NAME and any(line.has_abilities for line in own):
        # Whatever has a stat block is someone, even a Swarm of Rats.
        looks = max(looks, 0)
    points = looks + signs + evidence.of_layout(section) + _as_a_head(section, members, len(theirs))
    block = next((line.number for line in section.lines if line.has_abilities), 0)
    return Entry(section, section.lead, under, children, members, block, looks, signs, points)


def _describes(entry: Entry, section: Section) -> bool:
    """Whether it says what someone is, as `Mayor of Karst` does right under their name."""
    if section.kind is not Kind.NAME or entry.lead not in section.lines[1:2]:
        return False
    lead, name = entry.lead, entry.section.name
    is_a_subtitle = lead.is_heading and len(entry.section.lines) == 1
    is_prose = (lead.rank == PARAGRAPH or is_a_subtitle) and lead.text != name
    return (is_prose or is_an_office(name)) and not entry.block


def _as_a_head(section: Section, members: Sequence[Entry], lines: int) -> float:
    """The points against a section for being only the head of a list, which fills these lines."""
    best = max((each.lean for each in members), default=0)
    surnames = {each.section.name.rpartition(" ")[2] for each in members}
    are_kin = all(each.under is Kind.RELATIONS and not each.lead.is_heading for each in members)
    return total(
        (-2, best),
        (-4, tanh(sum(each.lean for each in members) / 3)),
        (-3, best * lines / max(len(section.lines) - 1, 1)),
        (-5, not surnames.isdisjoint([section.name, section.name.removesuffix("s")])),
        (-3, section.blocks > 1),
        (4, best * are_kin),
    )


def _as_a_part(entry: Entry, owner: Entry) -> float:
    """What stands under someone is said of them, unless it has a life of its own."""
    has_another_block = entry.block > owner.block
    return total(
        (-8, True),
        (-7, _describes(entry, owner.section)),
        (-3, entry.lead.rank == PARAGRAPH and not has_another_block),
        (-5, not owner.lead.number),  # The whole note is theirs.
        (3, entry.lead.is_heading and entry.under is Kind.PEOPLE),
        (8, has_another_block),
        (8, has_another_block and entry.lead.rank != BOLD),  # In bold type it may be a pet.
        (-6, entry.block == owner.block > 0),
        (-20, entry.block == owner.block > 0 and _is_pointed_at(entry, owner)),
        (-7, is_short_for(entry.section.name, owner.section.name)),
        (-9, bool(NAME_LABEL.match(entry.lead.text)) and len(owner.members) < 2),
        (-7, entry.under is Kind.RELATIONS and not entry.lead.is_heading),
        (-8, entry.under is Kind.RELATIONS and not owner.lead.number),
    )


def _is_pointed_at(entry: Entry, owner: Entry) -> bool:
    """Whether someone's text says that this stat block is theirs, as in `stats: use a Troll`."""
    before = takewhile(lambda line: line is not entry.lead, owner.section.lines[: limits.CROWD])
    return any(entry.section.name in line.text and _STATS.search(line.text) for line in before)


def _chance(points: float) -> float:
    return float(1 / (1 + _STEP**-points))


class _Peers:
    """Sections that are set out alike are apt to be the same kind of thing."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries, leans = list(entries), defaultdict(list)
        for each in self._entries:
            leans[each.shape].append(each.lean)
        self._sums = {shape: (sum(those), len(those)) for shape, those in leans.items()}

    def lean(self, entry: Entry) -> float:
        """The way that the others lean, which counts for less if they are few."""
        summed, count = self._sums[entry.shape]
        return (summed - entry.lean) / count

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(label for it in self._entries if it.lean > 0.5 for label in it.labels)

    def share_labels(self, entry: Entry) -> float:
        """How many of its labels others have too, who look like people."""
        labels, own = entry.labels, entry.lean > 0.5
        return sum(self._labels[each] > own for each in labels) / (len(labels) + 1)


class Weighing:
    """`folder` is what the note's folder holds, if it is in one."""

    def __init__(self, whole: Entry, folder: Kind | None) -> None:
        self._whole, self._folder, self._all = whole, folder, _Peers(whole.descendants())
        self.has_a_list = any(each.under is Kind.PEOPLE for each in whole.members)
        self.is_a_crowd = (
            sum(each.signs > 0 for each in whole.members) > 1 and whole.signs < NAME_LIKE
        )
        self._has_blocks = sum(each.block > 0 for each in whole.members) > 1
        self._shapes = Counter(each.shape for each in whole.members)
        self._is_headed = sum(it.lead.is_heading for it in whole.members) > max(
            len(whole.members) / 2, 2
        )
        self._signs = Counter(each.shape for each in whole.members if each.signs > 0)
        self._is_terse = not whole.section.name and all(
            len(it.text) < 120 for it in whole.section.lines
        )

    def chance_of_note(self, is_one: bool) -> float:
        """The chance that a whole note is about whoever it is named for."""
        return _chance(self._of_note(is_one))

    def calls(self, parent: Entry, inside: float, owner: Entry | None) -> Iterator[Call]:
        """`inside` is the chance that all that is under this parent is only said of someone."""
        peers, inside = _Peers(parent.children), 1 if inside > SURE else inside
        kind = parent.section.kind
        for entry in parent.children:
            is_listed = kind is Kind.PEOPLE or (entry.under in LISTS and not owner)
            points = self._of_section(entry, parent, peers)
            as_a_part = points + _as_a_part(entry, owner or parent)
            # Doubt of the owner is a reason for a mark, but does not decide who is taken.
            is_taken = bool(entry.section.name) and (as_a_part if owner else points) > 0
            chance = (1 - inside) * _chance(points) + inside * _chance(as_a_part)
            within = 1 - (1 - inside) * (1 - chance)
            parts = list(self.calls(entry, within, entry if is_taken else owner))
            yield Call(entry, is_taken, chance, points, owner, parts, is_listed)

    def is_unusual(self, entry: Entry) -> bool:
        """Whether it is set out otherwise than most of those who look like people."""
        count = self._shapes[entry.shape]
        return entry.lead.number > 0 and count < min(3, max(self._shapes.values(), default=0) / 2)

    def is_vouched(self, entry: Entry) -> bool:
        """Whether its own lines, or its place in a list of people, speak for it."""
        is_listed = entry.under in LISTS or self._folder is Kind.PEOPLE or self._is_terse
        is_among_people = self._signs[entry.shape] * 2 > self._shapes[entry.shape]
        return entry.signs > 0 or entry.section.blocks == 1 or is_listed or is_among_people

    def _of_note(self, is_one: bool) -> float:
        whole = self._whole.section
        named = [line.title.name for line in whole.lines if NAME_LABEL.match(line.text)]
        return self._whole.points + total(
            (10, is_one),
            (8, self._folder is Kind.PEOPLE),
            (-10, self._folder is Kind.THINGS),
            (3, whole.blocks == 1),
            (1, len(named) == 1 and is_short_for(named[0], whole.name)),
            (1, any(each.section.kind is Kind.PERSONAL for each in self._whole.children)),
            (-7, self.has_a_list),
            (-6, is_a_place(whole.name)),
        )

    def _of_section(self, entry: Entry, parent: Entry, peers: _Peers) -> float:
        lead, is_listed = entry.lead, entry.under in LISTS
        # In a list of people, someone may be called Lane, or The Iron Mask.
        is_anyone = is_listed and not (is_no_one(lead.title) or entry.members)
        oddness = is_anyone * min(max(NAME_LIKE + 1 - entry.looks, 0) / 4, 2)
        is_a_preface = not lead.is_heading and any(it.lead.is_heading for it in parent.members[-1:])
        return entry.points + total(
            (-1, True),
            (2, oddness * max(peers.lean(entry), 0)),
            (2, oddness * (lead.rank == PARAGRAPH + 1 or lead.is_dashed)),
            (-4, entry.under in TOPICS and self._whole.under is not Kind.PEOPLE),
            (-4, self.has_a_list and not is_listed),
            (-3, self._folder is Kind.THINGS and not is_listed),
            (4, peers.lean(entry)),
            (2, self._all.lean(entry)),
            (-3, self.is_unusual(entry)),
            (-4, is_a_preface),
            (-3, self._is_headed and not (lead.is_heading or entry.block)),
            (2, lead.is_linked and entry.under is Kind.PEOPLE),
            (5, peers.share_labels(entry)),
            (-3, parent.section.kind is Kind.THINGS),
            (-2, entry.under is Kind.OTHER),
            (-5, self._has_blocks and not entry.block),
        )
