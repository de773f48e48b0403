"""Taking in the characters that an importer found."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from parley.campaign import names
from parley.campaign.actions.cast import Sheet
from parley.campaign.actions.relating import Relate
from parley.campaign.records import Character, Group, Source
from parley.campaign.reports import Line, Report
from parley.campaign.turn import Request, Turn
from parley.errors import BadInputError
from parley.table import limits
from parley.table.words import counted, fold

SHEET = "spreadsheet"


class Found(Struct, frozen=True):
    """One character in a file. `derived` says which of its numbers the file did not state."""

    sheet: Sheet
    source_id: str = ""
    level_from: str = ""
    derived: tuple[str, ...] = ()
    standings: tuple[Relate, ...] = ()


class Skip(Struct, frozen=True):
    where: str
    reason: str


class Reading(Struct, frozen=True):
    """What one file held. `notes` are the decisions made in reading it."""

    file: str
    format: str
    found: tuple[Found, ...] = ()
    skipped: tuple[Skip, ...] = ()
    notes: tuple[str, ...] = ()


class ImportReport(Report, frozen=True, kw_only=True):
    """`level_from` counts the levels by where they came from; `derived` is by name."""

    added: tuple[str, ...]
    updated: tuple[str, ...]
    unchanged: tuple[str, ...]
    skipped: tuple[Skip, ...]
    level_from: dict[str, int]
    derived: dict[str, tuple[str, ...]]


def gathered(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    """The readings, stopping at the file that takes them past the limit."""
    kept, found = [], 0
    for reading in readings:
        found += len(reading.found)
        limits.within(found, "The number of characters in an import", 0, limits.IMPORT_NPCS)
        kept.append(reading)
    return tuple(kept)


def unsaved(report: ImportReport) -> ImportReport:
    """The report of a dry run."""
    return replace(report, summary=f"Dry run, nothing saved. {report.summary}", entry=0)


class Import(Request, frozen=True):
    """Add the characters of some files, and update those that were imported before."""

    kind: ClassVar[str] = "import"
    readings: tuple[Reading, ...]

    def apply(self, turn: Turn) -> ImportReport:
        everyone = [found for reading in gathered(self.readings) for found in reading.found]
        several = len(self.readings) > 1
        skipped = tuple(
            Skip(f"{reading.file}, {skip.where}", skip.reason) if several else skip
            for reading in self.readings
            for skip in reading.skipped
        )
        if not everyone:
            why = "".join(f" {skip.where}: {skip.reason}" for skip in skipped[:3])
            raise BadInputError(
                f"No character was found.{why}",
                "See the formats that Parley reads",
                "parley import --help",
            )
        cast = _Cast(turn)
        taken = [
            (found, cast.take(found, reading))
            for reading in self.readings
            for found in reading.found
        ]
        for found, character in taken:
            cast.relate(character, found)
        levels = Counter(found.level_from for found in everyone if found.level_from)
        report = ImportReport(
            added=tuple(cast.added),
            updated=tuple(cast.updated),
            unchanged=tuple(name for name in cast.unchanged if name not in cast.updated),
            skipped=skipped,
            level_from=dict(levels),
            derived={character.name: found.derived for found, character in taken if found.derived},
        )
        tally = {
            key: len(getattr(report, key)) for key in ("added", "updated", "unchanged", "skipped")
        }
        summary = ", ".join(f"{n:,} {key}" for key, n in tally.items() if n or key == "added")
        source = counted(len(self.readings), "file") if several else self.readings[0].file
        return replace(
            report, summary=f"Import of {source}: {summary}.", lines=tuple(self._lines(report))
        )

    def _lines(self, report: ImportReport) -> Iterator[Line]:
        files: dict[str, list[str]] = {}
        for reading in self.readings:
            files.setdefault("; ".join([reading.format, *reading.notes]), []).append(reading.file)
        for how, named in files.items():
            yield Line("Read", f"{_some(named)}: {how}")
        if report.level_from:
            yield Line(
                "Level", ", ".join(f"{n:,} from {how}" for how, n in report.level_from.items())
            )
        for label, named in (("Added", list(report.added)), ("Updated", list(report.updated))):
            if named:
                yield Line(label, _some(named))
        if report.derived:
            yield Line(
                "Derived", _some([f"{n} ({'; '.join(d)})" for n, d in report.derived.items()])
            )
        yield from (Line("Skipped", f"{s.where}: {s.reason}") for s in report.skipped[:200])
        if len(report.skipped) > 200:
            yield Line("Skipped", f"{len(report.skipped) - 200:,} more, listed in the JSON report")


def _some(items: list[str], most: int = 25) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


class _Cast:
    """The campaign's characters, indexed by all that an import can know them again by."""

    def __init__(self, turn: Turn) -> None:
        self.added: list[str] = []
        self.updated: dict[str, None] = {}
        self.unchanged: list[str] = []
        self._turn = turn
        self._by_key = {c.key: c for c in turn.store.find(Character, "removed = 0 ORDER BY id")}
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
