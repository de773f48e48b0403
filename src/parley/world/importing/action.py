"""The import itself, and its report."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Line, Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError, Remedy
from parley.table.words import counted
from parley.world.importing.matching import KnownAgain
from parley.world.importing.readings import Reading, Skip, gathered


class ImportReport(Report, frozen=True, kw_only=True):
    """`level_from` counts the levels by where they came from; `derived` is by name."""

    added: tuple[str, ...]
    updated: tuple[str, ...]
    unchanged: tuple[str, ...]
    skipped: tuple[Skip, ...]
    level_from: dict[str, int]
    derived: dict[str, tuple[str, ...]]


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
                remedy=Remedy("import", {"help": True}),
            )
        cast = KnownAgain(turn)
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
