"""Foundry VTT actors: dnd5e, pf2e, D35E and pf1."""

from math import floor
from typing import Any

from parley.errors import BadInputError
from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.drafts import UNTRAINED, Draft, at, maps_in, named_skills, score, text_of

Actor = dict[str, Any]
_ACTOR_TYPES = ("npc", "character")
_D20_SKILLS = {"diplomacy": "dip", "bluff": "blf", "sense_motive": "sen"}
_5E_SKILLS = {"diplomacy": "per", "bluff": "dec", "sense_motive": "ins"}
_SKILL_ABILITY = {"diplomacy": "cha", "bluff": "cha", "sense_motive": "wis"}


def is_document(entry: object) -> bool:
    return isinstance(at(entry, "system", "data"), dict) and at(entry, "name") is not None


def draft_of(actor: Actor) -> Draft:
    name, kind, system = (
        text_of(actor["name"]),
        text_of(actor.get("type")),
        at(actor, "system", "data"),
    )
    if kind not in _ACTOR_TYPES:
        raise BadInputError(
            f"“{name[:40]}” is not an actor (its type is {kind[:40] or 'missing'})."
        )
    # The system's own id is often missing, so each is known by its shape.
    if at(system, "skills.blf.mod") is not None and at(actor, "_stats.systemId") != "pf1":
        read = _d35e
    elif (
        at(system, "skills.blf", "skills.dip", "skills.sen") is not None
        or at(actor, "_stats.systemId") == "pf1"
    ):
        read = _pf1
    elif at(system, "details.level.value") is not None and at(system, "skills.ins") is None:
        read = _pf2e
    elif at(system, "abilities.wis.value") is not None:
        read = _dnd5e
    else:
        raise BadInputError(f"“{name[:40]}” is not from dnd5e, pf2e, D35E or pf1.")
    draft = Draft(name, source_id=text_of(actor.get("_id")))
    read(draft, system, maps_in(actor.get("items")))
    draft.fields["hero"] = kind == "character"
    return draft


def _scores(system: Actor, *leaves: str) -> dict[str, numbers.Ability | None]:
    return {
        short: score(at(system, *(f"abilities.{short}.{leaf}" for leaf in leaves)), short.title())
        for short in ("wis", "cha")
    }


def _modifier(system: Actor, short: str) -> int:
    value = numbers.whole(at(system, f"abilities.{short}.value"), short.title())
    if value is None:
        raise BadInputError(f"It has a skill that goes by {short.title()}, and no {short.title()}.")
    return numbers.modifier_of(value)


def _class_levels(items: list[Actor], leaf: str) -> int | None:
    classes = [item for item in items if item.get("type") == "class"]
    levels = [
        numbers.whole(at(item, f"system.{leaf}", f"data.{leaf}"), "Level") for item in classes
    ]
    return sum(filter(None, levels)) or None


def _dnd5e(draft: Draft, system: Actor, items: list[Actor]) -> None:
    level, rating = _class_levels(items, "levels"), at(system, "details.cr")
    draft.levels = {
        LevelFrom.LEVEL: level,
        LevelFrom.HD: at(system, "attributes.hp.formula"),
        LevelFrom.CR: rating,
    }
    draft.abilities, draft.fields = _scores(system, "value"), dict(UNTRAINED)
    tier = level or numbers.challenge(rating)[0]
    for stat, key in _5E_SKILLS.items():
        stated = numbers.tidy(at(system, f"skills.{key}.value")).removesuffix(".0")
        if stated not in ("", "0", "0.5", "1", "2"):
            raise numbers.unreadable("A skill's proficiency", stated)
        if multiple := float(stated or 0):
            if tier is None:
                raise BadInputError("It has no CR or level to work out its proficiency from.")
            short = text_of(at(system, f"skills.{key}.ability")) or _SKILL_ABILITY[stat]
            extra = numbers.tidy(at(system, f"skills.{key}.bonuses.check"))
            flat = numbers.whole(extra, "A bonus") if extra.lstrip("+-").isdecimal() else 0
            proficiency = 2 + (max(1, tier) - 1) // 4
            draft.fields[stat] = (
                _modifier(system, short) + floor(multiple * proficiency) + (flat or 0)
            )
            draft.derived = ["skills worked out from proficiency"]


def _pf2e(draft: Draft, system: Actor, items: list[Actor]) -> None:
    draft.levels = {LevelFrom.LEVEL: at(system, "details.level.value")}
    draft.abilities = _scores(system, "value") | {
        short: numbers.ability(mod, short.title(), is_modifier=True)
        for short in ("wis", "cha")
        if (mod := at(system, f"abilities.{short}.mod")) is not None
    }
    if not any(draft.abilities.values()):
        draft.derived = ["the file stores no abilities, so fill them in"]
    lore = [
        (i.get("name"), at(i, "system.mod.value", "data.mod.value"))
        for i in items
        if i.get("type") == "lore"
    ]
    based = [(name, at(system, f"skills.{name}.base")) for name in ("diplomacy", "deception")]
    perception = ("sense motive", at(system, "perception.mod", "attributes.perception.value"))
    draft.fields = named_skills(pair for pair in [*lore, *based, perception] if pair[1] is not None)


def _d35e(draft: Draft, system: Actor, items: list[Actor]) -> None:
    draft.levels = {
        LevelFrom.HD: at(system, "attributes.hd.total"),
        LevelFrom.CR: at(system, "details.cr"),
    }
    draft.abilities = _scores(system, "total", "value")
    for stat, key in _D20_SKILLS.items():
        draft.fields[stat] = numbers.whole(at(system, f"skills.{key}.mod"), "A skill")


def _pf1(draft: Draft, system: Actor, items: list[Actor]) -> None:
    draft.levels = {
        LevelFrom.LEVEL: _class_levels(items, "level"),
        LevelFrom.CR: at(system, "details.cr.base"),
    }
    draft.abilities = _scores(system, "value")
    for stat, key in _D20_SKILLS.items():
        ranks = numbers.whole(at(system, f"skills.{key}.rank"), "A skill")
        draft.fields[stat] = ranks + _modifier(system, _SKILL_ABILITY[stat]) if ranks else None
    draft.derived = ["approximate: ranks plus ability, before class, race and items"]
