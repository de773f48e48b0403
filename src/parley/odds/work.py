"""The limit on how much arithmetic one question may take.

Exact weights grow by a fixed number of bits with each scene or window, so the cost of a question
is known before it is begun. It is counted in steps: a step is one product of two 30-bit digits,
which is how Python holds an integer. The count is the same on every machine.
"""

from bisect import bisect_right
from collections.abc import Callable
from math import ceil, log2

from parley.errors import LimitError
from parley.table import limits

MOST_STEPS = 4.5e9
# What the interpreter spends on one product and its sum, however short the numbers are.
_OVERHEAD = 100
_DIGIT_BITS = 30


def digits(whole: int) -> float:
    """How many digits a weight gains each time that it is multiplied by `whole`."""
    return log2(whole) / _DIGIT_BITS


def walk_steps(products: int, turns: int, growth: float, factor: float) -> float:
    """The cost of so many products and sums a turn.

    The weights gain `growth` digits a turn, and are multiplied by numbers of `factor` digits.
    """
    mean_length = growth * turns / 2
    return products * turns * (_OVERHEAD + mean_length * (ceil(factor) + 1))


def fraction_steps(count: int, length: float) -> float:
    """The cost of reducing and printing so many fractions of `length` digits."""
    return count * 3 * length**2


def most_turns(steps: Callable[[int], float]) -> int:
    """The most scenes or windows whose cost is within the limit."""
    return bisect_right(range(1, limits.HORIZON + 1), MOST_STEPS, key=steps)


def check_turns(steps: Callable[[int], float], turns: int, noun: str, why: str) -> None:
    """Refuse more scenes or windows than the horizon, or than can be worked out in seconds."""
    limits.within(turns, f"The number of {noun}", 0, limits.HORIZON)
    if steps(turns) > MOST_STEPS:
        raise LimitError(
            f"Exact odds over {turns:,} {noun} are past the limit {why}.",
            f"Use a number from 0 to {most_turns(steps):,}",
        )
