"""The geometry of the pictures. The templates draw them as SVG."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import cos, sin, tau

import segno

from parley.diplomacy import Relationship

# The plotting area of a chart, inside its labels.
WIDTH, HEIGHT = 480, 120


def wedges(size: int) -> Iterator[str]:
    """The segments of a clock face of radius 50, clockwise from the top."""

    def rim(turn: float) -> str:
        return f"{50 * sin(turn * tau):.2f} {-50 * cos(turn * tau):.2f}"

    for n in range(size):
        # Two arcs, since one cannot draw the whole circle of a clock of 1.
        start, middle, end = (rim((n + part) / size) for part in (0, 0.5, 1))
        yield f"M0 0L{start}A50 50 0 0 1 {middle}A50 50 0 0 1 {end}Z"


def stacked(chances: Mapping[str, Fraction]) -> Iterator[tuple[str, Fraction, str, str]]:
    """Each label and chance, with where its part of the bar starts and how wide it is."""
    start = 0.0
    for label, chance in chances.items():
        yield label, chance, f"{start:.3%}", f"{float(chance):.3%}"
        start += float(chance)


def curve(chances: Sequence[float]) -> str:
    step = WIDTH / max(1, len(chances) - 1)
    return " ".join(f"{n * step:.1f},{HEIGHT * (1 - p):.1f}" for n, p in enumerate(chances))


def height_of(relationship: Relationship) -> float:
    steps = list(Relationship)
    return HEIGHT * steps.index(relationship) / (len(steps) - 1)


def staircase(points: Sequence[tuple[int, Relationship]]) -> str:
    """A relationship from scene 1 to the end of the last scene; changes fall mid-scene."""
    (_, first), *changes, (scenes, _) = points
    turns = (f"H{WIDTH * (scene - 0.5) / scenes:.1f}V{height_of(to)}" for scene, to in changes)
    return f"M0 {height_of(first)}{''.join(turns)}H{WIDTH}"


def qr_code(url: str) -> str:
    return str(segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", title="QR code"))
