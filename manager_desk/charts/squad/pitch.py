"""Players on a pitch: the team sheet and the depth chart."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.squad.names import shortened
from manager_desk.charts.theme import blend, ink_on
from manager_desk.engine.squad.football import PLACES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GRASS = "#3f9b5f"
BENCH_ROW = 7
BENCH_HEIGHT = 0.14
WIDEST = 1.45  # width ÷ height, beyond which a pitch no longer looks like one
LETTERS_AN_INCH = 16


class Shirt(NamedTuple):
    place: str | None  # None on the bench
    badge: str
    names: tuple[str, ...]  # none for an empty place
    hover: str
    tone: str = ""


@lru_cache(8)
def pitch(title: str, shirts: tuple[Shirt, ...]) -> Chart:
    """The hover points are the shirts, in their order.

    Most edits leave the team as it was. It is then the very same chart, which is not drawn again.
    """

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        spots = _spots(shirts)
        x, y = zip(*spots, strict=True)
        axes = canvas.axes(xlim=(0, 1), ylim=(min(0, min(y) - 0.08), 1))
        width, height = (side / canvas.figure.dpi for side in canvas.figure.bbox.size)
        if width > WIDEST * height:
            axes.set_box_aspect(1 / WIDEST)
        _draw_pitch(axes, canvas)
        colours = [theme.tone(s.tone) if s.tone else theme.accent if s.names else theme.card for s in shirts]
        edges = [theme.card if shirt.names else theme.bad for shirt in shirts]
        axes.scatter(x, y, 470, colours, edgecolors=edges, linewidths=1.3, zorder=3)
        for shirt, spot, colour in zip(shirts, spots, colours, strict=True):
            axes.text(*spot, shirt.badge, ha="center", va="center", size=7, weight="bold", c=ink_on(colour))
        _name_shirts(axes, canvas, shirts, min(width, WIDEST * height) * LETTERS_AN_INCH)
        canvas.hover(axes, x, y, [shirt.hover for shirt in shirts])

    return Chart(title, draw, margins=(0.02, 0.02, 0.02, 0.04))


def _spots(shirts: Sequence[Shirt]) -> list[tuple[float, float]]:
    benched = sum(shirt.place is None for shirt in shirts)
    across = min(benched, BENCH_ROW)
    seats = (((n % across + 0.5) / across, -BENCH_HEIGHT * (n // across + 0.5)) for n in range(benched))
    return [PLACES[shirt.place][1:] if shirt.place else next(seats) for shirt in shirts]


def _name_shirts(axes: "Axes", canvas: Canvas, shirts: Sequence[Shirt], letters_across: float) -> None:
    from matplotlib.transforms import offset_copy

    theme = canvas.theme
    everyone = [name for shirt in shirts for name in shirt.names]
    seat = letters_across / min(max(sum(shirt.place is None for shirt in shirts), 5), BENCH_ROW)
    playing = shortened(everyone, int(letters_across * 0.18))
    seated = shortened(everyone, int(seat * 0.9))
    for shirt, spot in zip(shirts, _spots(shirts), strict=True):
        names = [(playing if shirt.place else seated)[name] for name in shirt.names]
        for line, name in enumerate(names or ["Empty"]):
            ink = theme.bad if not names else theme.muted if line else theme.text
            below = offset_copy(axes.transData, axes.get_figure(root=True), y=-13 - 10 * line, units="points")
            axes.text(*spot, name, transform=below, ha="center", va="top", size=8.5, c=ink)


def _draw_pitch(axes: "Axes", canvas: Canvas) -> None:
    theme = canvas.theme
    grass = theme.tint(GRASS, 0.2)
    chalk = blend(theme.card, GRASS, 0.45 if theme.dark else 0)
    axes.set_axis_off()
    axes.fill([0, 1, 1, 0], [0, 0, 1, 1], color=grass, linewidth=0)
    for x, y in (
        ([0, 1], [0.5, 0.5]),
        ([0.22, 0.22, 0.78, 0.78], [0, 0.15, 0.15, 0]),
        ([0.22, 0.22, 0.78, 0.78], [1, 0.85, 0.85, 1]),
    ):
        axes.plot(x, y, color=chalk, linewidth=1.2)
    axes.plot(0.5, 0.5, "o", markersize=52, fillstyle="none", color=chalk, markeredgewidth=1.2)
