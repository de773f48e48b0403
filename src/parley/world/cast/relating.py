"""The GM setting a relationship, an inclination or the befriending counts outright."""

from typing import ClassVar

from msgspec.structs import replace

from parley.diplomacy import Friendship, Relationship
from parley.diplomacy.befriending import FAILURES_TO_FALL, SUCCESSES_TO_RISE
from parley.diplomacy.difficulty import check_inclination
from parley.engine.reports import Line, Report, Tone, optional_lines
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.table import limits
from parley.table.terms import signed
from parley.table.words import Word, listed
from parley.world import names
from parley.world.characters import Character, meet
from parley.world.standings import Standing, counts, standing_of


class Last(Word):
    """How the last befriending try went."""

    SUCCESS = "success"
    FAILURE = "failure"
    NONE = "none"


class Relate(Request, frozen=True):
    """Set how an NPC or group stands to a hero, or to the `party`.

    A new relationship clears the counts. `last` is success, failure or none.
    """

    kind: ClassVar[str] = "relate"
    hero: str
    npc: str
    relationship: str | None = None
    inclination: int | None = None
    reason: str = ""
    successes: int | None = None
    failures: int | None = None
    last: str | None = None

    def apply(self, turn: Turn) -> Report:
        given = (self.relationship, self.inclination, self.successes, self.failures, self.last)
        if all(value is None for value in given):
            raise BadInputError("Nothing is given to set.", "Give a relationship or an inclination")
        reason = limits.short(self.reason, "A reason")
        heroes, npcs = names.heroes(turn.store, self.hero), names.members(turn.store, self.npc)
        meet(turn, *heroes, *npcs)
        lines, words = [], []
        for npc in npcs:
            for hero in heroes:
                standing = turn.store.put(
                    self._set(standing_of(turn.store, npc, hero), npc, reason)
                )
                friendship = standing.with_npc(npc)
                leaning = f", inclination {signed(standing.inclination)}"
                words.append(friendship.relationship + (leaning if standing.inclination else ""))
                text = f"{npc.name} to {hero.name}: {words[-1]}; {counts(friendship)}"
                lines.append(Line("Standing", text))
        pair = f"{listed(npc.name for npc in npcs)} to {listed(hero.name for hero in heroes)}"
        summary = f"Set {pair}" + (f": {words[0]}." if len(set(words)) == 1 else ".")
        return Report(summary=summary, lines=(*lines, *optional_lines(Reason=reason)))

    def _set(self, standing: Standing, npc: Character, reason: str) -> Standing:
        so_far = was = standing.with_npc(npc)
        if self.relationship and Relationship(self.relationship) is not so_far.relationship:
            so_far = Friendship(Relationship(self.relationship), last=so_far.last)
        if self.successes is not None:
            count = limits.within(self.successes, "The successes", 0, SUCCESSES_TO_RISE - 1)
            so_far = replace(so_far, successes=count)
        if self.failures is not None:
            count = limits.within(self.failures, "The failures", 0, FAILURES_TO_FALL - 1)
            so_far = replace(so_far, failures=count)
        if self.last:
            last = Last(self.last)
            so_far = replace(so_far, last=None if last is Last.NONE else last is Last.SUCCESS)
        if self.relationship or so_far != was:
            standing = replace(standing, friendship=so_far)
        if so_far.relationship is not was.relationship:
            standing = replace(standing, held=None)
        if self.inclination is not None:
            inclination = check_inclination(self.inclination)
            kept = standing.reason if inclination == standing.inclination else ""
            reason = (reason or kept) if inclination else ""
            standing = replace(standing, inclination=inclination, reason=reason)
        return standing


class TurnHostile(Request, frozen=True):
    """Make an NPC or group an enemy of the hero, unless already worse."""

    kind: ClassVar[str] = "hostile"
    hero: str
    npc: str | tuple[str, ...]

    def apply(self, turn: Turn) -> Report:
        hero, npcs = (
            names.character(turn.store, self.hero, hero=True),
            names.members(turn.store, self.npc),
        )
        meet(turn, hero, *npcs)
        for npc in npcs:
            standing = standing_of(turn.store, npc, hero)
            so_far = standing.with_npc(npc)
            worse = turn.settings.house.relationship_ladder.hostile(so_far.relationship)
            if worse != so_far.relationship:
                hostile = Friendship(worse, last=so_far.last)
                turn.store.put(replace(standing, friendship=hostile, held=None))
        summary = f"{listed(npc.name for npc in npcs)} turned hostile to {hero.name}."
        return Report(summary=summary, tone=Tone.BAD)
