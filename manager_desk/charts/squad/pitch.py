"""Players on a pitch, in the club's kit: the team sheet and the depth chart."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.squad.names import shortened
from manager_desk.charts.theme import Theme, blend, contrast, ink_on
from manager_desk.engine.squad.football import KEEPER, PLACES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GRASS = "#3f9b5f"
KEEPER_KITS = ("#f2c230", "#2b6fd6")  # the keeper wears the one that is less like the club's
ARMBAND = "#f2c230"
BENCH_ROW = 7
BENCH_HEIGHT = 0.15
NAME_HEIGHT = 0.045
STRIPES = 8
WIDEST = 1.45  # width ÷ height, beyond which a pitch no longer looks like one
LETTERS_AN_INCH = 16
SHIRT_WIDTH = 30  # points, on a pitch that has the room
SHIRT_AN_INCH = 7.5  # points of width for each inch of the pitch's height, on one that has not

# Outlines about the shirt's middle. Markers are scaled by their furthest corner, so the sleeves set the size.
_RIGHT_HALF = [
    (0, 0.66),
    (0.2, 0.72),
    (0.3, 0.86),
    (0.6, 0.78),
    (1, 0.36),
    (0.74, 0.08),
    (0.56, 0.24),
    (0.56, -0.86),
]
_RIGHT_SLEEVE = [(0.6, 0.78), (1, 0.36), (0.74, 0.08), (0.56, 0.24)]


class Shirt(NamedTuple):
    place: str | None  # None on the bench
    badge: str
    names: tuple[str, ...]  # none for an empty place
    hover: str
    tone: str = ""  # in place of the club's colours
    player: int | None = None  # whom a click opens
    is_captain: bool = False


@lru_cache(8)
def pitch(title: str, shirts: tuple[Shirt, ...]) -> Chart:
    """The hover points are the shirts, in their order.

    Most edits leave the team as it was. It is then the very same chart, which is not drawn again.
    """

    def draw(canvas: Canvas) -> None:
        x, y = zip(*_spots(shirts), strict=True)
        below = NAME_HEIGHT * (1 + max(len(shirt.names) for shirt in shirts))
        axes = canvas.axes(xlim=(0, 1), ylim=(min(0, min(y) - below), 1))
        width, height = (side / canvas.figure.dpi for side in canvas.figure.bbox.size)
        if width > WIDEST * height:
            axes.set_box_aspect(1 / WIDEST)
        size = min(SHIRT_WIDTH, SHIRT_AN_INCH * height)
        _draw_pitch(axes, canvas.theme)
        _draw_shirts(axes, canvas.theme, shirts, size)
        _name_shirts(axes, canvas.theme, shirts, size, min(width, WIDEST * height) * LETTERS_AN_INCH)
        canvas.hover(axes, x, y, [shirt.hover for shirt in shirts], [shirt.player for shirt in shirts])

    return Chart(title, draw, margins=(0.02, 0.02, 0.02, 0.04))


def _spots(shirts: Sequence[Shirt]) -> list[tuple[float, float]]:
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


def _draw_shirts(axes: "Axes", theme: Theme, shirts: Sequence[Shirt], size: float) -> None:
    from matplotlib.path import Path

    def closed(corners: list[tuple[float, float]]) -> Path:
        return Path([*corners, corners[0]], closed=True)

    def mirrored(corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(-across, up) for across, up in reversed(corners)]

    spots = _spots(shirts)
    x, y = zip(*spots, strict=True)
    bodies, sleeves = zip(*(_kit(shirt, theme) for shirt in shirts), strict=True)
    edges = [
        blend(body, "#000000", 0.4) if shirt.names else theme.bad
        for shirt, body in zip(shirts, bodies, strict=True)
    ]
    outline = closed(_RIGHT_HALF + mirrored(_RIGHT_HALF))
    both_sleeves = Path.make_compound_path(closed(_RIGHT_SLEEVE), closed(mirrored(_RIGHT_SLEEVE)))
    for marker, colours in ((outline, bodies), (both_sleeves, sleeves)):
        axes.scatter(x, y, size**2, colours, marker=marker, edgecolors=edges, linewidths=0.6, zorder=3)
    for shirt, spot, body in zip(shirts, spots, bodies, strict=True):
        letters = size * (0.34 if shirt.badge.isdigit() and len(shirt.badge) < 3 else 0.21)
        axes.text(*spot, shirt.badge, ha="center", va="center", size=letters, weight="bold", c=ink_on(body))
        if shirt.is_captain:
            disc = {"boxstyle": "circle,pad=0.15", "facecolor": ARMBAND, "linewidth": 0}
            beside = (size * 0.45, -size * 0.3)
            ink = ink_on(ARMBAND)
            axes.annotate("C", spot, beside, textcoords="offset points", size=size / 4.5, c=ink, bbox=disc)


def _name_shirts(
    axes: "Axes", theme: Theme, shirts: Sequence[Shirt], size: float, letters_across: float
) -> None:
    from matplotlib.transforms import offset_copy

    everyone = [name for shirt in shirts for name in shirt.names]
    seat = letters_across / min(max(sum(shirt.place is None for shirt in shirts), 5), BENCH_ROW)
    playing = shortened(everyone, int(letters_across * 0.18))
    seated = shortened(everyone, int(seat * 0.9))
    turf = {"facecolor": theme.tint(GRASS, 0.22), "linewidth": 0, "pad": 0}  # hides the chalk behind a name
    for shirt, spot in zip(shirts, _spots(shirts), strict=True):
        names = [(playing if shirt.place else seated)[name] for name in shirt.names]
        for line, name in enumerate(names or ["Empty"]):
            ink = theme.bad if not names else theme.muted if line else theme.text
            drop = size / 2 + 11 * line
            below = offset_copy(axes.transData, axes.get_figure(root=True), y=-drop, units="points")
            label = axes.text(*spot, name, transform=below, ha="center", va="top", size=8.5, c=ink)
            label.set_bbox(turf if shirt.place else None)


def _draw_pitch(axes: "Axes", theme: Theme) -> None:
    chalk = blend(theme.card, GRASS, 0.45 if theme.dark else 0)
    axes.set_axis_off()
    axes.fill([0, 1, 1, 0], [0, 0, 1, 1], color=theme.tint(GRASS, 0.2), linewidth=0)
    edges = [stripe / STRIPES for stripe in range(STRIPES) for _ in range(2)]
    axes.fill([0, 1, 1, 0] * (STRIPES // 2), edges, color=theme.tint(GRASS, 0.25), linewidth=0)
    for x, y in (
        ([0, 1], [0.5, 0.5]),
        ([0.22, 0.22, 0.78, 0.78], [0, 0.15, 0.15, 0]),
        ([0.22, 0.22, 0.78, 0.78], [1, 0.85, 0.85, 1]),
    ):
        axes.plot(x, y, color=chalk, linewidth=1.2)
    axes.plot(0.5, 0.5, "o", markersize=52, fillstyle="none", color=chalk, markeredgewidth=1.2)
