"""Finding characters and groups by what the GM types."""

import difflib
from collections.abc import Sequence
from typing import Any

from parley.errors import AmbiguousError, BadInputError, ConflictError, NotFoundError, Remedy
from parley.storage.conditions import containing
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import fold, listed
from parley.world.characters import Character, party_of
from parley.world.groups import Group

PARTY = "party"
_MOST_LISTED = 6


def checked(name: str) -> tuple[str, str]:
    """A name as it is stored, and its key."""
    name = limits.short(name, "A name", limits.NAME)
    if not (key := fold(name)):
        raise BadInputError("A name cannot be empty.")
    return name, key


def exactly(store: Store, key: str) -> Character | Group | None:
    character = store.first(Character, removed=False, key=key)
    return character or store.first(Group, key=key)


def vacant(store: Store, name: str, owner: Character | Group | None = None) -> tuple[str, str]:
    """A name that nobody but its `owner` has, and its key."""
    name, key = checked(name)
    if (taken := exactly(store, key)) and taken != owner:
        raise ConflictError(f"There is already a “{taken.name}”.", "Choose another name")
    return name, key


def is_party(store: Store, name: str) -> bool:
    return fold(name) in (PARTY, f"the {PARTY}") and not exactly(store, fold(name))


def character(store: Store, name: str, hero: bool | None = None) -> Character:
    """The one character meant: a hero, an NPC or, with None, either."""
    found = _one(store, name, hero, groups=False)
    if isinstance(found, Group):
        raise BadInputError(f"{found.name} is a group.", "Name one of its members")
    return found


def npc_or_group(store: Store, name: str) -> Character | Group:
    return _one(store, name, hero=False, groups=True)


def npcs_or_groups(store: Store, typed: str | Sequence[str]) -> list[Character | Group]:
    typed = [typed] if isinstance(typed, str) else typed
    if not any(typed):
        raise BadInputError("No NPC is named.", "Name one")
    limits.within(len(typed), "The size of a group", 1, limits.CROWD)
    return [npc_or_group(store, name) for name in typed]


def members_of(store: Store, found: Sequence[Character | Group]) -> list[Character]:
    """Each one once. A group stands for those of its members who are neither dead nor gone."""
    npcs: dict[int, Character] = {}
    for each in found:
        if isinstance(each, Group):
            in_group = (store.get(Character, n) for n in each.members)
            npcs |= {member.id: member for member in in_group if member.present}
        else:
            npcs[each.id] = each
    return list(npcs.values())


def members(store: Store, typed: str | Sequence[str]) -> list[Character]:
    """The NPCs named, with every member of any group named."""
    found = npcs_or_groups(store, typed)
    if not (npcs := members_of(store, found)):
        raise ConflictError(f"Nobody is left in {listed(each.name for each in found)}.")
    return npcs


def heroes(store: Store, name: str) -> list[Character]:
    """The hero of that name, or every hero for `party`."""
    if not is_party(store, name):
        return [character(store, name, hero=True)]
    if not (party := party_of(store)):
        raise NotFoundError(
            "The party has no heroes yet.",
            "Add one",
            remedy=Remedy("add", {"hero": True}, ("name",)),
        )
    return party


def _one(store: Store, name: str, hero: bool | None, groups: bool) -> Character | Group:
    name, key = checked(name)
    if found := exactly(store, key):
        if hero is not None and hero != (isinstance(found, Character) and found.hero):
            raise _miscast(found, hero)
        return found
    role: dict[str, Any] = {} if hero is None else {"hero": hero}
    for met in (True, False):
        near: list[Character | Group] = []
        near += store.find(Character, removed=False, met=met, key=containing(key), **role)
        if groups and met:
            near += store.find(Group, key=containing(key))
        matches = [each for each in near if _begins_a_word(key, each.key)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            names = [match.name for match in matches[:_MOST_LISTED]]
            names += ["others"] if len(matches) > _MOST_LISTED else []
            raise AmbiguousError(f"“{name}” could be {listed(names, 'or')}.", "Type more of it")
    for other in store.find(Character, removed=False, met=True, key=containing(key)):
        if f" {key} " in f" {other.key} ":
            raise _miscast(other, not other.hero)
    raise _miss(store, name, hero, role)


def _begins_a_word(typed: str, key: str) -> bool:
    return any(f"{mark}{typed}" in f" {key}" for mark in ' -"')


def _miscast(found: Character | Group, hero: bool) -> BadInputError:
    is_a = "a group" if isinstance(found, Group) else "a hero" if found.hero else "an NPC"
    return BadInputError(
        f"{found.name} is {is_a}, and {'a hero' if hero else 'an NPC'} is wanted here.",
        "Check the order of the names",
    )


def _miss(store: Store, name: str, hero: bool | None, role: dict[str, Any]) -> NotFoundError:
    owners: dict[str, str] = {}
    for met in (True, False):
        for key in store.values(Character, "key", removed=False, met=met, **role):
            for form in [key, *key.split()] if met else [key]:
                owners.setdefault(form, key)
    close = difflib.get_close_matches(fold(name), owners, n=3, cutoff=0.7)
    near = [exactly(store, key) for key in dict.fromkeys(owners[form] for form in close)]
    hint = f" Did you mean {listed((n.name for n in near if n), 'or')}?" if near else ""
    stats = {"hero": True, "diplomacy": 0} if hero else {"level": 1, "wisdom": 0}
    noun = {True: "hero", False: "NPC", None: "character"}[hero]
    return NotFoundError(
        f"No {noun} is called “{name}”.{hint}",
        "Add a new one",
        remedy=Remedy("add", {"name": name, **stats}),
    )
