"""D&D Beyond's character JSON, which stores base scores and a list of modifiers, and no totals."""

from typing import Any

from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.drafts import Draft, at, maps_in, text_of
from parley.importers.foundry.actors import ABILITY_OF, Data, number

_IDS = {"wis": (5, "wisdom"), "cha": (6, "charisma")}
_SKILLS = {"diplomacy": "persuasion", "bluff": "deception", "sense_motive": "insight"}
_MULTIPLES = {"half-proficiency": 0.5, "proficiency": 1, "expertise": 2}
_USUAL_MOST = 20


def character_in(entry: object) -> Data | None:
    """The site wraps a character in one of two ways, and some tools unwrap it."""
    found: Any = at(entry, "data", "character") or entry
    is_one = maps_in(at(found, "stats")) and isinstance(at(found, "classes"), list)
    return found if is_one and isinstance(at(found, "modifiers"), dict) else None


def draft_of(character: Data) -> Draft:
    level = sum(number(each, "level") or 0 for each in maps_in(character["classes"]))
    draft = Draft(text_of(character.get("name")), {LevelFrom.LEVEL: level or None})
    draft.source_id, draft.origin = f"character/{text_of(character.get('id'))}", "D&D Beyond"
    modifiers = _in_force(character)

    def values(kind: str, *about: str) -> list[int]:
        those = (m for m in modifiers if m["type"] == kind and m["subType"] in about)
        return [number(each, "value") or 0 for each in those]

    scores = {}
    for short, (n, name) in _IDS.items():
        base, bonus, override = (
            next(
                (number(s, "value") for s in maps_in(character.get(key)) if number(s, "id") == n), 0
            )
            for key in ("stats", "bonusStats", "overrideStats")
        )
        raised = min(
            (base or 10) + sum(values("bonus", f"{name}-score")), max(base or 0, _USUAL_MOST)
        )
        scores[short] = override or max([raised + (bonus or 0), *values("set", f"{name}-score")])
        draft.abilities[short] = numbers.Ability(scores[short], False)
    proficiency = 2 + (max(level, 1) - 1) // 4
    for stat, skill in _SKILLS.items():
        about = skill, "ability-checks", f"{_IDS[ABILITY_OF[stat]][1]}-ability-checks"
        multiple = max((n for kind, n in _MULTIPLES.items() if values(kind, *about)), default=0)
        extra = int(multiple * proficiency) + sum(values("bonus", *about))
        draft.fields[stat] = (
            numbers.modifier_of(scores[ABILITY_OF[stat]]) + extra if extra else None
        )
        if any(m["subType"] == skill and m.get("statId") for m in modifiers):
            draft.doubts[stat] = "A feature adds another ability to it, which is not applied."
    draft.fields["hero"] = True
    draft.derived.append("skills worked out from proficiency")
    return draft


def _in_force(character: Data) -> list[Data]:
    """Those with no condition, less the ones of items that are not worn."""
    worn = {
        text_of(at(item, "definition.id"))
        for item in maps_in(character.get("inventory"))
        if item.get("equipped") and (item.get("isAttuned") or not at(item, "definition.canAttune"))
    }
    return [
        modifier | {key: numbers.keyword(modifier.get(key)) for key in ("type", "subType")}
        for source, those in character["modifiers"].items()
        for modifier in maps_in(those)
        if not text_of(modifier.get("restriction"))
        and (numbers.keyword(source) != "item" or text_of(modifier.get("componentId")) in worn)
    ]
