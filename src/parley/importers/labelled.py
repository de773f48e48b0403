"""A character as a map of labelled fields, in JSON or YAML, whichever program wrote it.

A label is compared without its case or punctuation, so `hit_dice` and `HitDice` are one.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from parley.errors import BadInputError
from parley.importers import details, numbers
from parley.importers.choices import LevelFrom
from parley.importers.drafts import UNTRAINED, Draft, at, maps_in, text_of
from parley.table import limits
from parley.world.importing.claims import FACTS

Fields = dict[str, Any]
_ABILITIES = {"wis": "wisdom", "cha": "charisma"}
# Labels that hold all six abilities, and whether as modifiers; None leaves it to their range.
_ABILITY_LISTS = {
    "abilityscores": False,
    "stats": False,
    "abilitymods": True,
    "abilities": None,
    "attributes": None,
}
_SKILL_LISTS = ("skills", "skill", "skillsaves", "skillsjson", "skillbonuses", "proficiencies")
_ATTITUDES = ("attitude", "disposition", "relationship", "partyrelationship")
_GROUPS = ("faction", "factions", "group", "groups")
# Labels that say nothing about the person.
_HOUSEKEEPING = {"name", "id", "tags", "tag", "cssclass", "cssclasses", "image", "statblock"}
_HOUSEKEEPING |= {"title", "layout", "type", "created", "updated", "publish"}
# Labels that mark a record without stats as a person's.
PERSONAL = {"role", "occupation", "profession", "job", "race", "species", "ancestry", "pronouns"}


def by_label(data: object) -> Fields:
    """A map, or a list of maps, with its labels made comparable."""
    maps = [data] if isinstance(data, dict) else maps_in(data)
    return {
        re.sub(r"[\W_]", "", str(label).lower()): value
        for each in maps
        for label, value in each.items()
        if value not in ("", None)
    }


def has_abilities(fields: Fields) -> bool:
    try:
        return any(_abilities(fields).values())
    except BadInputError:
        return True


def is_character(fields: Fields) -> bool:
    personal = not PERSONAL.isdisjoint(fields) or any(label in fields for label in _ATTITUDES)
    return "name" in fields and (personal or has_abilities(fields))


def draft_of(data: Fields) -> Draft:
    fields = by_label(data)
    draft = Draft(numbers.unlinked(text_of(fields.get("name"))), abilities=_abilities(fields))
    if not draft.name:
        raise BadInputError("It has no name, like a blank template.")
    dice = at(fields, "hitdice", "hd", "hitpointsroll", "hp.formula", "hp.Notes")
    levels = {
        LevelFrom.LEVEL: at(fields, "level", "lvl"),
        # Some programs keep a remark where others keep the dice.
        LevelFrom.HD: dice if re.search(r"\d ?(?:d|hd)|^[\d/]+$", numbers.tidy(dice)) else None,
        LevelFrom.CR: at(
            fields, "cr.cr", "cr", "challengerating", "challengeratingdecimal", "challenge"
        ),
    }
    draft.levels = {source: text for source, text in levels.items() if text is not None}
    draft.fields = (UNTRAINED if draft.abilities else {}) | _skills(fields)
    if _is_second_edition(fields) and (perception := _perception(fields)) is not None:
        draft.fields["sense_motive"] = perception
    if text_of(fields.get("player")) == "player":
        draft.fields["hero"] = True
    draft.source_id = text_of(at(fields, "index", "slug", "key", "id"))
    edition = re.search(r"/(\d{4})/", text_of(fields.get("url")))
    book = at(fields, "documentslug", "document.key", "document", "source")
    draft.origin = edition[1] if edition else text_of(book)
    return draft


def describe(draft: Draft, data: Fields, is_noted: bool = True) -> Draft:
    """Add what a GM's own record says of a person: attitude, groups, and the rest as a note."""
    lines = []
    for label, value in data.items():
        key = next(iter(by_label({label: value})), "name")
        said = [numbers.unlinked(word).lstrip("!") for word in words(value)]
        field = details.field_of(str(label))
        text = ("\n" if field in FACTS else ", ").join(said)
        if key in _ATTITUDES:
            draft.attitude = text
        elif key in _GROUPS:
            draft.groups = [word for word in said if not numbers.is_blank(word)]
        elif field and details.add_detail(draft, field, text):
            continue
        elif said and key not in _HOUSEKEEPING and (is_noted or field):
            lines.append(f"{label[:1].upper()}{label[1:]}: {text}")
    if lines:
        draft.fields["note"] = "\n".join(lines)[: limits.NOTE]
    return draft


def words(value: object) -> Iterator[str]:
    # An unquoted [[link]] is a list inside a list to YAML.
    if isinstance(value, list):
        for each in value:
            yield from words(each)
    elif text := text_of(value):
        yield text


def _is_second_edition(fields: Fields) -> bool:
    signs = numbers.tidy(f"{text_of(fields.get('layout'))} {text_of(fields.get('level'))}")
    return "abilitymods" in fields or bool(re.search(r"(?:pathfinder|pf) ?2|creature -?\d", signs))


def _perception(fields: Fields) -> int | None:
    stated = fields.get("perception")
    texts = [each.get("desc") for each in maps_in(stated)] or [stated]
    found = (re.search(r"[+-]?\d{1,9}", numbers.tidy(t)) for t in [fields.get("modifier"), *texts])
    return next((int(number[0]) for number in found if number), None)


def _abilities(fields: Fields) -> dict[str, numbers.Ability | None]:
    holders: list[tuple[Fields, bool | None]] = [(fields, False if "wisdom" in fields else None)]
    for label, is_modifier in _ABILITY_LISTS.items():
        held = fields.get(label)
        if isinstance(held, list) and held and not maps_in(held) and is_modifier is not None:
            if len(held) != len(numbers.SIX):
                raise BadInputError("Its stats are not a list of six abilities.")
            # Six numbers that are all small or signed are no scores.
            is_modifier = is_modifier or all(re.fullmatch(r"[+-]\d|[0-5]", str(n)) for n in held)
            held = dict(zip(numbers.SIX, held, strict=True))
        if held:
            holders.append((by_label(held), is_modifier))
    for holder, is_modifier in holders:
        if is_modifier is None and _is_second_edition(fields):
            is_modifier = True
        elif is_modifier is None and at(fields, "hp.formula", "hp.Notes", "hitdice"):
            is_modifier = False
        found = {
            short: numbers.ability(at(value, "score", "value") or value, short.title(), is_modifier)
            for short, name in _ABILITIES.items()
            if (value := at(holder, name, short, f"abilityscore{name}")) is not None
        }
        if found:
            return found
    return {}


def _skills(fields: Fields) -> dict[str, int]:
    """Every way of listing skills is spelt out as one line, and read as a stat block's is."""
    own = [
        f"{name} {text_of(at(fields, name, f'skillbonus{name}'))}"
        for name in ("diplomacy", "persuasion", "bluff", "deception", "sensemotive", "insight")
    ]
    listed = [part for label in _SKILL_LISTS for part in _spelt(fields.get(label))]
    return numbers.skill_bonuses(numbers.unlinked(", ".join([*listed, *own])))


def _spelt(skills: object) -> Iterator[str]:
    if isinstance(skills, str) and skills.startswith("{"):
        with suppress(msgspec.DecodeError, RecursionError):
            skills = msgspec.json.decode(skills)
    for each in skills if isinstance(skills, list) else [skills]:
        if not isinstance(each, dict):
            yield text_of(each)
        elif name := at(entry := by_label(each), "proficiency.name", "name"):
            bonus = at(entry, "value", "modifier", "mod", "bonus", "desc")
            yield f"{text_of(name)} {text_of(bonus)}"
        else:
            yield from (f"{name} {text_of(bonus)}" for name, bonus in each.items())
