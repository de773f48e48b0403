"""Knowing a character again."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.table import limits
from parley.table.words import fold
from parley.world import names
from parley.world.characters import Character
from parley.world.groups import Group
from parley.world.importing.readings import SHEET, Found, Reading
from parley.world.sources import Source


class KnownAgain:
    """The campaign's characters, indexed by all that an import can know them again by."""

    def __init__(self, turn: Turn) -> None:
        self.added: list[str] = []
        self.updated: dict[str, None] = {}
        self.unchanged: list[str] = []
        self._turn = turn
        self._by_key = {c.key: c for c in turn.store.find(Character, removed=False)}
        self._groups = {group.key for group in turn.store.find(Group)}
        self._by_mark = {mark: c for c in self._by_key.values() for mark in _marks(c.source)}
        self._before = {character.id for character in self._by_key.values()}
        self._claimed: set[int] = set()
        self._seen: Counter[tuple[str, ...]] = Counter()
        self._suffixes: dict[str, Iterator[int]] = {}

    def take(self, found: Found, reading: Reading) -> Character:
        name, key = names.checked(found.sheet.name)
        self._seen[reading.file, found.source_id, key] += 1
        occurrence = self._seen[reading.file, found.source_id, key]
        source = Source(reading.format, name, occurrence, found.source_id, reading.file)
        values: dict[str, Any] = found.sheet.values() | {"derived": found.derived}
        old = self._known_again(source, found)
        if old is None:
            name = self._vacant(name)
            new = Character(name=name, key=fold(name), source=source, **values)
            self.added.append(name)
        else:
            new = replace(old, **values)
            # A name follows its source, unless the GM has given one.
            if source.id and old.source and old.name == old.source.name and self._is_free(key):
                new = replace(new, name=name, key=key, source=source)
            if replace(new, source=old.source) == old:
                self.unchanged.append(new.name)
            else:
                self.updated[new.name] = None
        new = self._put(replace(new, met=new.met or new.hero))
        self._claimed.add(new.id)
        return new

    def relate(self, npc: Character, found: Found) -> None:
        for standing in () if npc.hero else found.standings:
            name, key = names.checked(standing.hero)
            if self._is_free(key):
                self._put(Character(name=name, key=key, hero=True, met=True))
                self.added.append(name)
            changes = len(self._turn.store.changes)
            replace(standing, npc=npc.name).apply(self._turn)
            if len(self._turn.store.changes) > changes and npc.id in self._before:
                self.updated[npc.name] = None

    def _known_again(self, source: Source, found: Found) -> Character | None:
        for mark in _marks(source):
            old = self._by_mark.get(mark)
            # Two rows that share a spreadsheet's id are still two characters.
            if old and not (mark[0] == "row in" and old.id in self._claimed):
                return old
        old = self._by_key.get(fold(source.name))
        if (
            source.id
            or not old
            or old.id in self._claimed
            or old.hero != (found.sheet.hero is True)
        ):
            return None
        # A sheet may be the cast's own export; a stat block never overwrites a bestiary's entry.
        return old if source.format == SHEET or not (old.source and old.source.id) else None

    def _is_free(self, key: str) -> bool:
        return key not in self._by_key and key not in self._groups

    def _vacant(self, name: str) -> str:
        suffixes, free = self._suffixes.setdefault(fold(name), count(2)), name
        while not self._is_free(fold(free)):
            suffix = f" ({next(suffixes)})"
            free = name[: limits.NAME - len(suffix)] + suffix
        return free

    def _put(self, character: Character) -> Character:
        character = self._by_key[character.key] = self._turn.store.put(character)
        self._by_mark |= dict.fromkeys(_marks(character.source), character)
        return character


def _marks(source: Source | None) -> list[tuple[str | int, ...]]:
    """What identifies an imported character, surest first."""
    if source is None:
        return []
    if not source.id:
        return [("name", fold(source.name), source.occurrence)]
    if source.format != SHEET:
        return [("id", source.format, source.id, source.occurrence)]
    # Any two spreadsheets may number their rows alike, so an id needs its name or its file too.
    named = ("row named", source.id, fold(source.name), source.occurrence)
    return [named, ("row in", source.id, source.file)] if "." in source.file else [named]
