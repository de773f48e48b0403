"""Opposed checks in a campaign."""

from collections.abc import Sequence
from typing import ClassVar

from parley.diplomacy import OpposedResult, Speaker
from parley.diplomacy.opposed import negotiate, rank
from parley.engine.reports import Line, Tone, Who
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.rulesets.diplomacy.pitches import Contest, side_named
from parley.rulesets.diplomacy.reports import OpposedReport
from parley.rulesets.diplomacy.wording import check_lines, seen_roll
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import listed
from parley.world import names
from parley.world.characters import Character, check_present, meet, who_is
from parley.world.sightings import fill_sighting, open_sighting


class Negotiate(Contest, frozen=True, kw_only=True):
    """An opposed check among any characters; with a `judge`, two advocates before it.

    `totals` are called-out sums, and `dice` are d20s, both by name; Parley rolls for the rest.
    `roll` lists every die instead, in the order named.
    """

    kind: ClassVar[str] = "negotiate"
    judge: str | None = None
    about: str = ""
    duration: str | None = None
    roll: Faces = None
    dice: dict[str, int] = {}
    totals: dict[str, int] = {}
    seed: int | None = None

    def apply(self, turn: Turn) -> OpposedReport:
        store, about = turn.store, limits.short(self.about, "A topic", limits.NAME)
        sides = self.characters(store)
        judge = names.character(store, self.judge) if self.judge else None
        if judge and (judge in sides or len(sides) != 2):
            raise BadInputError("A judge hears two advocates, and is neither of them.")
        everyone = [*sides, judge] if judge else sides
        check_present(*everyone)
        speakers = self.speakers(store, sides, self.totals)
        turn.set_duration(self.duration)
        dice = turn.dice(self.roll, self.seed, self._faces(store, sides, speakers))
        result = negotiate(speakers, dice, house=turn.settings.house)
        meet(turn, *everyone)
        npcs = [each for each in everyone if not each.hero]
        sightings = {
            side.id: open_sighting(turn, "Negotiation", side, npcs, topic=about)
            for side in sides
            if side.hero
        }
        whos = [who_is(side) for side in sides]
        return settle(turn, whos, who_is(judge) if judge else None, about, result, sightings)

    def _faces(
        self, store: Store, sides: Sequence[Character], speakers: Sequence[Speaker]
    ) -> list[int | None]:
        """A place for each side that rolls."""
        given = {side_named(store, sides, name): face for name, face in self.dice.items()}
        faces = []
        for side, speaker in zip(sides, speakers, strict=True):
            if speaker.total is None:
                faces.append(given.get(side))
            elif side in given:
                raise BadInputError(
                    f"A total stands in for {side.name}'s die.", "Give one or the other"
                )
        return faces


def settle(
    turn: Turn,
    sides: Sequence[Who],
    judge: Who | None,
    about: str,
    result: OpposedResult,
    sightings: dict[int, int],
) -> OpposedReport:
    winner, lines = sides[result.winner], list[Line]()
    for side, check in zip(sides, result.checks, strict=True):
        lines += check_lines(check, side.name)
        if side.id in sightings:
            outcome = "prevails" if side == winner else "is outdone"
            fill_sighting(turn, sightings[side.id], outcome=outcome, **seen_roll(check))
    best = result.checks[result.winner]
    if any(check.total == best.total and rank(check) < rank(best) for check in result.checks):
        lines.append(Line("Tie", "goes to the higher bonus"))
    for faces in result.tie_breaks:
        lines.append(
            Line("Tie-break", listed(f"{sides[n].name} {face}" for n, face in faces.items()))
        )
    verdict = (
        f"{judge.name} sides with {winner.name}" if judge else f"{winner.name} has the advantage"
    )
    verb = ("argue" if judge else "negotiate") + (f" about {about}" if about else "")
    tone = Tone.PLAIN
    if sightings:
        tone = Tone.GOOD if winner.id in sightings else Tone.BAD
    return OpposedReport(
        summary=f"{listed(side.name for side in sides)} {verb}: {verdict}.",
        lines=tuple(lines),
        tone=tone,
        winner=winner.name,
        totals={side.name: check.total for side, check in zip(sides, result.checks, strict=True)},
        sides=tuple(sides),
        judge=judge,
        about=about,
        result=result,
        sightings=sightings,
    )
