"""Fantasy Grounds XML: an exported character or NPC, or a campaign's or a module's db.xml."""

import re
from functools import partial
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from parley.errors import BadInputError, LimitError
from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.drafts import UNTRAINED, Draft, Place, score
from parley.importers.foundry.actors import ABILITY_OF

_PERCEPTION = re.compile(r"(?:perception )?([+-]\d{1,3})\b", re.IGNORECASE)
_MOST_TAGS = 2_000_000
# Where records are kept, and whether they are heroes.
_RECORDS = {
    "character": True,
    "*[classes]": True,
    "charsheet/*": True,
    "npc": False,
    "npc/*": False,
    "npc/category/*": False,
    "reference/npcdata/*": False,
    "reference/npcdata/category/*": False,
}


def places(text: str, file: str) -> list[Place]:
    if text.count("<") > _MOST_TAGS:
        raise LimitError(f"{file} is past the limit of {_MOST_TAGS:,} XML tags.", "Split it")
    try:
        root = fromstring(text.lstrip(), forbid_dtd=True)
    except (ParseError, DefusedXmlException) as fault:
        raise BadInputError(f"{file} cannot be read as XML: {fault}.", "Export it again") from None
    if root.tag != "root":
        raise BadInputError(
            f"{file} is XML of a kind that Parley does not read (<{root.tag[:40]}>).",
            "Export it from Fantasy Grounds, or paste its stat block",
        )
    records = {
        record: is_hero
        for path, is_hero in _RECORDS.items()
        for record in root.findall(path)
        if _text(record, "name")
    }
    return [
        Place(
            f"entry {n}", partial(_draft, record, is_hero), _text(record, "name"), _source(record)
        )
        for n, (record, is_hero) in enumerate(records.items(), 1)
    ]


def _source(record: Element) -> str:
    return "\n".join(
        f"{each.tag}: {text}" for each in record if (text := (each.text or "").strip())
    )


def _text(record: Element, *paths: str) -> str:
    return next(filter(None, ((record.findtext(path) or "").strip() for path in paths)), "")


def _number(record: Element, *paths: str) -> int | None:
    return numbers.whole(_text(record, *paths), paths[0].title())


def _draft(record: Element, is_hero: bool) -> Draft:
    level = sum(_number(each, "level") or 0 for each in record.findall("classes/*"))
    levels = {
        LevelFrom.LEVEL: level or (_number(record, "level") if is_hero else _text(record, "level")),
        LevelFrom.HD: _text(record, "hd"),
        LevelFrom.CR: _text(record, "cr"),
    }
    draft = Draft(_text(record, "name"), {source: n for source, n in levels.items() if n})
    # In Pathfinder 2e, an NPC has a level and modifiers, and Perception does Sense Motive's work.
    is_second_edition = record.find("shieldraised") is not None or (
        bool(_text(record, "level") and _text(record, "willsave")) and not _text(record, "hd", "cr")
    )
    for name in ("wisdom", "charisma"):
        own = score(_text(record, f"abilities/{name}/score"), name)
        draft.abilities[name[:3]] = own or numbers.ability(
            _text(record, name), name, is_second_edition
        )
    draft.fields = UNTRAINED | numbers.skill_bonuses(_text(record, "skills")) | {"hero": is_hero}
    perception = _PERCEPTION.match(_text(record, "senses"))
    if perception and is_second_edition:
        draft.fields["sense_motive"] = int(perception[1])
    proficiency = _number(record, "profbonus") or 2 + (max(level, 1) - 1) // 4
    for skill in record.findall("skilllist/*"):
        label = numbers.tidy(_text(skill, "name", "label"))
        label = "sense motive" if is_second_edition and label == "perception" else label
        if not (stat := numbers.SKILLS.get(label)):
            continue
        total, ability = _number(skill, "total"), draft.abilities[ABILITY_OF[stat]]
        if total is None and ability:
            # The program's 3 stands for half proficiency.
            multiple = {1: 1, 2: 2, 3: 0.5}.get(_number(skill, "prof") or 0, 0)
            extra = int(multiple * proficiency) + (_number(skill, "misc") or 0)
            total = numbers.modifier_of(ability.value) + extra
        draft.fields[stat] = total
    return draft
