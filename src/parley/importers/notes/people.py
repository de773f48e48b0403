"""Who is in a text, and what they are called. Whatever is a close call is said to be one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from parley.importers.notes.evidence import NAME_LIKE, Evidence, is_a_place, is_an_office
from parley.importers.notes.outline import BODY, BOLD, PARAGRAPH, Line, Section
from parley.importers.notes.titles import (
    AND,
    LISTS,
    NAME_LABEL,
    TOPICS,
    Kind,
    is_short_for,
    only_pads,
    overlap,
    title_of,
    words_in,
)
from parley.importers.notes.weighing import SURE, Call, Weighing, entry_of
from parley.table import limits

# Anyone who is likelier than this, and not taken, is shown as passed over.
_UNLIKELY = 0.1
_FILED_AS_ONE = re.compile(r"\W*(?:n?pc|character|villain|bbeg) ?[-–—:]", re.IGNORECASE)
_CAPITALS = re.compile(r"[A-Z][\w'’-]*\w(?: [A-Z][\w'’-]*\w)*")
_WITH_THEM = re.compile(rf"(?:\b(?:and|with) (?:his|her|their) [a-z]+,?| /) ({_CAPITALS.pattern})")
SHARED = "It shares its line."
NO_NAME = "It may not be one person's name."


class Person(NamedTuple):
    """`doubt` is about the name. One who `is_passed_over` comes in only if the GM says so."""

    name: str
    lines: Sequence[Line]
    doubt: str = ""
    is_passed_over: bool = False
    is_the_note: bool = False

    def doubted(self, why: str) -> "Person":
        return self._replace(doubt=self.doubt or why)

    def passed_over(self, why: str) -> "Person":
        return self._replace(doubt=why, is_passed_over=True)


def people_in(
    root: Section, evidence: Evidence, folder: Kind | None, is_one: bool, is_stated: bool
) -> list[Person]:
    """`folder` is what the note's folder holds, if any.

    `is_one` says that the note has a person's tags, and `is_stated` that a property names it.
    """
    tops = [child for child in root.children if child.lead.is_heading]
    is_titled = len(tops) == 1 and tops[0].lead in root.lines[: 3 if tops[0].lead.rank == 1 else 1]
    top = tops[0] if is_titled else root
    is_one |= top.kind is Kind.NAME and bool(_FILED_AS_ONE.match(top.lead.text))
    name, doubt = _subject(root, top, evidence, is_one or folder is Kind.PEOPLE)
    is_a_list = not {root.kind, top.kind}.isdisjoint(LISTS)
    is_named = is_one or ((root if root.name else top).kind is Kind.NAME and not is_a_list)
    # A note's file name and its title are one title, unless they name two things.
    is_echoed = is_named and (
        overlap(top.lead.text, root.name) or overlap(top.name, name) or bool(doubt)
    )
    parts = (each.children if each is top and is_echoed else [each] for each in root.children)
    title = title_of(name) if is_named and name != root.name else root.lead.title
    whole = Section(Line(0, "", 0, title), root.lines, list(chain(*parts)), root.blocks)
    entry = entry_of(whole, Kind.PEOPLE if is_a_list else Kind.OTHER, evidence)
    weighing = Weighing(entry, folder)
    chance = weighing.chance_of_note(is_one) if is_named else 0
    is_whole = chance > 0.5
    found = list(
        _people(list(weighing.calls(entry, chance, entry if is_whole else None)), weighing)
    )
    if not is_whole and all(each.is_passed_over for each in found):
        # A GM who brings a list of people, or one note with a name on it, means to bring someone.
        is_meant = folder is None and entry.signs >= 0 and not is_a_place(name)
        if is_a_list and not any(line.table for line in root.lines):
            found = [it._replace(is_passed_over=not it.lines[0].title.name) for it in found]
        elif not is_a_list and (root.blocks or (is_meant if is_named else entry.signs > NAME_LIKE)):
            is_whole, found, doubt = True, [], doubt or NO_NAME
    is_a_name = is_named and entry.looks >= NAME_LIKE
    is_offered = folder is not Kind.THINGS and (
        is_a_name or (root.name and not (found or is_a_list))
    )
    if is_whole or is_one or is_offered or chance > _UNLIKELY:
        person = _person(Call(entry, is_whole, chance), found, weighing)._replace(name=name)
        is_sure = is_one and is_whole and not (is_a_place(name) or weighing.is_a_crowd)
        doubt *= not (is_sure and is_stated)
        found.insert(0, person._replace(doubt=doubt) if doubt or is_sure else person)
    found = _once_each([it for each in found for it in _parted(each)])
    if sum(each.doubt not in ("", SHARED) for each in found) > max(len(found), 6) / 2:
        why = "Many of the names around it are in doubt."
        found = [each.doubted(why * (not _has_a_block(each))) for each in found]
    return [*found, *_unseen(found, root, evidence)]


def _people(calls: Sequence[Call], weighing: Weighing) -> Iterator[Person]:
    peers = Counter(call.entry.shape for call in calls)
    taken = Counter(call.entry.shape for call in calls if call.is_taken)
    for call in calls:
        lead, shape = call.entry.lead, call.entry.shape
        others = list(_people(call.parts, weighing))
        if call.is_taken or _is_offered(call, peers[shape] - 1, taken[shape], weighing):
            yield _person(call, others, weighing)
            if not (call.is_taken or lead.is_set_off) and lead.text == lead.title.name:
                why = f"It stands under {lead.text}, and may be about them."
                others = [it.doubted(why * (it.lines[0].text == it.name)) for it in others]
        yield from others


def _is_offered(call: Call, peers: int, taken: int, weighing: Weighing) -> bool:
    """Whether to show one who is not taken. `taken` of the `peers` beside it were."""
    entry, lead = call.entry, call.entry.lead
    is_a_name = entry.looks > NAME_LIKE + 1
    is_among_people = taken * 2 > peers and bool(lead.title.name) and not entry.members
    is_an_entry = lead.is_set_off and lead.title.kind is Kind.NAME and not entry.members
    if call.chance > _UNLIKELY or (call.is_listed and (is_an_entry or is_among_people)):
        return True
    if lead.title.kind in TOPICS or (lead.title.kind in LISTS and entry.signs < 2):
        return False
    if call.owner:
        # Whoever the note is about, it may be right that these are people.
        if entry.under is Kind.PEOPLE and call.unowned > 0:
            return True
        is_in_a_list = call.owner.lead.number > 0 and entry.under in (Kind.PEOPLE, Kind.OTHER)
        is_bare = lead.is_heading or (lead.text == lead.title.name and " " in lead.text)
        return is_in_a_list and (call.unowned > 0 or (is_a_name and is_bare))
    if entry.members:
        return is_a_name and not (lead.is_set_off and peers)
    if taken * 2 > peers:
        return bool(lead.title.name) or lead.rank != PARAGRAPH
    is_apart = entry.under in TOPICS or lead.rank > PARAGRAPH or weighing.has_a_list
    return entry.looks > 2 * NAME_LIKE + 1 or (is_a_name and not is_apart)


def _person(call: Call, others: Sequence[Person], weighing: Weighing) -> Person:
    name = call.entry.section.name or call.entry.lead.text[:60]
    # A part with a heading and a name of its own, such as a horse, has its own numbers too.
    apart = (it for it in others if not it.is_passed_over or _other_name(it.lines[1:2], name))
    theirs = {line.number for it in apart for line in it.lines}
    lines = [line for line in call.entry.section.lines if line.number not in theirs]
    other = _other_name(lines[1:2], name) if call.entry.lead.number else ""
    doubt = _doubt(call, weighing) or f"It also has the name {other}." * bool(other)
    return Person(name, lines, doubt, not call.is_taken, not call.entry.lead.number)


def _other_name(lines: Sequence[Line], name: str) -> str:
    stated = (line.title.name for line in lines if NAME_LABEL.match(line.text))
    return next((each for each in stated if not overlap(each, name)), "")


def _doubt(call: Call, weighing: Weighing) -> str:
    """Thin or mixed evidence is marked, however well the odds come out."""
    entry, lead, name = call.entry, call.entry.lead, call.entry.section.name
    is_sure = call.is_taken and call.chance > SURE
    if call.owner:
        is_sure &= (lead.rank < BOLD or lead.rank == PARAGRAPH) and call.owner.lead.number > 0
        return (
            "" if is_sure else f"It stands under {call.owner.section.name}, and may be about them."
        )
    if lead.beside:
        return "Another name stands beside it."
    if entry.signs < 2 * NAME_LIKE:
        if is_a_place(name) or entry.signs < -2:
            return "It reads like a place or a group."
        if (
            entry.looks <= NAME_LIKE
            or name.islower()
            or (lead.text[-1:] == ":" and not lead.is_set_off)
        ):
            return NO_NAME
        if weighing.is_unusual(entry):
            return "It is not set out as the other names are."
    if is_an_office(name) and not entry.block:
        return "It may be an office, and not its holder's name."
    for each in entry.members:
        is_a_rival = each.looks > 2 * NAME_LIKE and not overlap(each.section.name, name)
        if is_a_rival and each.block and entry.section.blocks == 1:
            return f"Its stats are titled {each.section.name}."
    if is_sure and weighing.is_vouched(entry):
        return ""
    return "It may only head a list." if entry.members else "Little here says that it is a person."


def _subject(root: Section, top: Section, evidence: Evidence, is_filed: bool) -> tuple[str, str]:
    """The name of whoever the whole text is about, and any doubt of it."""
    leads = [line for line in root.lines if line.title.kind is Kind.NAME]
    # What follows the abilities is no title.
    opening = root.lines[: 1 if root.lines and root.lines[0].has_abilities else 2]
    stated = [line for line in leads if line is top.lead or line in opening][:1]
    stated = [
        ln
        for ln in stated
        if ln is top.lead or (ln.is_heading and root.kind is not Kind.NAME) or _opens(ln, root)
    ]
    stated += [line for line in leads if NAME_LABEL.match(line.text)][:1]
    stated += [line for line in leads if line.is_heading and _is_same(line.title.name, root.name)]
    if any(NAME_LABEL.match(line.text) for line in stated):
        stated = [line for line in stated if evidence.of_name(line.title) > 0]
    if echoes := [line for line in stated if overlap(line.title.name, root.name)]:
        echo = max(echoes, key=lambda line: bool(NAME_LABEL.match(line.text))).title
        is_fuller = echo.is_proper and not only_pads(echo.name, root.name)
        return echo.name if is_fuller else root.name, ""
    best = max(stated, key=lambda line: _looks(line, evidence), default=None)
    filed = evidence.of_name(root.lead.title)
    if best and not root.name and not overlap(stated[0].title.name, best.title.name):
        return best.title.name, f"Its title is {stated[0].title.name}."
    if best:
        # A text that never says its file's name has no reason to be called by it.
        is_said = any(overlap(line.text, root.name) for line in root.lines)
        is_a_paste = root.blocks and not (is_said or is_filed)
        is_own = NAME_LABEL.match(best.text) or is_a_paste or not root.name
        is_rival = filed > NAME_LIKE and not is_own
        if is_rival and (is_filed or is_said or _looks(best, evidence) <= filed):
            is_a_name = _looks(best, evidence) >= NAME_LIKE
            return root.name, f"Its title is {best.title.name}." * is_a_name
        if is_own or _looks(best, evidence) >= filed:
            return best.title.name, f"The file is called {root.name}." * is_rival
    if root.name:
        return root.name, "" if root.lead.title.is_proper else NO_NAME
    return root.lines[0].text[:60] if root.lines else "", "No name stands over these lines."


def _opens(line: Line, root: Section) -> bool:
    """Whether a plain first line names the note: as its file does, or over a stat block."""
    if overlap(line.title.name, root.name):
        return is_short_for(root.name, line.title.name) and (
            line.text == line.title.name or root.blocks > 0
        )
    return root.blocks > 0 and (line is root.lines[0] or f"{line.title.name}: " not in line.text)


def _looks(line: Line, evidence: Evidence) -> float:
    return evidence.of_name(line.title) + NAME_LIKE * bool(NAME_LABEL.match(line.text))


def _parted(person: Person) -> list[Person]:
    """`Dora and Hob` are two people, and so it is with three or more names in a row."""
    lead = person.lines[0].text if person.lines and not _has_a_block(person) else ""
    if lead and not lead.startswith(person.name):
        # The name follows an office, or is the file's.
        is_later = person.lines[0].title.name == person.name and person.name in lead
        lead = lead[lead.index(person.name) :] if is_later else person.name
    lead = re.split(r" [-–—|] |[:;]", re.sub(r" ?\([^()]*\)", "", lead))[0].strip(" .")
    names = re.split(f"{AND.pattern}|, ", lead)
    # After the one link of a line, a comma leads to what is said of it.
    if ", " in lead and person.lines[0].links == (person.name,):
        return [person]
    is_a_row = len(names) > 2 or (len(names) == 2 and ", " not in lead[: len(names[0]) + 2])
    titles = [title_of(name, False) for name in names]
    are_names = all(it.is_proper and not is_an_office(it.name) for it in titles)
    if is_a_row and are_names and not person.is_passed_over:
        return [person._replace(name=it.name, doubt=SHARED) for it in titles]
    return [person.doubted(NO_NAME * bool(AND.search(person.name)))]


def _unseen(found: Sequence[Person], root: Section, evidence: Evidence) -> Iterator[Person]:
    """Each stat block that is nobody's, and each name that stands out but opens no entry."""
    taken = [each for each in found if not each.is_passed_over]
    theirs = {line.number for each in taken for line in each.lines}
    # What stands in the text of someone we are sure of is said of them, unless it lists people.
    sure = (it for it in taken if not it.doubt or _has_a_block(it) or _has_a_form(it))
    told = {line.number for each in sure for line in each.lines}
    seen = {word for each in found for word in [each.name, *each.name.split()]}
    doubts = " ".join({each.doubt for each in taken[: limits.CROWD]})
    is_anyone_sure = bool(told)
    # Where an entry is a plain sentence, nothing shows that the next one is a part of it.
    leads = [each.lines[0] for each in taken if not each.is_the_note]
    plain = {it.rank for it in leads if not it.is_set_off and it.text != it.title.name} - {BODY}
    for section in root.descendants():
        numbers = [line.number for line in section.lines]
        is_lost = section.blocks and taken and theirs.isdisjoint(numbers)
        if is_lost and section.name and section.name not in seen:
            theirs.update(numbers)
            yield Person(section.name, section.lines, "It has a stat block, and no name.", True)
        if section.kind is Kind.PEOPLE and numbers[0] in theirs:
            told.difference_update(numbers)
        elif section.kind in TOPICS and len(numbers) > 1 and root.kind is not Kind.PEOPLE:
            told.update(numbers * is_anyone_sure)
    most = len(seen) + limits.CROWD
    for line in root.lines:
        names = [line.beside, *_WITH_THEM.findall(line.text)]
        if line.number not in told and line.number != line.table:
            names += _standing_out(line)
        elif line.rank == BODY:
            lead = replace(line, title=title_of(line.text, False))
            is_one = " " in lead.title.name and lead.title.is_proper
            names += [lead.title.name] * (is_one and evidence.of_lines(lead, []) > 1)
        if line.rank in plain and not line.is_set_off and (opening := _CAPITALS.match(line.text)):
            names.append(opening[0])
        for name in (title_of(each).name for each in names if evidence.is_a_name(each)):
            is_its_title = line.title.name in seen and name.startswith(f"{line.title.name} ")
            is_shown = name in seen or is_its_title or f" {name}." in doubts
            if not (is_shown or name.endswith(("'s", "’s"))):
                seen.add(name)
                yield Person(name, [line], "It may be a name, but opens no entry.", True)
            if len(seen) >= most:
                return


def _standing_out(line: Line) -> Iterator[str]:
    """What could be a name by its place in the line, its type or its capitals."""
    yield from (each for each in line.spans if f"{each.rstrip(':')}:" not in line.text)
    yield from (*line.links, *line.cells[:1])
    yield from (run for run in _CAPITALS.findall(line.text[:300]) if " " in run or run == line.text)


def _once_each(found: Sequence[Person]) -> list[Person]:
    """Someone who is listed again in lesser type is only mentioned. Otherwise it is in doubt."""

    def rank(person: Person) -> tuple[bool, bool, int]:
        shape = person.lines[0].rank if person.lines else 0
        return person.is_passed_over, person.doubt == SHARED, shape

    best: dict[str, Person] = {}
    for each in sorted(found, key=lambda it: (rank(it), len(it.lines) == 1)):
        best.setdefault(each.name.casefold(), each)
    kept = []
    for each in found:
        first = best[each.name.casefold()]
        if each is first or (_has_a_block(each) and _has_a_block(first)):
            kept.append(each)
        elif rank(each) == rank(first) and not each.is_passed_over:
            why = f"The name is at line {first.lines[0].number} too."
            kept.append(each._replace(doubt=why, is_passed_over=len(each.lines) == 1))
    fuller = {
        word: it for it in kept if " " in it.name and not it.doubt for word in it.name.split()
    }
    return [
        each.passed_over(f"It may be {other.name}.")
        if (other := fuller.get(each.name)) and rank(other) < rank(each)
        else each
        for each in kept
    ]


def _has_a_block(person: Person) -> bool:
    return any(line.has_abilities for line in person.lines)


def _has_a_form(person: Person) -> bool:
    return sum(line.title.kind is Kind.PERSONAL for line in person.lines) > 2


def _is_same(name: str, other: str) -> bool:
    return bool(name) and words_in(name) == words_in(other)
