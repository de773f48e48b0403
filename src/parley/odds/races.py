"""The odds of a race: rivals who court one opponent, or the two sides of a debate.

Until one of them fills, the clocks do not affect each other. So each is walked alone, and a side
wins in a window if it fills then, while no side before it has by that window and none after it
has by the window before.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from parley.odds import work
from parley.odds.clocks import won_weights
from parley.social_combat import Clock, ClockState
from parley.social_combat.clocks import check_size
from parley.social_combat.races import check_race
from parley.table import Moment, limits


class Contender(Struct, frozen=True):
    """One side of a race, with its chance on one check.

    `tries_left` is None if there is no limit. `has_tried` is whether the side has had its try
    in the present window, and `sits_out` is how many windows it lets go by before its next.
    """

    check: Fraction
    size: int
    progress: int = 0
    tries_left: int | None = None
    has_tried: bool = False
    sits_out: int = 0

    def __post_init__(self) -> None:
        limits.within(self.progress, "The clock's progress", 0, check_size(self.size))
        limits.within(self.tries_left or 0, "The number of tries left", 0, limits.HORIZON)

    @classmethod
    def of(cls, clock: Clock, check: Fraction, now: Moment) -> Self:
        """The side whose clock stands so."""
        left = None if clock.limit is None else clock.limit - clock.tries
        if clock.state is not ClockState.RUNNING:
            left = 0
        return cls(check, clock.size, clock.progress, left, clock.next_window(now) != now)

    @property
    def first_window(self) -> int:
        """The window of its next try, counting the present one as 0."""
        return self.has_tried + max(0, self.sits_out)

    def tries_in(self, windows: int) -> int:
        open_windows = max(0, windows - self.first_window)
        return open_windows if self.tries_left is None else min(open_windows, self.tries_left)


class RaceOdds(Struct, frozen=True):
    """Each side's chance to have won by the last window, and the chance that none has.

    `curves[side][n]` is that side's chance by window n, as a float.
    """

    wins: tuple[Fraction, ...]
    undecided: Fraction
    curves: tuple[list[float], ...]


class _Window(Struct):
    """One window for some of the sides, as if the others were not there.

    The denominator grows by `factor`, and the weights are over the grown one. `before` and
    `after` are those of no clock being full, and `wins` those of each being the first to fill.
    """

    factor: int
    before: int
    wins: list[int]
    after: int


def race_odds(sides: Sequence[Contender], windows: int) -> RaceOdds:
    """The odds when the sides try in this order in each window, and the first to fill wins.

    A window that is part played counts as the first. One that is all played does not count.
    """
    check_race(len(sides))
    work.check_turns(partial(_steps, sides), windows, "windows", "for so many sides at these odds")
    full = next((n for n, side in enumerate(sides) if side.progress == side.size), None)
    if full is not None:
        won = [Fraction(n == full) for n in range(len(sides))]
        return RaceOdds(tuple(won), Fraction(), tuple([float(p)] * (windows + 1) for p in won))
    if all(side.has_tried or side.tries_left == 0 for side in sides):
        sides = [replace(side, has_tried=False) for side in sides]
    wins, scale = [0] * len(sides), 1
    curves = tuple([0.0] for _ in sides)
    for window in _together(sides, windows):
        scale *= window.factor
        for n, weight in enumerate(window.wins):
            wins[n] = wins[n] * window.factor + weight
            curves[n].append(wins[n] / scale)
    undecided = Fraction(scale - sum(wins), scale)
    return RaceOdds(tuple(Fraction(weight, scale) for weight in wins), undecided, curves)


def most_race_windows(sides: Sequence[Contender]) -> int:
    """The most windows that `race_odds` answers for: 1,000, unless the fractions are very long."""
    return work.most_turns(partial(_steps, sides))


def _alone(side: Contender, windows: int) -> Iterator[_Window]:
    tries, whole = side.tries_in(windows), side.check.denominator
    totals = won_weights(side.check, side.size, tries, side.progress)
    won, after = 0, 1
    for window in range(windows):
        if 0 <= window - side.first_window < tries:
            earlier, won, before = won * whole, next(totals), after * whole
            after = before - (won - earlier)
            yield _Window(whole, before, [won - earlier], after)
        else:
            yield _Window(1, after, [0], after)


def _together(sides: Sequence[Contender], windows: int) -> Iterator[_Window]:
    """Halving the sides keeps the factors of each product equally long, which is quickest."""
    if len(sides) == 1:
        yield from _alone(sides[0], windows)
        return
    half, after = len(sides) // 2, 1
    halves = _together(sides[:half], windows), _together(sides[half:], windows)
    for early, late in zip(*halves, strict=True):
        wins = [weight * late.before for weight in early.wins]
        wins += [weight * early.after for weight in late.wins]
        factor = early.factor * late.factor
        before = after * factor
        after = before - sum(wins)
        yield _Window(factor, before, wins, after)


def _steps(sides: Sequence[Contender], windows: int) -> float:
    walks = length = 0.0
    for side in sides:
        growth, tries = work.digits(side.check.denominator), side.tries_in(windows)
        walks += work.walk_steps(2 * side.size, tries, growth, growth)
        length += growth * tries
    # Python multiplies two numbers of n digits in about 5 × n ** 1.585 steps. The halves of the
    # race are the longest such factors; they start short, which about pays for the smaller halves.
    products = len(sides) * windows * 3 * float((length / 2) ** 1.585)
    return walks + products + work.fraction_steps(len(sides) + 1, length)
