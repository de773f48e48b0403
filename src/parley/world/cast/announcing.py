"""Telling the players how a check came out."""

from typing import ClassVar

from parley.engine.reports import Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import ConflictError
from parley.world.cast.revealing import still_hidden
from parley.world.characters import Character
from parley.world.checks import check_at, latest_check
from parley.world.sightings import Announced, fill_sighting, sightings_of


class Announce(Request, frozen=True):
    """Tell the players the outcome of the latest check, or of the one in a journal `entry`.

    With `terms` they also learn its topic and what was offered, asked and countered. The terms
    can be told with the outcome, or after it.
    """

    kind: ClassVar[str] = "announce"
    aside: ClassVar[bool] = True
    entry: int | None = None
    terms: bool = False

    def apply(self, turn: Turn) -> Report:
        store = turn.store
        if self.entry:
            check = check_at(store, turn.rules, self.entry)
        else:
            check = latest_check(store, turn.rules)
        if check is None:
            raise ConflictError("There is no such check to announce.")
        sightings = sightings_of(store, check)
        outcome_is_new = not all(each.announced for each in sightings)
        terms_are_new = self.terms and any(s.has_terms and not s.terms_told for s in sightings)
        if not (outcome_is_new or terms_are_new):
            raise ConflictError("That check has nothing left to announce.")
        for sighting in sightings:
            told = sighting.terms_told or terms_are_new
            fill_sighting(turn, sighting.id, announced=True, terms_told=told)
        lines = turn.notify(Announced(check)) if outcome_is_new else []
        npcs = [store.get(Character, n) for sighting in sightings for n in sighting.npcs]
        if not any(npc.known for npc in npcs):
            lines += still_hidden(npcs)
        return Report(summary=f"Announced: {check.summary}", lines=tuple(lines))
