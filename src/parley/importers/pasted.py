"""Stat blocks pasted as text or Markdown: 5e, 3.5, Pathfinder, True20 and OSR+."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial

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
    rf"|size(?:/| and )type\b|(?:type|size):|{_LEVEL}|xp [\d,]+$"
    r"|(?:armou?r class|ac|hit points|hp|hit dice|level|cr|challenge(?: rating)?)\b ?:? ?\d",
    re.IGNORECASE,
)
_NAME_AND_RATING = re.compile(
    r"([^:;]{1,200}?) \(?(CR|Creature) ?(-?[\d/½¼⅓⅛]{1,5})\)?(?:/MR \d+)?", re.IGNORECASE
)
_LABEL = re.compile(
    r"(?:skills|senses|languages|feats|speed|saves|saving throws|damage|condition|special|sq|gear"
    r"|environment|challenge|cr|abilities|traits|attacks?|actions|combat|organization"
    r"|treasure|alignment|proficiency)\b",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"^[ \t>#]*(?:[-*+] )?|[*_`]+|[ #]+$")
_LONGEST_LINE = 2_000
_MOST_WORDS_IN_A_NAME = 8


def _plain(line: str) -> str:
    text = _MARKUP.sub("", " ".join(line[:_LONGEST_LINE].replace("|", " ").split()))
    # Ligatures come from PDFs; the rest of a name stays as it was typed.
    text = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return "" if re.fullmatch(r"[-=: ]{3,}", text) else text.strip()


def places(text: str) -> Iterator[Place]:
    if text.count("\n") > limits.IMPORT_LINES:
        raise LimitError(
            f"The text is past the limit of {limits.IMPORT_LINES:,} lines.", "Split it"
        )
    numbered = [
        (n, line) for n, raw in enumerate(text.split("\n"), 1) if raw and (line := _plain(raw))
    ]
    lines = [line for _, line in numbered]
    starts = list(_starts(lines))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield f"line {numbered[start][0]}", partial(_draft, lines[start], lines[start + 1 : end])


def _opens(line: str) -> bool:
    return bool(_OPENER.match(line) or osr_cards.CLASS_LINE.search(line) or _has_abilities(line))


def _has_abilities(line: str) -> bool:
    return bool(
        re.match(r"(?:abilities\b|str(?:ength)?\b ?(?:$|dex|:|[+−–\d-]))", line, re.I)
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
            could_name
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


def _draft(name: str, lines: Sequence[str]) -> Draft:
    if any(map(osr_cards.has_attributes, lines)):
        return osr_cards.draft_of(name, [plain_minus(line) for line in lines])
    draft, tidy = Draft(name), [numbers.tidy(line) for line in lines]
    text = "\n".join(tidy)

    def first(pattern: str) -> str | None:
        found = re.search(pattern, text, re.MULTILINE)
        return found[1] if found else None

    draft.levels = {
        LevelFrom.LEVEL: first(rf"^(?:type ?: ?)?{_LEVEL}") or first(r"^level ?:? ?(-?\d+)$"),
        LevelFrom.HD: first(r"(?:^|; ?)(?:hit points|hp) ?:? ?\d+ ?(?:each )?\(([^)\n]*d[^)\n]*)\)")
        or first(r"^hit dice ?:? ?([^(\n]+)"),
        LevelFrom.CR: first(r"^(?:challenge(?: rating)?|cr) ?:? ?([\d/.]*\d)"),
    }
    if headed := _NAME_AND_RATING.fullmatch(plain_minus(name)):
        draft.name = name[: headed.end(1)]
        draft.levels[LevelFrom.CR if headed[2].upper() == "CR" else LevelFrom.LEVEL] = headed[3]
    draft.abilities = _abilities(tidy, draft.name)
    skills = _skills(tidy)
    draft.fields = UNTRAINED | numbers.skill_bonuses(skills)
    return draft


def _abilities(lines: Sequence[str], name: str) -> dict[str, numbers.Ability | None]:
    start = next((n for n, line in enumerate(lines) if _has_abilities(line)), len(lines))
    # However it was pasted, the table reads as name and value six times, or six names, six values.
    text = re.sub(r"\b(?:mod|save|score)\b ?", "", " ".join(lines[start : start + 30]))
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
        raise BadInputError(f"“{name[:40]}” has no Wisdom that can be read.")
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
