"""A picture of plain shapes, such as the pitch. The window paints one without loading matplotlib.

Places and sizes are in points, from the top left.
"""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

POINTS_AN_INCH = 72
CORNERS_OF_A_CIRCLE = 60

Point = tuple[float, float]


class Polygon(NamedTuple):
    corners: Sequence[Point]
    fill: str = ""
    edge: str = ""
    edge_width: float = 0


class Words(NamedTuple):
    middle: Point
    text: str
    size: float
    ink: str
    is_bold: bool = False
    backing: str = ""  # a colour to hide what lies behind the words


class Spot(NamedTuple):
    """What the screen says near a place, and the subject that a click there opens."""

    place: Point
    text: str
    subject: Hashable


class Sketch(NamedTuple):
    shapes: Sequence[Polygon | Words]  # each lies over those before it
    spots: Sequence[Spot]


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def circle(x: float, y: float, radius: float) -> list[Point]:
    angles = (math.tau * corner / CORNERS_OF_A_CIRCLE for corner in range(CORNERS_OF_A_CIRCLE))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
