"""What the GM lets the players see."""

from typing import ClassVar

from msgspec.structs import replace

from parley.campaign import journal, names
from parley.campaign.encounters import OnClock, title_of
from parley.campaign.records import Character, Encounter, Sighting, Visibility
from parley.campaign.reports import BefriendReport, Line, Report, TryReport, sightings_of
from parley.campaign.turn import Request, Turn
from parley.diplomacy import Relationship
from parley.errors import BadInputError, ConflictError
from parley.table.words import fold, listed


def _still_hidden(npcs: list[Character]) -> tuple[Line, ...]:
    hidden = listed(npc.name for npc in npcs if not npc.known)
    return (Line("Note", f"players see none of this while {hidden} is hidden"),) if hidden else ()


class RevealNpc(Request, frozen=True):
    """Make an NPC, or a group's members, known to the players, or hide them again."""

    kind: ClassVar[str] = "reveal/npc"
    npc: str | tuple[str, ...]
    known: bool = True

    def apply(self, turn: Turn) -> Report:
        npcs = names.members(turn.store, self.npc)
        for npc in npcs:
            turn.meet(turn.store.put(replace(npc, known=self.known, met=True)))
        whom = listed(npc.name for npc in npcs)
        return Report(summary=f"Players now know {whom}." if self.known else f"Hid {whom}.")


class RevealRelationship(Request, frozen=True):
    """Show a relationship: `shown` is true, hidden, or a relationship to show in its place."""

    kind: ClassVar[str] = "reveal/relationship"
    hero: str
    npc: str
    shown: str = "true"

    def apply(self, turn: Turn) -> Report:
        heroes, npcs = names.heroes(turn.store, self.hero), names.members(turn.store, self.npc)
        word = fold(self.shown)
        try:
            mask = None if word in ("true", "hidden") else Relationship(word)
        except BadInputError as error:
            raise BadInputError(error.message, f"{error.fix}, or true or hidden") from None
        for npc in npcs:
            for hero in heroes:
                standing = turn.store.standing(npc, hero)
                turn.store.put(replace(standing, shown=word != "hidden", shown_as=mask, held=None))
        turn.meet(*heroes, *npcs)
        pair = f"{listed(npc.name for npc in npcs)} to {listed(hero.name for hero in heroes)}"
        if word == "hidden":
            return Report(summary=f"Hid the relationship of {pair}.")
        summary = f"Players see the relationship of {pair} as {mask or 'it is'}."
        return Report(summary=summary, lines=_still_hidden(npcs))


class RevealClock(OnClock, frozen=True, kw_only=True):
    """Show a clock: `shown` is hidden, name or full."""

    kind: ClassVar[str] = "reveal/clock"
    shown: str = "full"

    def apply(self, turn: Turn) -> Report:
        shown = Visibility(self.shown)
        encounter = turn.store.put(replace(self.encounter(turn.store), shown=shown, held=None))
        npc, title = turn.store.get(Character, encounter.npc), title_of(turn.store, encounter)
        turn.meet(npc)
        if shown is Visibility.HIDDEN:
            return Report(summary=f"Hid the clock: {title}.")
        how = "all" if shown is Visibility.FULL else "only the name"
        return Report(
            summary=f"Players see {how} of the clock: {title}.", lines=_still_hidden([npc])
        )


class Announce(Request, frozen=True):
    """Tell the players the outcome of the latest check, or of the one in a journal `entry`."""

    kind: ClassVar[str] = "announce"
    entry: int | None = None

    def apply(self, turn: Turn) -> Report:
        store, check = turn.store, journal.check_at(turn.store, self.entry)
        if check is None:
            raise ConflictError("There is no such check to announce.")
        sightings = [store.get(Sighting, n) for n in sightings_of(check)]
        if all(sighting.announced for sighting in sightings):
            raise ConflictError("That check has nothing left to announce.")
        for sighting in sightings:
            turn.show(sighting.id, announced=True)
        last = sightings[-1]
        # While a later try is untold, what it changed stays held back.
        untold = [s for s in store.find(Sighting, "id > ?", last.id) if not s.announced]
        if isinstance(check, TryReport) and all(s.clock != check.clock for s in untold):
            store.put(replace(store.get(Encounter, check.clock), held=None))
        pair = last.what, last.hero, last.npcs
        if isinstance(check, BefriendReport) and all(
            (s.what, s.hero, s.npcs) != pair for s in untold
        ):
            npc, hero = store.get(Character, check.npc.id), store.get(Character, check.hero.id)
            store.put(replace(store.standing(npc, hero), held=None))
        npcs = [store.get(Character, n) for sighting in sightings for n in sighting.npcs]
        lines = () if any(npc.known for npc in npcs) else _still_hidden(npcs)
        return Report(summary=f"Announced: {check.summary}", lines=lines)
