"""Opposed checks in a campaign."""

from collections.abc import Sequence
from typing import ClassVar

from parley.diplomacy import OpposedResult
from parley.diplomacy.opposed import negotiate, rank
from parley.engine.reports import Line, Tone, Who
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.rulesets.diplomacy.pitches import Contest
from parley.rulesets.diplomacy.reports import OpposedReport
from parley.rulesets.diplomacy.wording import check_lines, own_dice
from parley.table import limits
from parley.table.words import listed
from parley.world import names
from parley.world.characters import meet, who_is
from parley.world.sightings import fill_sighting, open_sighting


class Negotiate(Contest, frozen=True, kw_only=True):
    """An opposed check among any characters; with a `judge`, two advocates before it.

    `totals` are called-out sums, by name. The others' dice go in the order named.
    """

    kind: ClassVar[str] = "negotiate"
    judge: str | None = None
    about: str = ""
    duration: str | None = None
    roll: Faces = None
    totals: dict[str, int] = {}
    seed: int | None = None

    def apply(self, turn: Turn) -> OpposedReport:
        sides, speakers = self.speakers(turn.store, self.totals)
        judge = names.character(turn.store, self.judge) if self.judge else None
        if judge and (judge in sides or len(sides) != 2):
            raise BadInputError("A judge hears two advocates, and is neither of them.")
        turn.set_duration(self.duration)
        result = negotiate(speakers, turn.dice(self.roll, self.seed))
        everyone = [*sides, judge] if judge else sides
        meet(turn, *everyone)
        npcs = [each for each in everyone if not each.hero]
        sightings = {
            each.id: open_sighting(turn, "Negotiation", each, npcs) for each in sides if each.hero
        }
        about = limits.short(self.about, "A topic", limits.NAME)
        whos = [who_is(each) for each in sides]
        return settle(turn, whos, who_is(judge) if judge else None, about, result, sightings)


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
            fill_sighting(turn, sightings[side.id], dice=own_dice(check), outcome=outcome)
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
    return OpposedReport(
        summary=f"{listed(side.name for side in sides)} {verb}: {verdict}.",
        lines=tuple(lines),
        tone=Tone.GOOD if winner.id in sightings else Tone.BAD if sightings else Tone.PLAIN,
        winner=winner.name,
        totals={side.name: check.total for side, check in zip(sides, result.checks, strict=True)},
        sides=tuple(sides),
        judge=judge,
        about=about,
        result=result,
        sightings=sightings,
    )
