"""Joining a row to the namesake that the campaign already has, when the GM asks for it."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.storage.row_history import has_history_beyond
from parley.world.characters import Withdrawn
from parley.world.importing.matching import Matcher
from parley.world.importing.report import Findings
from parley.world.importing.roster import Roster
from parley.world.importing.rows import Row


def merge_namesakes(
    turn: Turn,
    rows: Sequence[Row],
    is_wanted: Callable[[str], bool],
    roster: Roster,
    matcher: Matcher,
    findings: Findings,
) -> None:
    """Merge the wanted rows, and note the others that could be."""
    for row in rows:
        holder = roster.by_key.get(row.key)
        if holder is None or holder.id in matcher.taken:
            continue
        double = roster.by_id.get(row.character)
        is_numbered = double and re.fullmatch(rf"{re.escape(row.key)} \(\d+\)", double.key)
        if double and not (is_numbered or double.removed):
            continue
        if not is_wanted(row.key):
            if not (double and double.removed):
                findings.mergeable[row.name] = None
            continue
        if double and not double.removed:
            # An earlier import kept it apart. That can be taken back until it has been played.
            if has_history_beyond(turn.store, "import", double.id):
                findings.warn(f"{double.name} has been in play, so it stays apart from {row.name}.")
                continue
            findings.followed += roster.withdraw(turn, Withdrawn(double))
            findings.change(holder.name, "merged with", double.name, holder.name)
        if double:
            roster.put(replace(double, removed=True, source=None, merged=()))
        matcher.give(row, holder.id)
        row.last = row.said = row.mark = None
        findings.merged.append(holder.name)
