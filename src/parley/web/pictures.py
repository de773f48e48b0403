"""The geometry and the colours of the pictures. The templates draw them as SVG."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import cos, sin, tau

import segno

# The plotting area of a chart, inside its labels.
WIDTH, HEIGHT = 480, 120
_RUNG_HEIGHT = 18
# A larger clock is drawn as a ring, since its wedges could not be counted.
MOST_WEDGES = 12
# Where the spots of each face of a d6 lie, on a grid of three by three.
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
SPOTS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_TONES = ("best", "good", "plain", "poor", "bad")
_TONES_OF_FEW = {
    1: ("best",),
    2: ("best", "plain"),
    3: ("best", "plain", "bad"),
    4: ("best", "mixed", "plain", "bad"),
}
_STRONG_MODIFIER = 8


def tone_of(modifier: int) -> str:
    """The colour of a rung that adds this much to a Difficulty."""
    if modifier < 0:
        return "best" if modifier <= -_STRONG_MODIFIER else "good"
    if modifier > 0:
        return "bad" if modifier >= _STRONG_MODIFIER else "poor"
    return "plain"


def colours(count: int, tones: Sequence[str] = ()) -> list[str]:
    """The classes for the parts of a chart, best first. Parts of one tone differ in shade."""
    spread = [_TONES[int((n + 0.5) * len(_TONES) / count)] for n in range(count)]
    chosen = list(tones or _TONES_OF_FEW.get(count, spread))
    return [f"tone-{tone} shade-{chosen[:n].count(tone) % 5}" for n, tone in enumerate(chosen)]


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


def height_for(rules: int) -> int:
    """The height of a chart with this many labelled lines."""
    return max(HEIGHT, _RUNG_HEIGHT * (rules - 1))


def staircase(points: Sequence[tuple[int, str]], ladder: Sequence[str]) -> str:
    """A relationship from scene 1 to the end of the last scene; changes fall mid-scene."""
    step = height_for(len(ladder)) / (len(ladder) - 1)
    heights = {str(rung): f"{n * step:.1f}" for n, rung in enumerate(ladder)}
    scenes = points[-1][0]
    # A rung of an earlier ladder has no place on this one.
    placed = [(scene, heights[str(rung)]) for scene, rung in points if str(rung) in heights]
    if not placed:
        return ""
    turns = (f"H{WIDTH * max(0, scene - 0.5) / scenes:.1f}V{to}" for scene, to in placed[1:])
    return f"M0 {placed[0][1]}{''.join(turns)}H{WIDTH}"


def qr_code(url: str) -> str:
    return str(segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", title="QR code"))
