"""How many of several independent answers are yes, as integer weights."""

from collections.abc import Sequence


def count_weights(yeses: Sequence[int], whole: int) -> list[int]:
    """The weight of each number of yeses, given each answer's weight of yes out of `whole`."""
    # The weights are the coefficients of a product of (no + yes × x). With x a power of two that
    # no weight reaches, the whole polynomial is one integer, and each factor one multiplication.
    size = (whole ** len(yeses)).bit_length() // 8 + 1
    packed = 1
    for yes in yeses:
        packed = packed * (whole - yes) + (packed * yes << 8 * size)
    raw = packed.to_bytes(size * (len(yeses) + 1), "little")
    return [int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size)]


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
