"""How many of several independent answers are yes, as integer weights."""

from collections.abc import Sequence


def count_weights(yeses: Sequence[int], whole: int) -> list[int]:
    """The weight of each number of yeses, given each answer's weight of yes out of `whole`."""
    # The weights are the coefficients of a product of (no + yes × x). With x a power of two that
    # no weight reaches, the whole polynomial is one integer, and each factor one multiplication.
    width = (whole ** len(yeses)).bit_length()
    packed = 1
    for yes in yeses:
        packed = packed * (whole - yes) + (packed * yes << width)
    mask = (1 << width) - 1
    return [packed >> (n * width) & mask for n in range(len(yeses) + 1)]


def without(counts: Sequence[int], yes: int, whole: int, wanted: int) -> int:
    """The weight of exactly so many yeses, once one answer is divided out of the `counts`."""
    if not 0 <= wanted < len(counts) - 1:
        return 0
    if yes == whole:
        return counts[wanted + 1] // whole
    weight, no = 0, whole - yes
    for count in counts[: wanted + 1]:
        weight = (count - weight * yes) // no
    return weight
