"""A note or a paste as drafts: each person's properties, statblock, labelled values and prose."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, zip_longest
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from parley.errors import BadInputError
from parley.importers import details, labelled, numbers, spreadsheet, yaml_text
from parley.importers.columns import columns_of
from parley.importers.drafts import Draft, Place, at, doubted, drop_unreadable_levels, skip, text_of
from parley.importers.notes import vocabulary as known
from parley.importers.notes.evidence import NAME_LIKE, Evidence, is_a_place, is_an_office, is_no_one
from parley.importers.notes.markup import lines_of, plain
from parley.importers.notes.naming import settle_names
from parley.importers.notes.outline import BODY, BOLD, PARAGRAPH, Line, outline
from parley.importers.notes.people import NO_NAME, SHARED, Person, people_in
from parley.importers.notes.stats import add_stats
from parley.importers.notes.titles import (
    NAME_LABEL,
    Kind,
    Title,
    from_file_name,
    is_short_for,
    only_pads,
    title_of,
    title_of_note,
    words_in,
)
from parley.table import limits
from parley.table.words import fold
from parley.world.stock import STOCK

Properties = dict[str, Any]
_KINDS = ("tags", "tag", "type", "notetype", "category", "categories", "layout")
_PERSON = {"npc", "pc", "character", "person", "villain", "hero", "player"}
_NOT_A_PERSON = {"location", "place", "item", "session", "quest", "spell", "ort", "lieu", "lugar"}
_NOT_A_PERSON |= {"city", "town", "village", "settlement"}
_NOT_A_PERSON |= {"faction", "organization", "organisation"}
_POINTER = re.compile(
    r"\buses? (?:the |an? )?(?:stats (?:of|for) (?:the |an? )?)?([\w' -]{3,40}?)"
    r"(?: stat(?:s|istics| ?block)\b)|^stat(?:s| ?block): (?:as |uses? )?(?:an? )?([a-z ]{3,40})$",
    re.IGNORECASE,
)
_TAG = re.compile(r"(?<!\S)#(n?pc|character)\b", re.IGNORECASE)
_OPEN = known.COMMON - known.THINGS
_OPEN |= {"quick", "glance", "core", "impression", "impressions", "personal"}
_LABEL = re.compile(r"([^:|]{2,30}?) ?[:|] ?(.*)", re.DOTALL)


def places(
    body: str, properties: Properties, path: PurePosixPath, mapping: dict[str, str]
) -> list[Place]:
    fields = labelled.by_label(properties)
    tags = labelled.words([fields.get(label) for label in _KINDS])
    kinds = {word.removesuffix("s") for tag in tags for word in words_in(tag)}
    stated = numbers.unlinked(text_of(at(fields, "name", "title", "fullname")))
    stated *= not numbers.is_blank(stated) and bool(words_in(stated))
    is_note = path.suffix.lower() in (".md", ".markdown", ".txt")
    title = title_of_note(stated or from_file_name(path.stem) * is_note)
    if title.kind is Kind.NAME and len(inline := _TAG.findall(body)) == 1:
        kinds.add(inline[0].lower())
    is_one = title.kind not in (Kind.PEOPLE, Kind.RELATIONS) and (
        not _PERSON.isdisjoint(kinds) or labelled.is_character({"name": ""} | fields)
    )
    is_one &= fold(text_of(fields.get("type"))) not in _NOT_A_PERSON
    lines = lines_of(body)
    is_one &= not (lines and lines[0].is_heading and lines[0].title.kind is Kind.PEOPLE)
    # One who has a stat block may be called anything, even K.
    is_odd = "name" in fields and title.kind is Kind.OTHER
    is_one |= is_odd and sum(line.has_abilities for line in lines) == 1
    is_a_topic = set(words_in(title.name)) <= known.COMMON
    # An index of people often has their tags too.
    if title.name and is_a_topic and not fields.get("name"):
        names = (line for n, line in enumerate(lines) if not n or NAME_LABEL.match(line.text))
        is_one &= any(it.title.kind is Kind.NAME for it in names) or labelled.has_abilities(fields)
    folder = Kind.THINGS if not (is_one or _NOT_A_PERSON.isdisjoint(kinds)) else _holds(path)
    # There a note is someone's, however odd the name.
    if title.name and title.kind is Kind.OTHER and (is_one or folder is Kind.PEOPLE):
        title = title if is_a_topic and not is_one else Title(Kind.NAME, title.name, True)
    given = title if stated and title.kind is Kind.NAME else Title(Kind.OTHER)
    root = outline(lines, title)
    is_filed = folder is Kind.PEOPLE
    if not (lines or properties or path.suffix == ".md"):
        return []
    evidence = Evidence(root)
    settle_names(root, evidence, is_filed)
    root = outline(lines, title)
    people = people_in(root, evidence, folder, is_one, bool(given.name))
    if sum(bool(line.block) for line in lines) > 1 and not (is_one and given.name):
        return _statblocks(lines, people)
    taken = [person for person in people if not person.is_passed_over]
    is_whole = len(taken) == 1 and len(taken[0].lines) == len(lines)
    # A table in one person's note is of their gear or their friends.
    labels = sum(line.title.kind is Kind.PERSONAL for line in lines)
    lists = (each for each in root.descendants() if each.kind is Kind.PEOPLE)
    is_formed = labels > 1 and not any(line.table for each in lists for line in each.lines)
    is_sheet = is_one or (is_whole and (is_filed or root.blocks or is_formed))
    if not is_sheet and (tables := list(_tables(lines, title, mapping, evidence))):
        return _beside_tables(tables, [] if is_whole else people, evidence)
    if (is_one or is_whole) and people and given.name and people[0].doubt != SHARED:
        # Only the rest of its title tells one Bandit from another.
        is_a_kind = "(" in stated and known.EVERYDAY.issuperset(words_in(given.name))
        name = stated if is_a_kind or fields.get("name") else given.name
        people[0] = people[0]._replace(name=name)
    has_properties = is_one or is_whole or any(each.is_the_note for each in taken)
    return [
        _place(person, properties if has_properties and not n else {})
        for n, person in enumerate(people)
    ]


def _holds(path: PurePosixPath) -> Kind | None:
    """What the nearest folder that says anything says of its notes: people, or things."""
    for folder in reversed(path.parts[:-1]):
        title, words = title_of(from_file_name(folder)), words_in(folder)
        if title.kind in (Kind.PEOPLE, Kind.RELATIONS) or words[-1:] in (["npc"], ["pc"]):
            return Kind.PEOPLE
        if title.kind is Kind.THINGS:
            return Kind.THINGS
    return Kind.OTHER if path.parent.name else None


def beside_people(sheet: str, rows: list[Place]) -> list[Place]:
    """The rows of a sheet that has no column of a person's, in a workbook where another has."""
    kind = title_of(sheet).kind
    if kind in (Kind.THINGS, Kind.PERSONAL):
        return [skip(f"sheet {sheet}", "It lists things, and not people.")]
    if kind in (Kind.PEOPLE, Kind.RELATIONS):
        return rows
    return [doubted(row, "section", "Its sheet has no column about people.") for row in rows]


def _statblocks(lines: Sequence[Line], people: Sequence[Person]) -> list[Place]:
    """Each of several statblocks is someone. One that shares a section has only its own name."""
    owners, others = {}, []
    for person in people:
        blocks = [line.number for line in person.lines if line.block]
        if len(blocks) == 1:
            owners[blocks[0]] = person.name
        elif not blocks and person.lines and person.lines[0].is_heading:
            others.append(person)
    found = [Person(owners.get(line.number, ""), [line]) for line in lines if line.block]
    return [_place(each, {}) for each in sorted(found + others, key=lambda it: it.lines[0].number)]


def _tables(
    lines: Sequence[Line], heading: Title, mapping: dict[str, str], evidence: Evidence
) -> Iterator[Place]:
    """The rows of each table that lists people."""
    is_listed, taken = heading.kind is Kind.PEOPLE, None
    for table, run in groupby(lines, lambda line: line.table):
        rows = list(run)
        if not table:
            heading = next((ln.title for ln in reversed(rows) if ln.is_heading), heading)
            continue
        # A heading row that is empty is no line.
        blank = [("",) * len(rows[0].cells)] * (rows[0].number != table)
        head, *body = *blank, *(row.cells for row in rows)
        # With a character in each column, the corner may say anything.
        turned = spreadsheet.upright(named := [("Name", *head[1:]), *body], mapping)
        names = sum(evidence.is_a_name(cell) for cell in head[1:])
        is_turned = turned is not named and all(head[1:]) and (not head[0] or names > 1)
        cells = turned if is_turned else spreadsheet.upright([head, *body], mapping)
        is_listed |= heading.kind is Kind.PEOPLE
        if is_guessed := "name" not in columns_of(cells[0], mapping):
            cells = _with_a_name_column(cells, is_listed, evidence)
        columns = columns_of(cells[0], mapping)
        is_of_people = len(columns) > 2 or spreadsheet.is_personal(cells[0])
        is_of_people |= not columns.keys().isdisjoint(["level", "cr", "wis", "attitude", "groups"])
        is_of_things = heading.kind in (Kind.THINGS, Kind.PERSONAL) and "wis" not in columns
        is_of_things &= not (is_listed and spreadsheet.is_personal(cells[0])) and head != taken
        # A column headed Character or NPC says more than the title over its table.
        is_of_things &= not spreadsheet.is_personal([it.heading for it in columns.get("name", [])])
        if "name" in columns and (is_listed or is_guessed or is_of_people) and not is_of_things:
            taken = head
            for each in spreadsheet.places(cells, mapping, f"the table at line {table}, "):
                row = _without_aside(each, evidence)
                yield doubted(row, "name", "No column is headed Name.") if is_guessed else row


def _with_a_name_column(
    cells: Sequence[Sequence[str]], is_listed: bool, evidence: Evidence
) -> Sequence[Sequence[str]]:
    """Among people, or under a word such as Ruler, the first column of names holds theirs."""
    for n, (head, *column) in enumerate(zip_longest(*cells, fillvalue="")):
        if details.FOR_THE_GM.search(head) or not (is_listed or is_an_office(head)):
            continue
        filled = list(filter(None, column))
        names = sum(evidence.of_name(title_of(cell)) >= NAME_LIKE for cell in filled)
        if names > max(1, 0.7 * len(filled)) and spreadsheet.holds_names(filled):
            return [(*cells[0][:n], "Name", *cells[0][n + 1 :]), *cells[1:]]
    return cells


def _beside_tables(
    tables: list[Place], people: Sequence[Person], evidence: Evidence
) -> list[Place]:
    """Someone's own section, or their row in another table, adds to their first row."""
    rows: dict[str, Place] = {}
    by_word: dict[str, list[str]] = defaultdict(list)
    others: list[Place] = []
    listed = {int(re.findall(r"\d+", row.where)[0]) for row in tables}
    people = [it for it in people if it.lines and it.lines[0].table not in listed]

    def join(key: str, more: Place) -> None:
        read, source = partial(_joined, rows[key].read, more.read), rows[key].source
        rows[key] = rows[key]._replace(read=read, source=f"{source}\n{more.source}")

    for n, row in enumerate(tables):
        name = plain(row.name)
        key, table = fold(name), row.where.partition(",")[0]
        # A later table may call someone by one of their names.
        if key not in rows and len(fuller := by_word[key]) == 1:
            key = key if rows[fuller[0]].where.startswith(f"{table},") else fuller[0]
        if key in rows and not rows[key].where.startswith(f"{table},"):
            join(key, row)
            continue
        title = title_of(name)
        if key in rows and name:
            row = doubted(row, "section", "The name is in an earlier row too.")
        if name and (evidence.of_name(title) < 0 or re.search(", | and | & ", name)):
            # Park and Rivers are surnames too.
            is_a_label = bool(title.name) and is_no_one(title) and not is_a_place(name)
            is_a_label |= name.endswith(":")
            row = doubted(row, "section" if is_a_label else "name", NO_NAME)
        for word in words_in(key) * (key not in rows):
            by_word[word].append(key)
        rows[f"{key} {n}" if key in rows or not key else key] = row
    for person in people:
        near = [key for key in islice(rows, limits.CROWD) if key and key in fold(person.name)]
        alike = [key for key in islice(rows, limits.CROWD) if is_short_for(key, person.name)]
        if fold(person.name) in rows or (len(alike) == 1 and not person.is_passed_over):
            key = fold(person.name) if fold(person.name) in rows else alike[0]
            join(key, _place(person, {}))
            is_padded = only_pads(person.name, rows[key].name)
            if person.lines[0].is_heading and not (person.is_passed_over or is_padded):
                rows[key] = _called(rows[key], person.name)
        elif person.lines[0].is_heading and listed.intersection(
            ln.table for ln in person.lines[:3]
        ):
            continue
        else:
            others.append(_place(person, {}))
            rows |= {key: doubted(rows[key], "name", f"It may be {person.name}.") for key in near}
    return [*rows.values(), *others]


def _called(place: Place, name: str) -> Place:
    return place._replace(name=name, read=lambda: replace(place.read(), name=name))


def _without_aside(row: Place, evidence: Evidence) -> Place:
    """In `Dora (the smith)`, what is in brackets belongs in the note."""
    found = re.fullmatch(r"(.+) \((.* .*|[a-z]+)\)", plain(row.name))
    if not found or not evidence.is_a_name(found[1]):
        return row
    name, aside = found.groups()

    def read() -> Draft:
        draft = _joined(_called(row, name).read, lambda: Draft(name, fields={"note": aside}))
        draft.doubts.pop("name", None)
        return draft

    return row._replace(name=name, read=read)


def _joined(read_row: Callable[[], Draft], read_section: Callable[[], Draft]) -> Draft:
    row, own = read_row(), read_section()
    note = "\n".join(filter(None, [row.fields.get("note"), own.fields.get("note")]))
    row.fields = own.fields | {f: value for f, value in row.fields.items() if value is not None}
    row.fields |= {"note": note[: limits.NOTE]} if note else {}
    row.levels = own.levels | {source: text for source, text in row.levels.items() if text}
    row.abilities = own.abilities | {name: each for name, each in row.abilities.items() if each}
    row.details, row.facts, row.note_cells = own.details | row.details, row.facts + own.facts, ()
    row.doubts |= {f: why for f, why in own.doubts.items() if f not in ("name", "section")}
    return row


def _place(person: Person, properties: Properties) -> Place:
    where = f"line {person.lines[0].number}" if person.lines else "the note"
    if not (person.name or any(line.block for line in person.lines)):
        return skip(where, "It has no name.")
    shown = [*_property_lines(properties), *person.lines[: limits.CROWD]]
    source = "\n".join(line.block or line.text for line in shown)
    return Place(where, partial(_draft, person, properties), person.name, source)


def _draft(person: Person, properties: Properties) -> Draft:
    block = next((line.block for line in person.lines if line.block), "")
    data = yaml_text.entries(block)
    stated = properties | {label: value for label, value in data.items() if value}
    own_name = text_of(data.get("name"))
    is_bare = all(line.block for line in person.lines) or person.doubt
    name = own_name if own_name and (is_bare or not person.name) else person.name
    pointer = text_of(at(data, "monster", "creature", "extends"))
    if (
        all(line.block for line in person.lines)
        and block
        and not (own_name or pointer or properties)
    ):
        name = ""
    if not name and pointer:
        raise BadInputError(f"It only points at another creature, {pointer[:60]}.")
    try:
        draft = labelled.draft_of(stated | {"name": name})
    except BadInputError as error:
        if not name:
            raise
        draft = Draft(name, doubts={"wisdom": error.message})
    draft.source_id = draft.origin = ""
    if person.doubt and name == person.name != own_name:
        draft.doubts["section" if person.is_passed_over else "name"] = person.doubt
    drop_unreadable_levels(draft)
    add_stats(draft, [*person.lines, *_property_lines(properties)])
    labelled.describe(draft, properties, is_noted=not draft.abilities)
    prose = list(_undetailed(draft, person))
    if prose:
        note = "\n".join(filter(None, [draft.fields.get("note"), *prose]))
        draft.fields["note"] = note[: limits.NOTE]
    pointers = (found for line in person.lines if (found := _POINTER.search(line.text)))
    if pointer := pointer or next((found[1] or found[2] for found in pointers), ""):
        _like(draft, pointer)
    return draft


def _like(draft: Draft, other: str) -> None:
    """One who only points at a stock NPC takes its numbers, where they have none of their own."""
    if draft.abilities:
        return
    if stock := STOCK.get(fold(other)):
        has_level = {"level"} if draft.levels else set()
        draft.fields = {f: n for f, n in stock.items() if f not in has_level} | draft.fields
        draft.derived.append(f"the numbers of the stock {fold(other)}")
    elif not draft.levels:
        draft.doubts["level"] = f"It points at {other[:60]}, which is no stock NPC."


def _property_lines(properties: Properties, depth: int = 0) -> Iterator[Line]:
    for label, value in properties.items():
        if isinstance(value, dict) and depth < 2:
            yield from _property_lines(value, depth + 1)
        elif label == "classes" and isinstance(value, list) and depth < 2:
            for each in value:
                yield from _property_lines({"class": each}, depth + 1)
        elif isinstance(value, list) and all(isinstance(it, list) and len(it) == 2 for it in value):
            yield from _property_lines({text_of(key): each for key, each in value}, depth + 1)
        elif text := ", ".join(labelled.words(value)):
            yield Line(0, plain(f"{label}: {text}"[: limits.NOTE].replace("_", " ")))


def _undetailed(draft: Draft, person: Person) -> Iterator[str]:
    """Fill the draft's details from the lines that label them, and yield the rest, for the note.

    The rest of a stat block is left out.
    """
    has_stats = bool(draft.abilities) or "mighty" in draft.fields
    lines, n = [line for line in person.lines if not line.block], 0
    unknown = BOLD
    while n < len(lines):
        line, end = lines[n], n + 1
        # Only under headings that we know can we tell that the players may see it.
        if line.is_heading and line.rank <= unknown and n:
            is_known = set(words_in(line.text)) <= _OPEN | set(words_in(person.name))
            is_known |= is_short_for(person.name, line.title.name) and line.title.is_proper
            unknown = BOLD if is_known else line.rank
        found = _LABEL.fullmatch(line.text) or re.fullmatch(r"(\w+)\. (.+)", line.text)
        label, value = (found[1], found[2]) if found else (line.text, "")
        field = details.field_of(label)
        while field and not value and end < len(lines) and _is_under(lines[end], line, end - n):
            end += 1
        text = value or "\n".join(each.text for each in lines[n + 1 : end])
        is_hidden = unknown < BOLD or any(each.is_hidden for each in lines[n:end])
        if field and details.add_detail(draft, field, text, is_hidden):
            pass
        elif fold(label) in ("faction", "factions") and 0 < len(value) < 40:
            draft.groups = draft.groups or [value] * (not numbers.is_blank(value))
        elif fold(label) == "attitude" and value.isalpha():
            draft.attitude = draft.attitude or value
        elif has_stats and not field:
            pass
        elif line.text.startswith(person.name) and line.title.kind is Kind.NAME and not n:
            rest = line.text.removeprefix(person.name)
            # A sentence about them stays whole.
            is_sentence = re.match(" [a-z]", rest)
            yield from filter(None, [line.text if is_sentence else rest.lstrip(" -–—:,.")])
        elif found is None or text:
            yield from (each.text for each in lines[n:end])
        n = end


def _is_under(line: Line, label: Line, distance: int) -> bool:
    """Whether a line is part of the value of a label that stands alone."""
    if label.is_heading:
        return not line.is_heading
    is_label = line.is_heading or line.is_set_off or _LABEL.fullmatch(line.text)
    is_item = PARAGRAPH < line.rank < BODY and (label.rank == BODY or label.rank < line.rank)
    return not is_label and (distance == 1 or is_item)
