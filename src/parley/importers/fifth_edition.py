"""5e monster data: 5e-bits, and Open5e v1 and v2."""

from typing import Any

from parley.importers.choices import LevelFrom
from parley.importers.drafts import Draft, at, maps_in, named_skills, score, text_of

_SKILLS = ("persuasion", "deception", "insight")


def _ability(monster: object, name: str) -> object:
    return at(monster, name, f"ability_score_{name}", f"ability_scores.{name}")


def is_monster(entry: object) -> bool:
    monster = at(entry, "fields") or entry
    return at(monster, "name") is not None and _ability(monster, "wisdom") is not None


def draft_of(entry: dict[str, Any]) -> Draft:
    monster = entry.get("fields") or entry
    skills = [
        (text_of(at(each, "proficiency.name", "name")).removeprefix("Skill: "), each.get("value"))
        for each in maps_in(monster.get("proficiencies"))
    ]
    for name in _SKILLS:
        paths = (
            f"skill_bonus_{name}",
            f"skills.{name}",
            f"skills.{name.title()}",
            f"skill_bonuses.{name}",
            name,
        )
        if (bonus := at(monster, *paths)) is not None:
            skills.append((name, bonus))
    return Draft(
        text_of(monster["name"]),
        levels={
            LevelFrom.LEVEL: monster.get("level"),
            LevelFrom.HD: at(monster, "hit_dice", "hit_points_roll"),
            LevelFrom.CR: at(monster, "challenge_rating", "challenge_rating_decimal", "cr"),
        },
        abilities={
            name[:3]: score(_ability(monster, name), name.title())
            for name in ("wisdom", "charisma")
        },
        fields=named_skills(skills),
        source_id=text_of(at(entry, "index", "slug", "pk", "key")),
    )
