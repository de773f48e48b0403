"""Opposed checks in a campaign."""

from collections.abc import Sequence
from typing import ClassVar

from parley.campaign import names, telling
from parley.campaign.reports import Line, OpposedReport, Tone, Who
from parley.campaign.sides import Contest
from parley.campaign.turn import Faces, Turn
from parley.diplomacy import OpposedResult, negotiate
from parley.diplomacy.opposed import rank
from parley.errors import BadInputError
from parley.table import limits
from parley.table.words import listed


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
        turn.last(self.duration)
        result = negotiate(speakers, turn.dice(self.roll, self.seed))
        everyone = [*sides, judge] if judge else sides
        turn.meet(*everyone)
        npcs = [each for each in everyone if not each.hero]
        sightings = {each.id: turn.sight("Negotiation", each, npcs) for each in sides if each.hero}
        about = limits.short(self.about, "A topic", limits.NAME)
        whos = [Who.of(each) for each in sides]
        return settle(turn, whos, Who.of(judge) if judge else None, about, result, sightings)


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
        lines += telling.check_lines(check, side.name)
        if side.id in sightings:
            outcome = "prevails" if side == winner else "is outdone"
            turn.show(sightings[side.id], dice=telling.own_dice(check), outcome=outcome)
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
