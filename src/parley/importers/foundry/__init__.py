"""Foundry VTT actors, and telling which game system each is from."""

import re

from parley.errors import AmbiguousError, BadInputError, Remedy
from parley.importers.choices import LevelFrom
from parley.importers.drafts import Draft, at, drop_unreadable_levels, maps_in, text_of
from parley.importers.foundry import dnd5e, pf1, pf2e
from parley.importers.foundry.actors import Actor, Data
from parley.importers.numbers import Ability, keyword, modifier_of
from parley.table.words import listed

_READERS = {"dnd5e": dnd5e.read, "pf2e": pf2e.read, "D35E": pf1.read_d35e, "pf1": pf1.read}
# Paths that an actor of each system is apt to have. The system with most of them wins.
_SIGNS = {
    "dnd5e": "skills.ins skills.prc skills.per.value abilities.wis.proficient bonuses.abilities"
    " attributes.hp.formula attributes.movement attributes.spellcasting",
    "pf2e": "details.level.value build.attributes perception.mod attributes.perception"
    " skills.diplomacy skills.deception skills.dec.rank saves.fortitude details.keyability"
    " resources.heroPoints details.publication",
    "D35E": "skills.spt skills.lis skills.gif skills.mos skills.dip.mod attributes.hd.total"
    " details.cr",
    "pf1": "details.cr.base skills.per.rank skills.blf.rank skills.sen.rank skills.acr.rank"
    " skills.dip.rank skills.lin details.mythicTier",
}
_CLASS_SIGNS = {"dnd5e": "levels", "pf2e": "keyAbility", "pf1": "level"}
_LEAST_SCORE = 5
_NOT_PEOPLE = re.compile("vehic|ship|hazard|trap|loot|container|group|party|faction|place|army")
# Export Data leaves the id out of the actor, but puts it in the file's name.
_ID_IN_NAME = re.compile(r"fvtt-Actor-.*-([A-Za-z0-9]{16})(?: ?\(\d+\))?\.json$")


def is_document(entry: object) -> bool:
    return isinstance(at(entry, "system", "data"), dict) and at(entry, "name") is not None


def draft_of(document: Data, file: str, chosen: str | None) -> Draft:
    name, kind = text_of(document["name"]), keyword(document.get("type"))
    # Each system names its own types, but only an actor has a token.
    has_a_token = at(document, "prototypeToken", "token") is not None
    actor = Actor(document, at(document, "system", "data"), maps_in(document.get("items")))
    is_usual = kind in ("npc", "character")
    is_someone = is_usual or (has_a_token and not _NOT_PEOPLE.search(kind))
    system = _system(actor, name, chosen) if is_someone else ""
    if not is_someone or (system in _READERS and not is_usual):
        raise BadInputError(f"“{name}” is no character (its type is {kind[:40] or 'missing'}).")
    in_name = _ID_IN_NAME.search(file)
    mark = text_of(document.get("_id")).removeprefix("null") or (in_name[1] if in_name else "")
    draft = Draft(name, source_id=mark, origin="Foundry" if mark else "")
    if system in _READERS:
        _READERS[system](draft, actor)
        drop_unreadable_levels(draft)
        draft.fields["hero"] = kind == "character"
        return draft
    _read_any(draft, actor, system)
    if kind in ("character", "pc", "player"):
        # Some systems give NPCs this type too, and the players would see a hero.
        draft.doubts["hero"] = "It may be a player's hero, but it came in as an NPC."
    return draft


def _read_any(draft: Draft, actor: Actor, system: str) -> None:
    """Most other systems keep a level and the abilities in one of a few places."""
    why = f"Parley does not know {system}, so check the numbers against the sheet."
    level = _number(actor.system, "level.value", "details.level.value", "details.level", "level")
    draft.levels = {} if level is None else {LevelFrom.LEVEL: level}
    for short, field in (("wis", "wisdom"), ("cha", "charisma")):
        held = at(actor.system, *(f"{it}.{short}" for it in ("abilities", "scores", "stats")))
        score, modifier = _number(held, "value", "base"), _number(held, "mod")
        if score is not None and score >= _LEAST_SCORE:
            modifier = modifier_of(score)
        if modifier is not None:
            draft.abilities[short] = Ability(modifier, True)
            draft.doubts[field] = why
    draft.doubts["level"] = why


def _number(data: object, *paths: str) -> int | None:
    found = re.fullmatch(r"([+-]?\d\d?)(?:\.0)?", text_of(at(data, *paths)))
    return int(found[1]) if found else None


def _system(actor: Actor, name: str, chosen: str | None) -> str:
    paths = ("_stats.systemId", "systemId", "flags.exportSource.system")
    if stated := text_of(at(actor.document, *paths)).removeprefix("null") or chosen:
        return next((it for it in _READERS if keyword(it) == keyword(stated)), stated[:40])
    counts = {
        system: sum(at(actor.system, path) not in (None, 0, {}) for path in signs.split())
        + (2 * (at(actor.document, f"flags.{system}") is not None))
        for system, signs in _SIGNS.items()
    }
    counts["D35E"] -= isinstance(at(actor.system, "details.cr"), dict)
    for system, leaf in _CLASS_SIGNS.items():
        counts[system] += any(leaf in data for _, data in actor.having("class"))
    # These have a challenge rating too, so it tells D35E only from Pathfinder.
    counts["dnd5e"] += not isinstance(at(actor.system, "details.cr"), dict | None)
    best = [system for system, count in counts.items() if count == max(counts.values())]
    if len(best) > 1:
        if at(actor.system, "abilities.wis", "abilities.cha") is None:
            return "this Foundry system"
        raise AmbiguousError(
            f"“{name}” could be from {listed(best, 'or')}.",
            "Say which Foundry system it is",
            remedy=Remedy(asks=("system",), choices=tuple(system.lower() for system in best)),
        )
    return best[0]
