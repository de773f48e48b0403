"""The numbers that a person's lines state, wherever among them they stand."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.drafts import UNTRAINED, Draft
from parley.importers.notes import osr_cards
from parley.importers.notes.outline import Line
from parley.importers.notes.titles import Kind
from parley.importers.notes.vocabulary import CLASSES
from parley.table.words import plain_minus

_WISDOM = "wis(?:dom)?|ws|sag(?:esse|gezza)?|sab(?:iduría|edoria)?|wei(?:sheit)?|мдр|муд(?:рость)?"
_CHARISMA = "cha(?:risma|risme)?|chr|ch|car(?:isma)?|харизма|хар"
_ABILITY = re.compile(
    r"\b(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|st|dx|cn|for|fue|des"
    rf"|cos|stä|ges|kon|сил|лов|тел|инт|{_WISDOM}|{_CHARISMA})\b"
)
_SHORT = "(?:wis|cha|car|sa[bg])"
_KEPT = {"wis": ("wisdom", _WISDOM), "cha": ("charisma", _CHARISMA)}
_NUMBER = re.compile(r"([(\[] ?)?([+-]?) ?(\d{1,3})\b")
_RUN = (
    r"(?: ?(?:mod(?:ifier)?|score|bonus)\b)?[ :=.|]*"
    r"((?:[ |/(\[]*[+-]? ?\d{1,3}\b(?!d\d)[)\]]?){1,5})"
)
_ONLY_NUMBERS = re.compile(r"[\d\s()\[\]|/+-]+")
_BARE_LABEL = re.compile(
    r"(?:hit dice|hit points|hp|abilities|skills|challenge(?: rating)?|cr|level|class|perception"
    rf"|{'|'.join(numbers.SKILLS)}) ?:?"
)
_SKILL = re.compile(rf"\b(?:{'|'.join(numbers.SKILLS)})\b")
_NUMBER_FIRST = r"([+-]?\d\d?) ([a-z]++(?: [a-z]++)*+)"
_BESIDE = re.compile(r"(?<=\d \| )(?:wisdom|charisma) \| \d+ \| [+-]\d+")
_TOTALS = ("total", "bonus", "score", "modifier", "mod", "value")
_LEVEL = (
    "(?:level|lvl|lv|livello|nivel|nível|niveau|nivå|stufe|taso|poziom|úroveň|szint|уровень|рівень)"
)
_CLASS = rf"(?:{'|'.join(sorted(CLASSES))})"
_NOT_THEIRS = re.compile(r"spell|cantrip|slot|caster|/day|\bat level|\bper level|exhaustion")
# A creature that lacks an ability has a dash for it.
_DASH = r"\b(%s)\w*\W* -(?!\d)"
_RATING = r"(?:\bchallenge(?: rating)?|cr)[ :|]*(\d+(?:[/.]\d+)?)"
_PROSE = 160
_LABELS = {
    "level": rf"{_LEVEL}|{_CLASS}(?!\W+\+)|cr|hd",
    "wisdom": "wis(?:dom)?",
    "charisma": "cha(?:risma)?",
}
_LABELS |= {
    field: "|".join(name for name, each in numbers.SKILLS.items() if each == field)
    for field in UNTRAINED
}
_A_NUMBER = r"\W{0,4}(?:[a-z]+\W{1,4})?\d{1,2}\b(?!d\d|[,.']\d| ?(?:gp|ft))"
_NEAR_A_LABEL = {
    field: re.compile(rf"\b(?:{label})(?![a-z]){_A_NUMBER}") for field, label in _LABELS.items()
}
_NOT_A_STAT = re.compile(
    rf"{_NOT_THEIRS.pattern}|\bsav|\bdc\b|check|passiv|пассивн|session|years|\bage"
)


def add_stats(draft: Draft, lines: Sequence[Line]) -> None:
    """Give the draft whichever stats it lacks and these lines state, and note each doubt."""
    texts = [plain_minus(line.text) for line in lines]
    if osr_cards.is_sheet(texts):
        draft.fields |= osr_cards.fields_of(texts)
        return
    tidy = _labelled(lines)
    draft.levels = _levels(_labelled(list(_about_them(lines))), draft) | draft.levels
    draft.abilities = draft.abilities or _abilities(tidy, draft)
    stated = {field: value for field, value in draft.fields.items() if value is not None}
    draft.fields = (UNTRAINED if draft.abilities else {}) | _skills(tidy, draft) | stated
    # Only Pathfinder 2e opens a line with Perception, and there it does Sense Motive's work.
    perception = _first(r"^perception[ :|]*([+-] ?\d{1,9})", tidy)
    is_second_edition = _first(r"\b(fort)(?:itude)?\b", tidy) and _first(r"\b(wis)\w*\W+[+-]", tidy)
    is_unstated = draft.fields.get("sense_motive") is None
    if perception and is_second_edition and is_unstated and LevelFrom.HD not in draft.levels:
        draft.fields["sense_motive"] = numbers.whole(perception, "Perception")
    draft.doubts |= numbers.dash_doubts(numbers.tidy(" | ".join(texts)))
    _mark_unused(tidy, draft)


def _mark_unused(lines: Sequence[str], draft: Draft) -> None:
    """A cell is in doubt if it stays empty although a number stands near its label."""
    read = {"level": draft.levels} | {
        _KEPT[short][0]: draft.abilities.get(short) for short in _KEPT
    }
    for field, near in _NEAR_A_LABEL.items():
        if read.get(field) or draft.fields.get(field) is not None or field in draft.doubts:
            continue
        for line in lines:
            if (found := near.search(line)) and not _NOT_A_STAT.search(line[: found.end() + 14]):
                draft.doubts[field] = f"“{found[0]}” was not used."
                break


def _about_them(lines: Sequence[Line]) -> Iterator[Line]:
    """Under a heading such as Items, a level is something else's. Properties have no number."""
    is_theirs = True
    for line in lines:
        is_theirs = line.title.kind is not Kind.THINGS if line.is_heading else is_theirs
        if is_theirs or not line.number or (line.title.kind is Kind.PERSONAL and ":" in line.text):
            yield line


def _first(pattern: str, lines: Sequence[str]) -> str | None:
    found = re.search(pattern, "\n".join(lines), re.MULTILINE)
    return found[1] if found else None


def _labelled(lines: Sequence[Line]) -> list[str]:
    """The lines in lower case, with each value beside its label however it was laid out."""
    rows: list[str] = []
    for is_table, run in groupby(lines, lambda line: line.cells and (line.table or -1)):
        cells = [[numbers.tidy(cell) for cell in line.cells or [line.text]] for line in run]
        rows += _from_table(cells) if is_table else (row[0] for row in cells)
    joined: list[str] = []
    for row in map(numbers.undashed, map(_label_first, rows)):
        last = joined[-1] if joined else ""
        is_value = bool(_ONLY_NUMBERS.fullmatch(row))
        if (
            (_BARE_LABEL.fullmatch(last) and not _BARE_LABEL.fullmatch(row))
            or (_is_abilities(last) and _is_abilities(row))
            or (is_value and _ABILITY.match(last) and len(last) < _PROSE)
            or (last.endswith("sense") and row.startswith("motive"))
        ):
            joined[-1] += f" {row}"
        else:
            joined.append(row)
    return [part for row in joined for part in _paired(row)]


def _label_first(row: str) -> str:
    """`15 wis 8 cha` is `wis 15, cha 8`."""
    head, colon, rest = row.rpartition(": ")
    if len(row) > _PROSE or not re.fullmatch(rf"(?:{_NUMBER_FIRST}(?: - |[,;/| ]*))+", rest):
        return row
    pairs = re.findall(_NUMBER_FIRST, rest)
    is_of_stats = any(_is_abilities(label) or label in numbers.SKILLS for _, label in pairs)
    turned = ", ".join(f"{label} {number}" for number, label in pairs)
    return head + colon + turned if is_of_stats and len(pairs) > 1 else row


def _is_abilities(text: str) -> bool:
    """Whether it is nothing but the names of abilities."""
    return bool(_ABILITY.search(text)) and not _ABILITY.sub("", text).strip(" |:/,")


def _is_header(line: str) -> bool:
    return bool(re.match(r"str\W+(?:dex|int|con)\W+(?:con|int|wis|dex)", line))


def _from_table(rows: list[list[str]]) -> Iterator[str]:
    header, *body = rows
    # Between Intelligence and Charisma stands Wisdom, whatever it is called.
    is_foreign = not any(re.fullmatch(_WISDOM, label) for label in header)
    if is_foreign and header[3:4] == ["int"] and header[5:] in (["cha"], ["car"], ["kar"]):
        header = list(numbers.SIX)
    is_across = sum(map(_is_abilities, header)) > 2
    if is_across or (len(body) == 1 and not re.search(r"\d", "".join(header))):
        body = [row for row in body if not re.search(r"sav|attack|dc", row[0])]
        for n, label in enumerate(header):
            yield f"{label}: {' | '.join(row[n] for row in body if n < len(row))}"
        return
    totals = [n for word in _TOTALS for n, label in enumerate(header) if word in label.split()]
    for row in rows:
        skills = [found[0] for cell in row if len(cell) < 30 and (found := _SKILL.match(cell))]
        values = [c for c in [*(row[n] for n in totals if n < len(row))] if re.search(r"\d", c)]
        signed = [cell for cell in row if re.fullmatch(r"[+-]\d+", cell)]
        values += signed if len(signed) == 1 else []
        is_one = len(skills) == 1 and sum(bool(re.search("[a-z]{5}", cell)) for cell in row) < 4
        is_bare = is_one and not re.search(rf"{skills[0]}[^|]*\d", " | ".join(row))
        yield f"{skills[0]}: {values[0]}" if is_bare and values else " | ".join(row)
        # A table of abilities may stand beside the table of skills.
        if is_bare and values and (beside := _BESIDE.search(" | ".join(row))):
            yield beside[0]


def _paired(row: str) -> list[str]:
    """`str dex con 9 12 16` is three labelled values. So it is with several rows of numbers."""
    head = re.match(r"[^\d+-]*", row)
    labels = _ABILITY.findall(head[0]) if head and _is_abilities(head[0]) else []
    if len(labels) < 3 or not head:
        return [row]
    values = numbers.ABILITY_VALUE.findall(row[head.end() :])
    if not values or len(values) % len(labels):
        return [row]
    each = len(values) // len(labels)
    is_in_turn = each > 1 and values[0][0] not in "+-" and values[1][0] in "+-"
    return [
        f"{label} {' '.join(values[n * each :][:each] if is_in_turn else values[n :: len(labels)])}"
        for n, label in enumerate(labels)
    ]


def _abilities(lines: Sequence[str], draft: Draft) -> dict[str, numbers.Ability | None]:
    # A saving throw is written just as a modifier is.
    lines = [re.sub(r"\bsav(?:es?|ing throws?)\b:?(?: \w{3} [+-]\d+,?)+", "", ln) for ln in lines]
    lines = [line for line in lines if not re.match(r"saving throws?\b", line)]
    lines = [re.sub(rf"({_ABILITY.pattern}) ?\({_ABILITY.pattern}\)", r"\1", ln) for ln in lines]
    stated = [re.findall(_ABILITY.pattern + _RUN, line) for line in lines]
    firsts = [_NUMBER.search(run) for runs in stated for run in runs]
    are_scores = any(each and not each[2] and int(each[3]) > 7 for each in firsts)
    found: dict[str, numbers.Ability | None] = {}
    for short, (field, label) in _KEPT.items():
        pattern = re.compile(rf"(?<![\w(])({label})\b{_RUN}")
        runs = [
            (len(others) > 2 or not match.start(), len(line) < _PROSE, match[2])
            for line, others in zip(lines, stated, strict=True)
            if (match := pattern.search(line))
            and (match[1][:3] == short or len(match[1]) > 3 or len(firsts) > 3)
        ]
        if runs:
            is_in_a_set, is_short, run = max(runs, key=lambda each: each[0])
            found[short], doubt = _ability(run, are_scores)
            scores = {int(n[3]) for *_, each in runs if (n := _NUMBER.search(each)) and not n[2]}
            if len({each for each in scores if each > 7}) > 1:
                doubt = "The text gives several, so it may be about several people."
            if (each := found[short]) and each.is_modifier and not -6 < each.value < 13:
                doubt = doubt or f"A modifier of {each.value} is unusual."
            if doubt or not (is_in_a_set or is_short):
                draft.doubts[field] = doubt or "It was taken from running text."
        elif (len(firsts) > 2 or any(map(_is_header, lines))) and not _first(_DASH % short, lines):
            draft.doubts[field] = "There are abilities here, but this one could not be read."
    return found


def _ability(run: str, are_scores: bool) -> tuple[numbers.Ability, str]:
    """The modifier among some numbers, such as a score, a bonus and a saving throw."""
    values = [(int(sign + n), bool(sign or open_)) for open_, sign, n in _NUMBER.findall(run)]
    agreed = [
        modifier
        for at, (score, _) in enumerate(values)
        for n, (modifier, _) in enumerate(values)
        if n != at and score > max(modifier, 0) and numbers.modifier_of(score) == modifier
    ]
    first, is_signed = values[0]
    if agreed and (not is_signed or values[1][0] > 5):
        return numbers.Ability(agreed[-1], True), ""
    if not is_signed and len(values) > 1 and values[1][1] and abs(values[1][0]) < 10:
        return numbers.Ability(values[1][0], True), f"The score {first} gives another modifier."
    if is_signed and first < 8:
        return numbers.Ability(first, True), ""
    if are_scores and first >= 0:
        is_odd = first > 30 or first < 3 or len(values) > 1
        return numbers.Ability(first, False), f"“{run.strip()}” was read as a score." * is_odd
    return numbers.Ability(first, True), "It could be a score or a modifier." * (first > 0)


def _skills(lines: Sequence[str], draft: Draft) -> dict[str, int]:
    found: dict[str, int] = {}
    for line in filter(_SKILL.search, lines):
        line = re.sub(
            rf"(?:passiv|пассивн)\w* \w+|\({_SHORT}\w*\)|\b{_SHORT}\b|[|=]",
            " ",
            line,
        )
        line = re.sub(
            rf"^(?:skills:? )?(?:\W* |\[.\] )?([+-]\d+) +({_SKILL.pattern}) *$", r"\2 \1", line
        )
        is_list = bool(re.search(r"\bskills?\b|proficien", line[:40]))
        bonuses = numbers.skill_bonuses(line)
        for field, bonus in bonuses.items():
            is_signed = re.search(rf"[+-] ?{abs(bonus)}\b", line)
            if field in found or not (is_signed or is_list or len(line) < 40):
                continue
            found[field] = bonus
            draft.doubts.pop(field, None)
            if not is_signed and (re.search(r"rank|\bdc\b", line) or ":" not in line or bonus > 30):
                draft.doubts[field] = "It has no sign, so it may not be a bonus."
        for name in _SKILL.findall(re.sub(r"\([^()]*\)|racial mod.*", "", line)):
            is_named = is_list or (len(line) < 60 and re.search(r"\d", line))
            if is_named and numbers.SKILLS[name] not in found | draft.fields:
                draft.doubts[numbers.SKILLS[name]] = f"{name.title()} is named, with no bonus."
    return found


def _levels(lines: Sequence[str], draft: Draft) -> dict[LevelFrom, object]:
    dice = _first(
        r"\b(?:hit[ -]points|hp)[ :|]*\d+ ?(?:each )?\(([^)\n]*\d ?h?d[^)\n]*)\)", lines
    ) or _first(r"^(?:hit points|hp)[ :|]*(\d+d\d[\dd +]*)", lines)
    dice = dice or _first(
        r"(?:^|[;,|] )(?:hit dic?e|hd)[ :|]*(\d+(?:/\d)?(?: ?d ?\d[\dd +]*)?)", lines
    )
    rating = _first(_RATING, lines)
    level, doubt = _level(lines, numbers.hit_dice(dice) if dice else None)
    if doubt and (dice or rating) and "running" in doubt:
        level, doubt = None, ""
    # Deep in a sentence, a rating may well be another creature's.
    is_stated = _first(_RATING, [line[:60] for line in lines]) or _first(r"^(wis)", lines)
    if rating and not (is_stated or dice) and level is None:
        doubt = "It was taken from running text."
    if doubt and LevelFrom.LEVEL not in draft.levels:
        draft.doubts["level"] = doubt
    levels = {LevelFrom.LEVEL: level, LevelFrom.HD: dice, LevelFrom.CR: rating}
    return {source: text for source, text in levels.items() if text is not None}


def _level(lines: Sequence[str], dice: int | None) -> tuple[int | None, str]:
    """The level that is stated, else class levels added up, else one that a sentence gives."""
    spells = next((n for n, line in enumerate(lines) if re.match(r"spell|cantrip", line)), None)
    stated, in_prose, classes = [], [], []
    for n, line in enumerate(lines):
        is_early = spells is None or n < spells
        label, _, value = line.replace(" |", ":", 1).partition(":")
        if label[:30].count("class") and not re.search(
            r"armou?r|dc|feat|skill|favou?r", label[:40]
        ):
            classes.append((_class_levels(value, is_labelled=True), True))
        elif is_early and (n < 6 or len(line) < 60):
            classes.append((_class_levels(line[:_PROSE], is_labelled=False), False))
        for found in re.finditer(
            rf"\b{_LEVEL}\.?([ :|=]*)(?:-(?!1\b))?(-1|\d{{1,2}})\b(?![+d]|th|st|nd|rd|:| ?\(\d)"
            rf"|\b(\d{{1,2}})(?:st|nd|rd|th)[ -]{_LEVEL}\b(?! ?:| ?\(\d)"
            r"|(?:creature|\bnpc) ?(-?\d{1,2})$",
            line,
        ):
            if _NOT_THEIRS.search(line[max(0, found.start() - 16) : found.end() + 14]):
                continue
            level, is_labelled = int(found[2] or found[3] or found[4]), (found[1] or "").strip()
            is_tag = re.search(r"(?:^|[,;:(|–—-] ?)$", line[: found.start()]) or n == 0
            if is_labelled or (is_early and is_tag and found.start() < 80):
                stated.append(level)
            elif re.search(r"\b(?:is|was|an?|now) $", line[: found.start()]) or (
                is_early and re.match(rf" (?:\S+ )?{_CLASS}\b", line[found.end() :])
            ):
                in_prose.append(level)
    # `Dora (elf, biohacker 4)`, where we do not know the class.
    if last := _first(
        r"^[^()]{2,40}\((?:[^(),\d]+, )+(?!age|page)[a-z]{4,} (1?\d|20)\)", lines[:2]
    ):
        in_prose.append(int(last))
    total, is_labelled = next((each for each in classes if each[0]), (0, False))
    if stated:
        is_one_class = total > stated[0] and not is_labelled
        others = {total or stated[0], *stated[1:2]} - {stated[0]}
        doubt = f"The text also gives {min(others)}." if others else ""
        return total if is_one_class else stated[0], doubt
    # A monster's Hit Dice already count its class levels.
    if total and (is_labelled or not dice):
        alone = set(re.findall(rf"^({_CLASS}) \d\d?$", "\n".join(lines), re.MULTILINE))
        return total, "Other classes stand below, and may add to it." * (len(alone) > 1)
    if total and total != dice:
        return None, f"Its classes add up to {total}."
    return (in_prose[0], "It was taken from running text.") if in_prose else (None, "")


def _class_levels(text: str, is_labelled: bool) -> int:
    """`Fighter 3 / Rogue (Scout) 2` is 5."""
    text = re.sub(r" ?\([^()\d]*\)|\(\d[^()]*\)", "", text.partition("//")[0])
    # Beside a class that we know, one that we do not know counts too.
    is_a_run = re.search(rf"[a-z] \d\d? ?/ ?{_CLASS} \d", text)
    word = r"[a-z]{3,}" if is_labelled or is_a_run else _CLASS
    number = rf" ?\(?(?:{_LEVEL}\.? ?)?(\d{{1,2}})(?:st|nd|rd|th)?\b(?![d+.]\d| ?(?:xp|exp|ft|gp))"
    first = re.search(rf"\b{word}{number}", text)
    if not first:
        return 0
    rest = re.findall(rf"(?:/|[-,&+ ] ?(?={_CLASS})) ?[a-z][a-z -]+?{number}", text[first.end() :])
    levels = [int(first[1]), *map(int, rest)]
    return max(levels) if "gestalt" in text else sum(levels)
