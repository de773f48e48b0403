"""Adding, editing and removing characters."""

from typing import Any, ClassVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from parley.campaign import names
from parley.campaign.actions.groups import leave_groups
from parley.campaign.gm_view import stat_lines
from parley.campaign.records import STAT_NAMES, Character, Encounter, Offer
from parley.campaign.reports import CharacterReport, Report
from parley.campaign.turn import Request, Turn
from parley.diplomacy import Relationship
from parley.social_combat import Attribute
from parley.table import limits
from parley.table.words import fold, listed

Stat = int | None | UnsetType
_POOLS = ("conviction", "fate")


class Named(Request, frozen=True):
    name: str


class Sheet(Named, frozen=True, kw_only=True):
    """A character's stats, as modifiers. What is not given stays; None empties a stat."""

    hero: bool | UnsetType = UNSET
    level: Stat = UNSET
    wisdom: Stat = UNSET
    charisma: Stat = UNSET
    diplomacy: Stat = UNSET
    bluff: Stat = UNSET
    sense_motive: Stat = UNSET
    attitude: str | UnsetType = UNSET
    mighty: Stat = UNSET
    deft: Stat = UNSET
    smart: Stat = UNSET
    skills: tuple[str, ...] | UnsetType = UNSET
    advantage: tuple[str, ...] | UnsetType = UNSET
    disadvantage: tuple[str, ...] | UnsetType = UNSET
    conviction: int | UnsetType = UNSET
    fate: int | UnsetType = UNSET
    note: str | UnsetType = UNSET

    def values(self) -> dict[str, Any]:
        """The given fields, checked and in their stored form."""
        fields = (field for field in Sheet.__struct_fields__ if field != "name")
        given = {field: value for field in fields if (value := getattr(self, field)) is not UNSET}
        for field, value in given.items():
            if field in STAT_NAMES and value is not None:
                limits.within(value, f"The value for {STAT_NAMES[field]}")
            elif field in _POOLS:
                limits.within(value, f"The {field} pool", 0)
            elif field == "attitude":
                given[field] = Relationship(value)
            elif field == "note":
                given[field] = limits.short(value, "A note")
            elif field == "skills":
                limits.within(len(value), "The number of skills", 0, limits.CROWD)
                skills = (limits.short(skill, "A skill", limits.NAME) for skill in value)
                given[field] = tuple({fold(skill): skill for skill in skills if skill}.values())
            elif field in ("advantage", "disadvantage"):
                given[field] = tuple(dict.fromkeys(map(Attribute, value)))
        return given


def _report(verb: str, character: Character) -> CharacterReport:
    lines = tuple(stat_lines(character))
    return CharacterReport(summary=verb, lines=lines, id=character.id, name=character.name)


class Add(Sheet, frozen=True, kw_only=True):
    """Add a hero or an NPC. `like` copies the stats of another, such as a bestiary entry."""

    kind: ClassVar[str] = "add"
    like: str | None = None

    def apply(self, turn: Turn) -> CharacterReport:
        name, key = names.vacant(turn.store, self.name)
        values = self.values()
        values |= {f"full_{pool}": values[pool] for pool in _POOLS if pool in values}
        summary = f"Added {'the hero ' if self.hero is True else ''}{name}"
        if self.like:
            model = names.character(turn.store, self.like)
            copied = [*STAT_NAMES, "attitude", "skills", "advantage", "disadvantage", "derived"]
            values = {field: getattr(model, field) for field in copied} | values
            summary += f", like {model.name}"
        character = turn.store.put(Character(name=name, key=key, met=True, **values))
        turn.meet(character)
        return _report(f"{summary}.", character)


class Edit(Sheet, frozen=True, kw_only=True):
    """Change a character's stats or, with `rename`, its name."""

    kind: ClassVar[str] = "edit"
    rename: str | None = None

    def apply(self, turn: Turn) -> CharacterReport:
        old = names.character(turn.store, self.name)
        name, key = names.vacant(turn.store, old.name if self.rename is None else self.rename, old)
        new = turn.store.put(replace(old, name=name, key=key, met=True, **self.values()))
        if new.hero != old.hero:
            _withdraw(turn, old)
        turn.meet(new)
        renamed = name != old.name
        return _report(f"Renamed {old.name} to {name}." if renamed else f"Edited {name}.", new)


class Remove(Named, frozen=True):
    """Remove a character. Its history stays in the journal, and its name is free again."""

    kind: ClassVar[str] = "remove"

    def apply(self, turn: Turn) -> Report:
        character = names.character(turn.store, self.name)
        turn.mentions.add(character.id)
        _withdraw(turn, character)
        turn.store.put(replace(character, removed=True))
        return Report(summary=f"Removed {character.name}.")


def _withdraw(turn: Turn, character: Character) -> None:
    """Take a character out of its groups, clocks and counter-offers."""
    leave_groups(turn, character)
    for encounter in turn.store.find(Encounter, "running = 1"):
        if character.id in (encounter.hero, encounter.npc):
            turn.store.put(encounter.with_clock(replace(encounter.clock, abandoned=True)))
    for offer in turn.store.find(Offer):
        if character.id in (offer.hero, *offer.npcs):
            turn.store.delete(offer)


class Refill(Request, frozen=True):
    """Fill a hero's pools, or the party's. A number given becomes that pool's full size."""

    kind: ClassVar[str] = "refill"
    hero: str = names.PARTY
    conviction: int | None = None
    fate: int | None = None

    def apply(self, turn: Turn) -> Report:
        heroes = names.heroes(turn.store, self.hero)
        for hero in heroes:
            for pool in _POOLS:
                size = getattr(self, pool)
                size = getattr(hero, f"full_{pool}") if size is None else size
                limits.within(size, f"The {pool} pool", 0)
                hero = replace(hero, **{pool: size, f"full_{pool}": size})
            turn.meet(turn.store.put(hero))
        return Report(summary=f"Refilled Conviction and fate for {listed(h.name for h in heroes)}.")
