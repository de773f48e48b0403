"""Joining a row to the namesake that the campaign already has, when the GM asks for it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.storage.row_history import has_history_beyond
from parley.world.characters import Character, Withdrawn
from parley.world.importing.action import Difference
from parley.world.importing.evidence import is_same_place
from parley.world.importing.matching import Matcher
from parley.world.importing.readings import PASTED, PIPED
from parley.world.importing.report import Findings, some
from parley.world.importing.roster import Roster
from parley.world.importing.rows import Row, sources_of
from parley.world.sources import Source


def merge_namesakes(
    turn: Turn,
    rows: Sequence[Row],
    is_wanted: Callable[[str], bool],
    roster: Roster,
    matcher: Matcher,
    findings: Findings,
) -> None:
    """Merge the wanted rows, and note the others that could be."""
    _put_namesakes_first(rows, roster, matcher)
    # A row that resembles someone has the first claim on them.
    for row in sorted(rows, key=lambda row: not row.may_be):
        holder = _holder(row, roster)
        if holder is None or holder.id in matcher.taken:
            continue
        double = roster.by_id.get(row.character)
        if double and not (_has_its_name(double, row) or double.removed):
            continue
        if not is_wanted(row.key):
            if not (double and double.removed):
                findings.mergeable[row.name] = None
            continue
        if double and not double.removed:
            # An earlier import kept it apart. That can be taken back until it has been played.
            if has_history_beyond(turn.store, "import", double.id):
                findings.warn(
                    f"{double.name} has been in play, so it stays apart from {holder.name}."
                )
                continue
            findings.followed += roster.withdraw(turn, Withdrawn(double))
            findings.doubles[holder.id] = double.name
        if double:
            roster.put(replace(double, removed=True, source=None, merged=()))
        matcher.give(row, holder.id)
        # The row goes on from the one that it resembles, so only what differs from that is news.
        row.last = _record(row, row.may_be.source, roster) if row.may_be else None
        row.said = row.may_be.said if row.may_be else None
        row.mark = row.may_be = None
        findings.merged[holder.id] = row.name
        if not holder.removed:
            into = f" into {holder.name}" * (holder.key != row.key)
            findings.joined[row.name + into] = None


def _put_namesakes_first(rows: Sequence[Row], roster: Roster, matcher: Matcher) -> None:
    """Whoever has a row's name now outranks another file's character who has lost it."""
    doubts = [(row, row.may_be) for row in rows if row.may_be]
    claimed = {earlier.character for _, earlier in doubts}
    for row, earlier in doubts:
        holder, other = roster.by_key.get(row.key), roster.by_id[earlier.character]
        is_free = holder and holder.id not in claimed and holder.id not in matcher.taken
        has_lost_it = other.removed or not _has_its_name(other, row)
        if is_free and has_lost_it and not _is_of_its_file(earlier.source, row):
            row.may_be = None


def _has_its_name(character: Character, row: Row) -> bool:
    return bool(re.fullmatch(rf"{re.escape(row.key)}( \(\d+\))?", character.key))


def _is_of_its_file(source: Source, row: Row) -> bool:
    return source.series == row.series or is_same_place(row.reading, source)


def _holder(row: Row, roster: Roster) -> Character | None:
    """Whom a merge would join the row to."""
    if row.may_be:
        return roster.by_id[row.may_be.character]
    holder = roster.by_key.get(row.key)
    if holder and row.last and any(each.series == row.series for each in sources_of(holder)):
        # The file has listed them side by side.
        return None
    return holder


def _record(row: Row, source: Source, roster: Roster) -> Source:
    """The record to go on from. Another file's is copied, so that both files find the character."""
    if source.series == row.series:
        return source
    holder, reading = roster.by_id[row.character], row.reading
    copy = replace(source, file=reading.file, folder=reading.folder, series=row.series, may_be=0)
    roster.put(replace(holder, merged=(*holder.merged, copy)))
    return copy


def tell_of_merges(rows: Sequence[Row], roster: Roster, findings: Findings) -> None:
    """Name the doubles that went, and each newcomer who may be someone known."""
    for holder, double in findings.doubles.items():
        name = roster.by_id[holder].name
        findings.changes.insert(0, Difference(name, "merged with", double, name))
    new_ids = (row.character for row in rows if row.may_be_removed)
    if back := [roster.by_id[each].name for each in new_ids if each not in findings.merged]:
        findings.warn(
            f"You removed a namesake of {some(back)}, whose row is no longer as it was. If that"
            " character has come back as a new one, remove it again."
        )
    elsewhere = defaultdict(list)
    for row in rows:
        if not row.may_be or row.last:
            continue
        source, other = row.may_be.source, roster.by_id[row.may_be.character]
        new, old = roster.by_id[row.character].name, other.name
        findings.doubted |= {new, old}
        if _is_of_its_file(source, row):
            findings.warn(
                f"{new} comes in as a new character, since too few of its cells agree with {old}."
                f" If they are one, merge the row “{row.name}”."
            )
        else:
            file = "a paste" if source.file in (PASTED, PIPED) else source.file
            now = " (removed)" if other.removed else f" (here {old})" * (other.key != row.key)
            elsewhere[file].append(row.name + now)
    for file, names in elsewhere.items():
        findings.warn(
            f"An earlier import of {file} also had {some(list(dict.fromkeys(names)))}. This list"
            " may be of other people, so they are kept apart. If it is the same list, merge every"
            " row."
        )
