"""The import itself."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError, NotFoundError, Remedy
from parley.social_combat import Attribute
from parley.table.words import fold, listed
from parley.world import names
from parley.world.characters import STAT_NAMES, Character
from parley.world.importing.claims import claims_of
from parley.world.importing.grouping import regroup
from parley.world.importing.matching import Matcher, Row
from parley.world.importing.merging import merge_namesakes
from parley.world.importing.notes import complete_note
from parley.world.importing.readings import Reading, Skip, gathered
from parley.world.importing.relating import Relater
from parley.world.importing.report import Findings, ImportReport, respellings, some, told
from parley.world.importing.roster import Roster
from parley.world.importing.updating import Updater, find_unread_words

__all__ = ["Import", "ImportReport"]

SHORT_LIST = 100


class Import(Request, frozen=True):
    """Add the characters of some files, and take in what has changed since they were last read.

    `merge` joins each row to the namesake that the campaign has, and `merge_only` the rows of
    those names. `in_play` puts everyone in the cast instead of the bestiary; None does so for the
    newcomers of a short list.
    """

    kind: ClassVar[str] = "import"
    readings: tuple[Reading, ...]
    merge: bool = False
    merge_only: tuple[str, ...] = ()
    in_play: bool | None = False

    def apply(self, turn: Turn) -> ImportReport:
        ladder = turn.settings.house.relationship_ladder
        files = [_rows(reading) for reading in gathered(self.readings) if reading.found]
        rows = [row for each in files for row in each]
        wanted = self._checked(rows)
        roster, findings = Roster(turn.store), Findings()
        matcher = Matcher(roster)
        findings.unlisted = matcher.match(files)
        merge_namesakes(
            turn, rows, lambda key: self.merge or key in wanted, roster, matcher, findings
        )
        updater, present, removed = Updater(turn, roster, findings), [], []
        in_play = len(rows) <= SHORT_LIST if self.in_play is None else self.in_play
        for row in rows:
            find_unread_words(row, ladder)
            complete_note(row)
            if not row.character:
                row.character = updater.add(row, in_play).id
            elif roster.by_id[row.character].removed:
                removed.append(roster.by_id[row.character].name)
                continue
            else:
                updater.update(row, bool(self.in_play))
            present.append(row)
        relater = Relater(turn, roster, findings)
        for row in present:
            relater.relate(row)
        regroup(turn, present, roster, findings)
        for new, old in respellings(findings):
            findings.warn(
                f"{new} comes in as a new character. If that is {old} spelt another way, keep"
                f" them one: rename {old} to {new} before this import (undo it if it is done)."
            )
        for word, those in findings.unknown_words.items():
            findings.warn(
                f"“{word}” is no relationship at this table, so it is not applied to"
                f" {some(list(dict.fromkeys(those)))}. Use {listed(ladder, 'or')}."
            )
        return told(
            self._report(present, removed, roster, findings, in_play), self.readings, findings
        )

    def _checked(self, rows: Sequence[Row]) -> set[str]:
        """The keys to merge, if there is anything to import and each of them is in it."""
        skipped = self._skipped()
        # The export of an empty campaign is rightly empty.
        if not rows and (skipped or not any(reading.export for reading in self.readings)):
            why = "".join(f" {skip.where}: {skip.reason}" for skip in skipped[:3])
            raise BadInputError(
                f"No character was found.{why}",
                "See the formats that Parley reads",
                remedy=Remedy("import", {"help": True}),
            )
        keys = {row.key for row in rows} if self.merge_only else set()
        if absent := [name for name in self.merge_only if fold(name) not in keys]:
            raise NotFoundError(
                f"No row is called “{absent[0][:60]}”.", "Give the name that the file has"
            )
        return set(map(fold, self.merge_only))

    def _skipped(self) -> tuple[Skip, ...]:
        return tuple(
            Skip(f"{reading.file}, {skip.where}", skip.reason) if len(self.readings) > 1 else skip
            for reading in self.readings
            for skip in reading.skipped
        )

    def _report(
        self,
        rows: Sequence[Row],
        removed: list[str],
        roster: Roster,
        findings: Findings,
        in_play: bool,
    ) -> ImportReport:
        found = {roster.by_id[row.character].name: row.found for row in rows}
        added = set(findings.added)
        changes = sorted((c for c in findings.changes if c.name not in added), key=lambda c: c.name)
        updated = dict.fromkeys([*(change.name for change in changes), *findings.merged])
        arrived = [roster.by_key[fold(name)] for name in [*findings.added, *updated]]
        return ImportReport(
            added=tuple(findings.added),
            updated=tuple(updated),
            unchanged=tuple(name for name in found if name not in added and name not in updated),
            skipped=self._skipped(),
            level_from=dict(Counter(each.level_from for each in found.values() if each.level_from)),
            derived={name: each.derived for name, each in found.items() if each.derived},
            changes=tuple(changes),
            kept=tuple(findings.kept),
            namesakes=findings.namesakes,
            mergeable=tuple(findings.mergeable),
            merged=tuple(findings.merged),
            removed=tuple(removed),
            missing={each.name: stats for each in arrived if (stats := _missing(each))},
            warnings=tuple(findings.warnings),
            in_play=in_play,
        )


def _rows(reading: Reading) -> list[Row]:
    rows, seen = [], Counter[str]()
    for found in reading.found:
        name, key = names.checked(found.sheet.name)
        seen[key] += 1
        rows.append(Row(found, reading, name, key, claims_of(found), seen[key]))
    return rows


def _missing(character: Character) -> tuple[str, ...]:
    """The numbers that the character lacks, for the rule set that it seems meant for."""
    if character.plays_diplomacy:
        return ()
    needed = ("diplomacy",) if character.hero else ("level", "wisdom")
    stats = tuple(Attribute) if character.attributes else needed
    return tuple(STAT_NAMES[stat] for stat in stats if character.bonus(stat) is None)
