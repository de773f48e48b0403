"""What Social Combat's actions report, and a try's dice to draw and to tell."""

from collections.abc import Iterator, Sequence

from parley.engine.reports import CheckReport, Die, Line, Report, Who
from parley.social_combat import Clock, ClockState, TryResult
from parley.social_combat.d6 import Throw
from parley.table import Term
from parley.table.terms import spelled, sum_of
from parley.table.words import listed
from parley.world.checks import ReadingReport


class TryReport(CheckReport, frozen=True, kw_only=True, tag="try"):
    """`result` and `total` are None where the GM awarded the try.

    `hero` is who rolled and `npc` the opponent, even on an NPC's own clock. `declared` is the part
    of the result's `added` that the players know: counted help and a tag.
    """

    total: int | None
    success: bool
    progress: int
    size: int
    won: bool
    state: ClockState
    defense: int
    hero: Who
    npc: Who
    goal: str
    description: str
    clock: int
    before: Clock
    result: TryResult | None
    sighting: int
    warning: str = ""
    helpers: tuple[str, ...] = ()
    declared: tuple[Term, ...] = ()

    def sighting_ids(self) -> list[int]:
        return [self.sighting]


class ReadOnD6Report(ReadingReport, frozen=True, kw_only=True, tag="read/d6"):
    """`result`, `helpers` and `declared` are as for a try."""

    result: TryResult | None
    helpers: tuple[str, ...] = ()
    declared: tuple[Term, ...] = ()


# What fate can be spent on.
OnD6 = TryReport | ReadOnD6Report


class ClockReport(Report, frozen=True, kw_only=True):
    """`clocks` are the ids of every side of its race, and `defenses` those that the sides face."""

    clock: int
    defense: int
    size: int
    progress: int
    state: ClockState
    warning: str = ""
    clocks: tuple[int, ...] = ()
    defenses: tuple[int, ...] = ()


def dice_of(result: TryResult | None) -> tuple[Die, ...]:
    dice = []
    for throw in filter(None, (result.throw, *result.fate)) if result else ():
        kept = throw.faces.index(throw.kept)
        dice += [Die(6, face, counts=n == kept) for n, face in enumerate(throw.faces)]
        dice += [Die(6, face) for face in throw.explosions]
        dice += [Die(6, face, counts=False) for face in throw.confirming]
    return tuple(dice)


def _thrown(throw: Throw) -> str:
    text = listed(map(str, throw.faces))
    if len(throw.faces) > 1:
        text += f" with {throw.edge}, keeping {throw.kept}"
    if throw.explosions:
        text += f", exploding into {listed(map(str, throw.explosions))}"
    if throw.confirming:
        text += f", then {listed(map(str, throw.confirming))} to confirm"
    return text


def dice_lines(throw: Throw | None) -> Iterator[Line]:
    # A lone die is already in the sum.
    if throw and (dice := _thrown(throw)) != str(throw.kept):
        yield Line("Dice", dice)


def throw_lines(result: TryResult) -> Iterator[Line]:
    yield from dice_lines(result.throw)
    for bought in result.fate:
        yield Line("Fate", _thrown(bought))


def own_sum(result: TryResult, declared: Sequence[Term], helpers: Sequence[str]) -> tuple[int, str]:
    """The total that the players can add up, and its words.

    Every roll ends alike, so that none betrays whether the GM had a modifier.
    """
    terms = (*result.own, *declared)
    total = sum_of(terms)
    parts = [f"Help: {listed(helpers)}"] if helpers else []
    parts += [f"{line.label}: {line.text}" for line in throw_lines(result)]
    return total, "; ".join([*parts, f"{total} = {spelled(terms)}, before the GM's modifiers"])
