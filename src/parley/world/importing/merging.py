"""Joining a row to the namesake that the campaign already has, when the GM asks for it."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.storage.row_history import has_history_beyond
from parley.world.characters import Character, Withdrawn
from parley.world.importing.action import Difference
from parley.world.importing.matching import Matcher
from parley.world.importing.report import Findings
from parley.world.importing.roster import Roster
from parley.world.importing.rows import Row, sources_of


def merge_namesakes(
    turn: Turn,
    rows: Sequence[Row],
    is_wanted: Callable[[str], bool],
    roster: Roster,
    matcher: Matcher,
    findings: Findings,
) -> None:
    """Merge the wanted rows, and note the others that could be."""
    # A row that resembles someone has the first claim on them.
    for row in sorted(rows, key=lambda row: not row.may_be):
        holder = _holder(row, roster)
        if holder is None or holder.id in matcher.taken:
            continue
        double = roster.by_id.get(row.character)
        has_its_name = double and re.fullmatch(rf"{re.escape(row.key)}( \(\d+\))?", double.key)
        if double and not (has_its_name or double.removed):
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
        row.last, row.said = (row.may_be.source, row.may_be.said) if row.may_be else (None, None)
        row.mark = row.may_be = None
        findings.merged[holder.id] = row.name


def _holder(row: Row, roster: Roster) -> Character | None:
    """Whom a merge would join the row to."""
    if row.may_be:
        return roster.by_id[row.may_be.character]
    holder = roster.by_key.get(row.key)
    if holder and row.last and any(each.series == row.series for each in sources_of(holder)):
        # The file has listed them side by side.
        return None
    return holder


def tell_of_merges(rows: Sequence[Row], roster: Roster, findings: Findings) -> None:
    """Name the doubles that went, and each newcomer who may be someone known."""
    for holder, double in findings.doubles.items():
        name = roster.by_id[holder].name
        findings.changes.insert(0, Difference(name, "merged with", double, name))
    for row in rows:
        if row.may_be and not row.last:
            new, old = roster.by_id[row.character].name, roster.by_id[row.may_be.character].name
            findings.doubted |= {new, old}
            findings.warn(
                f"{new} comes in as a new character, since too few of its cells agree with {old}."
                f" If they are one, merge the row “{row.name}”."
            )
