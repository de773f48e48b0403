"""Foundry's dnd5e system, which stores proficiencies and effects but no totals."""

import operator
import re
from collections.abc import Callable, Iterator
from math import floor

from parley.errors import BadInputError
from parley.importers import numbers
from parley.importers.choices import LevelFrom
from parley.importers.drafts import Draft, at, maps_in, text_of
from parley.importers.foundry.actors import (
    ABILITY_OF,
    Actor,
    Data,
    flat,
    is_on,
    not_applied,
    number,
)

_SKILLS = {"diplomacy": "per", "bluff": "dec", "sense_motive": "ins"}
_OURS = re.compile(
    r"abilities\.(?:wis|cha)\.(?:value|bonuses\.check)|bonuses\.abilities\.(?:check|skill)"
    r"|skills\.(?:per|dec|ins)\.(?:value|bonuses\.check|ability)|attributes\.prof"
    r"|flags\.dnd5e\.jackOfAllTrades"
)
# Version 6 moved the bonuses. Effects may still have the old keys, so both are read as the old.
_MOVED = {
    r"rolls\.ability\.(check|skill)\.bonus": r"bonuses.abilities.\1",
    r"((?:skills|abilities)\.\w+)\.(?:check\.)?roll\.bonus": r"\1.bonuses.check",
}
_MOVED_TO = {
    r"bonuses\.abilities\.(\w+)": r"rolls.ability.\1.bonus",
    r"(skills\.\w+)\.bonuses\.check": r"\1.roll.bonus",
    r"(abilities\.\w+)\.bonuses\.check": r"\1.check.roll.bonus",
}
_MODIFIER = re.compile(r"@abilities\.(\w{3})\.mod")
_AT_LEAST = re.compile(r"max\((-?\d{1,3}),(-?\d{1,3})\)")
# How a change joins the old value. Newer versions name the modes that older ones numbered.
_MODES: dict[str, Callable[[float, float], float]] = {
    **dict.fromkeys(["2", "add"], operator.add),
    **dict.fromkeys(["3", "downgrade"], min),
    **dict.fromkeys(["4", "upgrade"], max),
    **dict.fromkeys(["5", "override"], lambda _, new: new),
}


class _Values:
    """An actor's numbers once its always-on effects have changed them."""

    def __init__(self, actor: Actor) -> None:
        self.left_out: list[object] = []
        self._system = actor.system
        self._changed: dict[str, float] = {}
        self.jack_of_all_trades = is_on(at(actor.document, "flags.dnd5e.jackOfAllTrades"))
        changes = [
            (
                _moved(re.sub(r"^(?:system|data)\.", "", text_of(change.get("key"))), _MOVED),
                n,
                change,
            )
            for n, change in _changes(actor)
        ]
        # Scores come first, since a bonus may be an ability's modifier.
        for path, name, change in sorted(changes, key=lambda each: "bonuses" in each[0]):
            if _OURS.fullmatch(path) and not self._apply(path, change):
                self.left_out.append(name)

    def _worked_out(self, formula: object) -> int | None:
        def modifier(found: re.Match[str]) -> str:
            path = f"abilities.{found[1]}.value"
            score = self._changed.get(path) or number(self._system, path)
            return str(numbers.modifier_of(int(score))) if score else found[0]

        text = _MODIFIER.sub(modifier, text_of(formula).replace(" ", ""))
        text = _AT_LEAST.sub(lambda found: str(max(map(int, found.groups()))), text)
        return flat(text.replace("+-", "-"))

    def __getitem__(self, path: str) -> float:
        if path in self._changed:
            return self._changed[path]
        stated = text_of(at(self._system, _moved(path, _MOVED_TO), path)).removesuffix(".0")
        value = 0.5 if stated == "0.5" else self._worked_out(stated)
        if value is None and "bonuses" not in path:
            raise numbers.unreadable(f"The value of {path}", stated)
        if value is None:
            self.left_out.append(f"the bonus {stated}")
        return value or 0

    def _apply(self, path: str, change: Data) -> bool:
        if path.startswith("flags"):
            self.jack_of_all_trades = change.get("value") in (True, "true", "1")
            return True
        value = self._worked_out(change.get("value"))
        mode = text_of(at(change, "mode", "type")).removesuffix(".0")
        if value is None or mode not in _MODES or path.endswith(("ability", "prof")):
            return False
        self._changed[path] = _MODES[mode](self[path], value)
        return True


def _moved(path: str, moves: dict[str, str]) -> str:
    for old, new in moves.items():
        if found := re.fullmatch(old, path):
            return found.expand(new)
    return path


def _changes(actor: Actor) -> Iterator[tuple[object, Data]]:
    own = maps_in(actor.document.get("effects"))
    effects = [(at(effect, "name", "label"), effect) for effect in own]
    # Older versions copied an item's effects onto the actor.
    origins = {text_of(effect.get("origin")).rpartition(".")[2] for effect in own} - {""}
    for item, data in actor.having():
        needs_attuning = text_of(data.get("attunement")) in ("required", "1")
        worn = is_on(data.get("equipped", True)) and (
            is_on(data.get("attuned")) or not needs_attuning
        )
        passed_on = [e for e in maps_in(item.get("effects")) if is_on(e.get("transfer"))]
        if (mark := text_of(item.get("_id"))) not in origins:
            effects += [(item.get("name"), effect) for effect in passed_on if worn]
        elif not worn:
            effects = [(n, e) for n, e in effects if not text_of(e.get("origin")).endswith(mark)]
    for name, effect in effects:
        if not is_on(effect.get("disabled")):
            yield from ((name, c) for c in maps_in(at(effect, "changes", "system.changes")))


def read(draft: Draft, actor: Actor) -> None:
    system, values = actor.system, _Values(actor)
    level = sum(number(data, "levels") or 0 for _, data in actor.having("class")) or None
    rating = at(system, "details.cr")
    draft.levels = {
        LevelFrom.LEVEL: level,
        LevelFrom.HD: at(system, "attributes.hp.formula"),
        LevelFrom.CR: rating,
    }
    if not at(system, "abilities"):
        return

    def score(short: str) -> int:
        path = f"abilities.{short}.value"
        if at(system, path) is None:
            raise BadInputError(f"It has no {short.title()[:20]}.")
        return int(values[path])

    draft.abilities = {short: numbers.Ability(score(short), False) for short in ("wis", "cha")}
    tier = max(level or 1, numbers.challenge(rating)[0] or 1)
    proficiency = 2 + (tier - 1) // 4
    for stat, key in _SKILLS.items():
        short = text_of(at(system, f"skills.{key}.ability")) or ABILITY_OF[stat]
        multiple = values[f"skills.{key}.value"] or (0.5 if values.jack_of_all_trades else 0)
        bonuses = (
            f"skills.{key}.bonuses.check",
            f"abilities.{short}.bonuses.check",
            "bonuses.abilities.check",
            "bonuses.abilities.skill",
        )
        extra = floor(multiple * proficiency + sum(values[path] for path in bonuses))
        is_untrained = not extra and short == ABILITY_OF[stat]
        draft.fields[stat] = None if is_untrained else numbers.modifier_of(score(short)) + extra
    if any(bonus is not None for bonus in draft.fields.values()):
        draft.derived.append("skills worked out from proficiency")
    draft.derived += not_applied(values.left_out)
