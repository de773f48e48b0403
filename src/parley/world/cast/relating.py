"""The GM setting a relationship, an inclination or the befriending counts outright."""

from typing import ClassVar

from msgspec.structs import replace

from parley.diplomacy import Friendship
from parley.engine.reports import Line, Report, Tone, optional_lines
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.table import limits
from parley.table.words import Word, listed
from parley.world import names
from parley.world.characters import Character, check_present
from parley.world.standings import Standing, counts, leaning, save_standing, standing_of


class Last(Word):
    """How the last befriending try went."""

    SUCCESS = "success"
    FAILURE = "failure"
    NONE = "none"


class Relate(Request, frozen=True):
    """Set how an NPC or group stands to a hero, or to the `party`.

    A new relationship clears the counts, and an inclination replaces all the NPC's reasons with
    one. `last` is success, failure or none.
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
        lines, words = [], []
        for npc in npcs:
            for hero in heroes:
                standing = self._with_friendship(turn, standing_of(turn.store, npc, hero), npc)
                standing = self._with_inclination(turn, standing, reason)
                friendship = save_standing(turn, npc, hero, standing).with_npc(npc)
                words.append(
                    ", ".join(filter(None, [friendship.relationship, leaning(standing, hero)]))
                )
                so_far = counts(friendship, turn.settings.house)
                lines.append(Line("Standing", f"{npc.name} to {hero.name}: {words[-1]}; {so_far}"))
        pair = f"{listed(npc.name for npc in npcs)} to {listed(hero.name for hero in heroes)}"
        summary = f"Set {pair}" + (f": {words[0]}." if len(set(words)) == 1 else ".")
        unkept = "" if self.inclination else reason
        return Report(summary=summary, lines=(*lines, *optional_lines(Reason=unkept)))

    def _with_friendship(self, turn: Turn, standing: Standing, npc: Character) -> Standing:
        house = turn.settings.house
        so_far = was = standing.with_npc(npc)
        if self.relationship:
            rung = house.relationship_ladder.read(self.relationship)
            so_far = was if rung == was.relationship else Friendship(rung, last=was.last)
            standing = replace(standing, friendship=so_far, held=None, held_from=None)
        if self.successes is not None:
            most = house.befriend_successes - 1
            count = limits.within(self.successes, "The number of successes so far", 0, most)
            so_far = replace(so_far, successes=count)
        if self.failures is not None:
            most = house.befriend_failures - 1
            count = limits.within(self.failures, "The number of failures so far", 0, most)
            so_far = replace(so_far, failures=count)
        if self.last:
            last = Last(self.last)
            so_far = replace(so_far, last=None if last is Last.NONE else last is Last.SUCCESS)
        return standing if so_far == was else replace(standing, friendship=so_far)

    def _with_inclination(self, turn: Turn, standing: Standing, reason: str) -> Standing:
        if self.inclination is None:
            return standing
        if self.inclination == standing.inclination:
            reason = reason or standing.reason
            if reason == standing.reason and len(standing.reasons) == 1:
                return standing
        return standing.inclined(self.inclination, reason, turn.settings.now)


class TurnHostile(Request, frozen=True):
    """Make an NPC or group an enemy of the hero, unless already worse."""

    kind: ClassVar[str] = "hostile"
    hero: str
    npc: str | tuple[str, ...]

    def apply(self, turn: Turn) -> Report:
        hero = names.character(turn.store, self.hero, hero=True)
        npcs = names.members(turn.store, self.npc)
        check_present(*npcs)
        ladder = turn.settings.house.relationship_ladder

        def hostile(so_far: Friendship) -> Friendship:
            worse = ladder.hostile(so_far.relationship)
            return so_far if worse == so_far.relationship else Friendship(worse, last=so_far.last)

        turned, already, shown = [], [], []
        for npc in npcs:
            old = standing_of(turn.store, npc, hero)
            new = save_standing(turn, npc, hero, old.moved(npc, hostile))
            if new.friendship == old.with_npc(npc):
                already.append(f"{npc.name} ({old.with_npc(npc).relationship})")
                # An unannounced try may have made an enemy of one whom the players thought better.
                if npc.known and (seen := new.as_seen(npc)) != (was := old.as_seen(npc)):
                    words = f"now see {npc.name} as {seen}, and no longer as {was}"
                    shown.append(Line("Players", words))
            else:
                turned.append(npc.name)
        if not turned:
            verb = "is" if len(already) == 1 else "are"
            summary = f"{listed(already)} {verb} already hostile to {hero.name}."
            return Report(summary=summary if shown else f"No change: {summary}", lines=tuple(shown))
        return Report(
            summary=f"{listed(turned)} turned hostile to {hero.name}.",
            lines=(Line("Already hostile", listed(already)), *shown) if already else (),
            tone=Tone.BAD,
        )
