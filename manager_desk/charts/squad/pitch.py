"""Players on a pitch, in the club's kit: the team sheet and the depth chart."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from manager_desk.charts.canvas import Chart, sketched
from manager_desk.charts.sketch import Point, Polygon, Sketch, Spot, Words, circle, rectangle
from manager_desk.charts.squad.names import shortened, surnames
from manager_desk.charts.theme import Theme, blend, contrast, ink_on
from manager_desk.engine.squad.football import KEEPER, PLACES

GRASS = "#3f9b5f"
KEEPER_KITS = ("#f2c230", "#2b6fd6")  # the keeper wears the one that is less like the club's
ARMBAND = "#f2c230"
STRIPES = 8
BENCH_ROW = 7
WIDEST = 1.45  # width ÷ height, beyond which a pitch no longer looks like one

# As shares of the pitch's length.
BENCH_HEIGHT = 0.15
NAME_HEIGHT = 0.045
CENTRE_CIRCLE = 0.09

# In points.
SHIRT_WIDTH = 30  # on a pitch that has the room
NAME_SIZE = 8.5
LINE_HEIGHT = 11
LETTER_WIDTH = 4.5
CHALK_WIDTH = 1.2

# Outlines about the shirt's middle, upwards, in halves of its width.
_RIGHT_SLEEVE = [(0.6, 0.78), (1, 0.36), (0.74, 0.08), (0.56, 0.24)]
_RIGHT_HALF = [(0, 0.66), (0.2, 0.72), (0.3, 0.86), *_RIGHT_SLEEVE, (0.56, -0.86)]


class Shirt(NamedTuple):
    place: str | None  # None on the bench
    badge: str
    names: tuple[str, ...]  # none for an empty place
    hover: str
    tone: str = ""  # in place of the club's colours
    player: int | None = None  # whom a click opens
    is_captain: bool = False


class _Field(NamedTuple):
    """Where the pitch lies in the picture. The bench is below it."""

    left: float
    width: float
    length: float

    def at(self, across: float, up: float) -> Point:
        return self.left + across * self.width, (1 - up) * self.length

    def area(self, left: float, bottom: float, right: float, top: float) -> list[Point]:
        return rectangle(*self.at(left, top), *self.at(right, bottom))


@lru_cache(8)
def pitch(title: str, shirts: tuple[Shirt, ...]) -> Chart:
    """The hover points are the shirts, in their order.

    Most edits leave the team as it was. It is then the very same chart, which is not drawn again.
    """
    return sketched(title, partial(_sketch, shirts))


def _sketch(shirts: Sequence[Shirt], theme: Theme, width: float, height: float) -> Sketch:
    shares = _shares(shirts)
    lowest = min(up for _, up in shares) - NAME_HEIGHT * (1 + max(len(shirt.names) for shirt in shirts))
    across = min(width, WIDEST * height)
    field = _Field((width - across) / 2, across, height / (1 - min(0, lowest)))
    size = min(SHIRT_WIDTH, 0.104 * height)
    placed = [(shirt, field.at(*share)) for shirt, share in zip(shirts, shares, strict=True)]
    shapes = [
        *_turf(field, theme),
        *_names(placed, size, field, theme),
        *(shape for shirt, place in placed for shape in _shirt(shirt, place, size, theme)),
    ]
    return Sketch(shapes, [Spot(place, shirt.hover, shirt.player) for shirt, place in placed])


def _shares(shirts: Sequence[Shirt]) -> list[tuple[float, float]]:
    """How far across and up the pitch each one is."""
    benched = sum(shirt.place is None for shirt in shirts)
    across = min(benched, BENCH_ROW)
    seats = (((n % across + 0.5) / across, -BENCH_HEIGHT * (n // across + 0.45)) for n in range(benched))
    return [PLACES[shirt.place][1:] if shirt.place else next(seats) for shirt in shirts]


def _kit(shirt: Shirt, theme: Theme) -> tuple[str, str]:
    """The colours of its body and its sleeves."""
    if shirt.tone:
        return theme.tone(shirt.tone), theme.tone(shirt.tone)
    if not shirt.names:
        return theme.card, theme.card
    if shirt.place == KEEPER:
        kit = max(KEEPER_KITS, key=lambda colour: contrast(colour, theme.fill))
        return kit, kit
    return theme.fill, theme.trim


def _shirt(shirt: Shirt, place: Point, size: float, theme: Theme) -> Iterator[Polygon | Words]:
    x, y = place

    def outline(half: Sequence[Point], side: int) -> list[Point]:
        return [(x + side * across * size / 2, y - up * size / 2) for across, up in half]

    body, sleeves = _kit(shirt, theme)
    edge = blend(body, "#000000", 0.4) if shirt.names else theme.bad
    yield Polygon(outline(_RIGHT_HALF, 1) + outline(_RIGHT_HALF[::-1], -1), body, edge, 0.6)
    for side in (1, -1):
        yield Polygon(outline(_RIGHT_SLEEVE, side), sleeves, edge, 0.6)
    is_number = shirt.badge.isdigit() and len(shirt.badge) < 3
    yield Words(place, shirt.badge, size * (0.34 if is_number else 0.21), ink_on(body), is_bold=True)
    if shirt.is_captain:
        beside = (x + 0.52 * size, y + 0.22 * size)
        yield Polygon(circle(*beside, 0.16 * size), ARMBAND)
        yield Words(beside, "C", 0.22 * size, ink_on(ARMBAND), is_bold=True)


def _names(
    placed: Sequence[tuple[Shirt, Point]], size: float, field: _Field, theme: Theme
) -> Iterator[Words]:
    """The team's are in one style and the bench's in another. A surname is whole wherever it has the room."""
    everyone = [name for shirt, _ in placed for name in shirt.names]
    letters_across = field.width / LETTER_WIDTH
    seat = letters_across / min(max(sum(shirt.place is None for shirt, _ in placed), 5), BENCH_ROW)
    playing = shortened(everyone, int(letters_across * 0.18))
    seated = shortened(everyone, int(seat * 0.9))
    whole = surnames(everyone)
    for shirt, (x, y) in placed:
        room = _room(x, y, [place for _, place in placed], field) / LETTER_WIDTH
        usual = playing if shirt.place else seated
        names = [
            whole[name] if usual[name].endswith("…") and len(whole[name]) <= room else usual[name]
            for name in shirt.names
        ]
        grass = theme.tint(GRASS, 0.22) if shirt.place else ""  # hides the chalk behind a name
        for line, name in enumerate(names or ["Empty"]):
            ink = theme.bad if not names else theme.muted if line else theme.text
            below = y + size / 2 + LINE_HEIGHT * (line + 0.4)
            yield Words((x, below), name, NAME_SIZE, ink, backing=grass)


def _room(x: float, y: float, places: Sequence[Point], field: _Field) -> float:
    """The width that a name may take without meeting a touchline, or a shirt or a name beside it."""
    beside = [abs(across - x) for across, down in places if across != x and abs(down - y) < 3 * LINE_HEIGHT]
    return min(2 * (x - field.left), 2 * (field.left + field.width - x), *beside)


def _turf(field: _Field, theme: Theme) -> Iterator[Polygon]:
    yield Polygon(field.area(0, 0, 1, 1), theme.tint(GRASS, 0.2))
    for stripe in range(0, STRIPES, 2):
        yield Polygon(field.area(0, stripe / STRIPES, 1, (stripe + 1) / STRIPES), theme.tint(GRASS, 0.25))
    chalk = blend(theme.card, GRASS, 0.45 if theme.dark else 0)
    for lines in (
        [field.at(0, 0.5), field.at(1, 0.5)],
        field.area(0.22, 0, 0.78, 0.15),
        field.area(0.22, 0.85, 0.78, 1),
        circle(*field.at(0.5, 0.5), CENTRE_CIRCLE * field.length),
    ):
        yield Polygon(lines, edge=chalk, edge_width=CHALK_WIDTH)
