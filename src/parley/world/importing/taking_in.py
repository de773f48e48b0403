"""The steps of an import, in order."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.errors import BadInputError, NotFoundError, Remedy
from parley.social_combat import Attribute
from parley.table.words import fold, listed
from parley.world.characters import Character
from parley.world.importing.action import Import, ImportReport
from parley.world.importing.grouping import regroup
from parley.world.importing.matching import Matcher
from parley.world.importing.merging import merge_namesakes, tell_of_merges
from parley.world.importing.notes import complete_note
from parley.world.importing.readings import Skip, gathered
from parley.world.importing.relating import Relater
from parley.world.importing.report import Findings, respellings, some, told
from parley.world.importing.rereading import warn_if_read_otherwise
from parley.world.importing.roster import Roster
from parley.world.importing.rows import Row, rows_of
from parley.world.importing.updating import Updater, find_unread_words

SHORT_LIST = 100


def take_in(turn: Turn, request: Import) -> ImportReport:
    ladder = turn.settings.house.relationship_ladder
    files = [rows_of(reading) for reading in gathered(request.readings) if reading.found]
    rows = [row for each in files for row in each]
    wanted = _checked(request, rows)
    roster, findings = Roster(turn.store), Findings()
    matcher = Matcher(roster)
    matcher.match(files)
    findings.has_nameless_skips = any(not s.name for each in files for s in each[0].reading.skipped)
    merge_namesakes(
        turn, rows, lambda key: request.merge or key in wanted, roster, matcher, findings
    )
    findings.unlisted = matcher.unlisted()
    for each in files:
        warn_if_read_otherwise(each, findings)
    updater, present, removed = Updater(turn, roster, findings), [], []
    in_play = len(rows) <= SHORT_LIST if request.in_play is None else request.in_play
    for row in rows:
        find_unread_words(row, ladder)
        complete_note(row)
        if not row.character:
            row.character = updater.add(row, in_play).id
        elif roster.by_id[row.character].removed:
            removed.append(roster.by_id[row.character].name)
            continue
        else:
            updater.update(row, bool(request.in_play))
        present.append(row)
    relater = Relater(turn, roster, findings)
    for row in present:
        relater.relate(row)
    regroup(turn, present, roster, findings)
    tell_of_merges(present, roster, findings)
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
        _report(request, present, removed, roster, findings, in_play), request.readings, findings
    )


def _checked(request: Import, rows: Sequence[Row]) -> set[str]:
    """The keys to merge, if there is anything to import and each of them is in it."""
    skipped = _skipped(request)
    # The export of an empty campaign is rightly empty.
    if not rows and (skipped or not any(reading.export for reading in request.readings)):
        why = "".join(f" {skip.where}: {skip.reason}" for skip in skipped[:3])
        raise BadInputError(
            f"No character was found.{why}",
            "See the formats that Parley reads",
            remedy=Remedy("import", {"help": True}),
        )
    keys = {row.key for row in rows} if request.merge_only else set()
    if absent := [name for name in request.merge_only if fold(name) not in keys]:
        raise NotFoundError(
            f"No row is called “{absent[0][:60]}”.", "Give the name that the file has"
        )
    return set(map(fold, request.merge_only))


def _skipped(request: Import) -> tuple[Skip, ...]:
    return tuple(
        replace(skip, where=f"{reading.file}, {skip.where}") if len(request.readings) > 1 else skip
        for reading in request.readings
        for skip in reading.skipped
    )


def _report(
    request: Import,
    rows: Sequence[Row],
    removed: list[str],
    roster: Roster,
    findings: Findings,
    in_play: bool,
) -> ImportReport:
    found = {roster.by_id[row.character].name: row.found for row in rows}
    added = set(findings.added)
    changes = sorted((c for c in findings.changes if c.name not in added), key=lambda c: c.name)
    merged = (each.name for n in findings.merged if not (each := roster.by_id[n]).removed)
    updated = dict.fromkeys([*(change.name for change in changes), *merged])
    arrived = filter(None, (roster.by_key.get(fold(name)) for name in [*findings.added, *updated]))
    return ImportReport(
        added=tuple(findings.added),
        updated=tuple(updated),
        unchanged=tuple(name for name in found if name not in added and name not in updated),
        skipped=_skipped(request),
        level_from=dict(Counter(each.level_from for each in found.values() if each.level_from)),
        derived={name: each.derived for name, each in found.items() if each.derived},
        changes=tuple(changes),
        kept=tuple(findings.kept),
        namesakes=findings.namesakes,
        mergeable=tuple(findings.mergeable),
        merged=tuple(dict.fromkeys(findings.merged.values())),
        removed=tuple(removed),
        missing={each.name: stats for each in arrived if (stats := _missing(each))},
        warnings=tuple(findings.warnings),
        in_play=in_play,
    )


def _missing(character: Character) -> tuple[str, ...]:
    """The numbers that the character lacks, for the rule set that it seems meant for."""
    if character.plays_diplomacy:
        return ()
    if character.attributes:
        return tuple(character.lacking(Attribute).values())
    return tuple(character.lacking_for_diplomacy.values())
