"""Stat blocks pasted as text or Markdown: 5e, 3.5, Pathfinder, True20 and OSR+.

The text is first made into plain lines, each with one label and its value. Every layout is then
read alike.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import PurePath

from parley.errors import BadInputError, LimitError
from parley.importers import numbers, osr_cards
from parley.importers.choices import LevelFrom
from parley.importers.drafts import UNTRAINED, Draft, Place
from parley.table import limits
from parley.table.words import plain_minus

_SIZE = (
    r"(?:(?:[lnc][gne]|n|any alignment) )?"
    r"(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)"
)
_TYPE = (
    "aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|magical"
    "|monstro|ooze|outsider|plant|swarm|undead|vermin"
)
# A character's level, as against a spellcaster's or a list of spells.
_LEVEL = r"(\d{1,3})(?:st|nd|rd|th)[ -]level(?! ?:| ?\(\d+(?: slot|/day)| spell)"
_RATING = re.compile(r"(?:cr|challenge(?: rating)?)\b ?:? ?\d", re.IGNORECASE)
# A line that a block can open with, straight after its name.
_OPENER = re.compile(
    rf"{_SIZE}(?: or \w+|-size)? (?:{_TYPE})"
    rf"|{_SIZE} [^.:\d]{{1,60}}$|size(?:/| and )type\b|(?:type|size):|{_LEVEL}|xp [\d,]+$"
    r"|(?:armou?r class|ac|hit points|hp|hit dice|level|cr|challenge(?: rating)?)\b ?:? ?\d",
    re.IGNORECASE,
)
_NAME_AND_RATING = re.compile(
    r"([^:;]{1,200}?)(?: \(?|(?-i:(?<=[a-z)])(?=[A-Z])))(CR|Creature|(?<=\()Level) ?"
    r"(-?[\d/½¼⅓⅛]{1,5})\)?(?: ?/ ?MR \d+)?",
    re.IGNORECASE,
)
# A label whose value may stand on the next line.
_BARE_LABEL = re.compile(
    r"(?:hit dice|hit points|hp|armou?r class|ac|abilities|skills|challenge(?: rating)?|cr|level"
    r"|size(?:/| and )type|perception) ?:?|(?:initiative|speed|feats|type|size) ?:",
    re.IGNORECASE,
)
# One paragraph that holds a whole block: `Hob: male human Exp5; CR 4; Medium humanoid; HD 5d6`.
_RUN_IN = re.compile(r"([^:;]{1,200}?)(?::|, (?=(?:fe)?male)|;) ?(.*)")
_LABEL = re.compile(
    r"(?:skills|senses|languages|feats|speed|saves|saving throws|damage|condition|special|sq|gear"
    r"|environment|challenge|cr|abilities|traits|attacks?|actions|combat|organization"
    r"|treasure|alignment|proficiency)\b",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(?:(?:game|combat|base|core) )?(?:stats|statistics|stat ?block|attributes|ability scores):?",
    re.IGNORECASE,
)
_TAG = re.compile(r"</?[a-z][^<>]*>|&nbsp;")
_MARKUP = re.compile(r"^[ \t>#]*(?:[-*+] )?|[*_`]+|[ #]+$")
_LONGEST_LINE = 2_000
_MOST_WORDS_IN_A_NAME = 8


def _plain(line: str) -> str:
    text = numbers.unlinked(line[:_LONGEST_LINE]).replace("|", " ").replace("::", " ")
    text = _MARKUP.sub("", " ".join(_TAG.sub(" ", text).split()))
    # Ligatures come from PDFs; the rest of a name stays as it was typed.
    text = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return "" if re.fullmatch(r"[-=: ]{3,}|\{\{[\w,]*|\}\}", text) else " ".join(text.split())


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, with a table in HTML as a browser would copy it."""
    for n, line in enumerate(text.split("\n"), 1):
        if "</tr>" in line:
            cells = re.sub(r"</t[dh]>(?=<t[dh])", "\t", line)
            yield from ((n, _TAG.sub("", row)) for row in cells.split("</tr>"))
        elif line:
            yield n, line


def _column_by_column(text: str) -> Iterator[tuple[int, str]]:
    """A table with a creature in each column becomes one block after another."""
    for is_table, run in groupby(_rows(text), lambda row: row[1].count("\t") > 1):
        lines = list(run)
        rows = [(n, line.split("\t")) for n, line in lines] if is_table else []
        if rows and not rows[0][1][0].strip() and any(_BARE_LABEL.match(r[0]) for _, r in rows):
            for column in range(1, min(len(rows[0][1]), limits.CROWD)):
                yield from ((n, f"{r[0]} {r[column]}") for n, r in rows if column < len(r))
        else:
            yield from lines


def _numbered(text: str) -> list[tuple[int, str]]:
    if text.count("\n") > limits.IMPORT_LINES:
        raise LimitError(
            f"The text is past the limit of {limits.IMPORT_LINES:,} lines.", "Split it"
        )
    lines: list[tuple[int, str]] = []
    for n, raw in _column_by_column(text):
        if not (line := _plain(raw)):
            continue
        if lines and _BARE_LABEL.fullmatch(lines[-1][1]) and not _BARE_LABEL.fullmatch(line):
            lines[-1] = lines[-1][0], f"{lines[-1][1]} {line}"
        elif re.search(r"; HD \d", line) and "CR " in line and (run_in := _RUN_IN.fullmatch(line)):
            fields = [field.strip() for field in run_in[2].split(";")]
            rating = next(filter(_RATING.match, fields), "")
            lines += [(n, field) for field in [f"{run_in[1]} {rating}", *fields] if field]
        else:
            lines.append((n, line))
    return lines


def plain_lines(text: str) -> list[str]:
    return [line for _, line in _numbered(text)]


def places(text: str, file: str = "") -> Iterator[Place]:
    numbered = _numbered(text)
    lines = [line for _, line in numbered]
    starts = list(_starts(lines))
    if not starts and osr_cards.is_sheet(lines):
        # A character sheet has no line that opens it, so its first words are the name.
        starts = [next(n for n, line in enumerate(lines) if re.search(r"[^\W\d]", line))]
    if len(starts) == 1 and _SECTION.fullmatch(lines[starts[0]]):
        # The stats are one section of a note, which its title or its file names.
        title = re.search(r"^# +(.+)", text, re.MULTILINE)
        if title or file.lower().endswith(".md"):
            lines[starts[0]] = _plain(title[1]) if title else PurePath(file).stem
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        read = partial(_draft, lines[start], lines[start + 1 : end])
        yield Place(f"line {numbered[start][0]}", read)


def _opens(line: str) -> bool:
    return bool(_OPENER.match(line) or osr_cards.CLASS_LINE.search(line) or _has_abilities(line))


def _has_abilities(line: str) -> bool:
    return bool(
        re.match(
            r"(?:abilities\b.*\b(?:str|wis)|str(?:ength)?\b ?(?:$|dex|:|[+−–\d-]))", line, re.I
        )
    ) or osr_cards.has_attributes(line)


def _starts(lines: Sequence[str]) -> Iterator[int]:
    """The lines that name a block: short ones, just above a line that opens one."""
    last, complete, has_hit_points, rated = -1, True, False, True
    for n, line in enumerate(lines):
        following = lines[n + 1] if n + 1 < len(lines) else ""
        is_stat = _opens(line) or (_LABEL.match(line) and re.search(r"[\d:]", line))
        could_name = len(line) <= limits.NAME and not is_stat and re.search(r"[^\W\d]", line)
        headed = _NAME_AND_RATING.fullmatch(line) and not _LABEL.match(line)
        # The size line follows the name in 5e, but a line about class or race in Pathfinder.
        fresh = complete or (has_hit_points and re.match(_SIZE, following, re.IGNORECASE))
        # A block's own rating may come after its abilities.
        opened = _opens(following) and (rated or not _RATING.match(following))
        is_prose = line.endswith(":") or (last >= 0 and line.count(" ") >= _MOST_WORDS_IN_A_NAME)
        if (
            (could_name or (headed and not _opens(line)))
            and (headed or (fresh and opened and not is_prose))
            and (n > last + 1 or complete)
        ):
            yield n
            last, complete, has_hit_points, rated = n, False, False, bool(headed)
        complete = complete or _has_abilities(line)
        rated = rated or bool(_RATING.match(line))
        has_hit_points = has_hit_points or bool(
            re.match(r"(?:hit points|hit dice|hp)\b", line, re.I)
        )


def _draft(title: str, lines: Sequence[str]) -> Draft:
    draft = Draft(title)
    if headed := _NAME_AND_RATING.fullmatch(plain_minus(title)):
        draft.name = title[: headed.end(1)]
        draft.levels[LevelFrom.CR if headed[2].upper() == "CR" else LevelFrom.LEVEL] = headed[3]
    if _SECTION.fullmatch(title):
        raise BadInputError(f"The stats under “{title}” have no name above them.")
    add_stats(draft, lines)
    if not draft.abilities and "mighty" not in draft.fields:
        raise BadInputError(f"“{draft.name[:40]}” has no Wisdom that can be read.")
    return draft


def add_stats(draft: Draft, lines: Sequence[str]) -> None:
    """Give the draft whichever stats these lines state."""
    if osr_cards.is_sheet(lines):
        draft.fields |= osr_cards.fields_of([plain_minus(line) for line in lines])
        return
    tidy = [numbers.tidy(line) for line in lines]
    text = "\n".join(tidy)

    def first(pattern: str) -> str | None:
        found = re.search(pattern, text, re.MULTILINE)
        return found[1] if found else None

    levels = {
        LevelFrom.LEVEL: first(rf"^(?:type ?: ?)?{_LEVEL}")
        or first(r"^(?:level|creature) ?:? ?(-?\d+)(?: \(.*\)| [a-z]+)?$"),
        LevelFrom.HD: first(r"\b(?:hit points|hp) ?:? ?\d+ ?(?:each )?\(([^)\n]*\d ?h?d[^)\n]*)\)")
        or first(r"^(?:hit dice|hd) ?:? ?(\d[^(\n]*)"),
        LevelFrom.CR: first(r"^(?:challenge(?: rating)?|cr) ?:? ?([\d/.]*\d)"),
    }
    draft.levels = {source: found for source, found in levels.items() if found} | draft.levels
    draft.abilities = _abilities(tidy)
    draft.fields |= (UNTRAINED if draft.abilities else {}) | numbers.skill_bonuses(_skills(tidy))
    # Only Pathfinder 2e opens a line with Perception, and there it does Sense Motive's work.
    perception = first(r"^perception ?:? ?([+-] ?\d{1,9})")
    if perception and first(r"\b(fort)(?:itude)? ?:? ?[+-]") and not levels[LevelFrom.HD]:
        draft.fields["sense_motive"] = numbers.whole(perception, "Perception")


def _abilities(lines: Sequence[str]) -> dict[str, numbers.Ability | None]:
    start = next((n for n, line in enumerate(lines) if _has_abilities(line)), len(lines))
    # However it was pasted, the table reads as name and value six times, or six names, six values.
    text = re.sub(
        r"^abilities ?:? ?|\b(?:mod|save|score)\b ?", "", " ".join(lines[start : start + 30])
    )
    if heading := re.match(" ".join(rf"{short}\w*" for short in numbers.SIX), text):
        values = numbers.ABILITY_VALUE.findall(re.split("[a-z]", text[heading.end() :])[0])
        pairs = (
            list(zip(numbers.SIX, values, strict=True)) if len(values) == len(numbers.SIX) else []
        )
    else:
        pairs = [
            (word[:3], value)
            for word, value in numbers.NAMED_ABILITY.findall(text)[: len(numbers.SIX)]
        ]
    found = dict(reversed(pairs))
    if "wis" not in found:
        return {}
    # In a stat block, a modifier always has its sign.
    signed = any(re.match(r"[+-]\d", value) for value in found.values())
    return {short: numbers.ability(value, short.title(), signed) for short, value in found.items()}


def _skills(lines: Sequence[str]) -> str:
    """The Skills line, with the lines that it was wrapped onto."""
    parts: list[str] = []
    for line in lines:
        if parts and (_LABEL.match(line) or not re.search(r"[+-] ?\d", line)):
            break
        if parts or re.match(r"(?:.*; ?)?skills\b", line):
            parts.append(line)
    return " ".join(parts)
