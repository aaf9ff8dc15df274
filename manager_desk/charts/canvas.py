"""What a chart function draws on, and what it returns."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from manager_desk.charts.sketch import POINTS_AN_INCH, Polygon, Sketch
from manager_desk.charts.theme import Theme
from manager_desk.formats import Formats

if TYPE_CHECKING:  # matplotlib is slow to import, and only the drawing thread needs it
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure, SubFigure

SCREEN_DPI = 96
SCALE_INCHES = 0.75  # taken by the figures up the side of a plot
LETTER_INCHES = 0.075
LETTERS_BETWEEN = 3  # of space between two names on an axis

Sketcher = Callable[[Theme, float, float], Sketch]  # for a width and a height


class HoverPoints(NamedTuple):
    axes: "Axes"
    x: Any
    y: Any
    texts: list[str]
    subjects: list[Hashable]


@dataclass
class Canvas:
    figure: "Figure | SubFigure"
    theme: Theme
    formats: Formats
    hover_points: list[HoverPoints] = field(default_factory=list)

    def axes(self, **options: Any) -> "Axes":
        return self.figure.add_subplot(**options)

    def hover(
        self, axes: "Axes", x: Any, y: Any, texts: Iterable[str], subjects: Iterable[Hashable] = ()
    ) -> None:
        """What the screen says near each of these points, and the match or player that a click opens."""
        words = list(texts)
        self.hover_points.append(HoverPoints(axes, x, y, words, list(subjects) or [None] * len(words)))

    def trace(self, sketcher: Sketcher) -> None:
        width, height = (side / self.figure.dpi * POINTS_AN_INCH for side in self.figure.bbox.size)
        axes = self.axes(xlim=(0, width), ylim=(height, 0), aspect="equal")
        axes.set_axis_off()
        for shape in sketcher(self.theme, width, height).shapes:
            if isinstance(shape, Polygon):
                x, y = zip(*shape.corners, strict=True)
                axes.fill(x, y, fc=shape.fill or "none", ec=shape.edge or "none", lw=shape.edge_width)
            else:
                words = axes.text(*shape.middle, shape.text, ha="center", va="center_baseline")
                words.set(size=shape.size, color=shape.ink, weight="bold" if shape.is_bold else "normal")
                words.set_bbox({"facecolor": shape.backing or "none", "linewidth": 0, "pad": 0})

    def legend(
        self, axes: "Axes", handles: "Sequence[Artist] | None" = None, names: list[str] | None = None
    ) -> None:
        """Above the plot, where it covers nothing, in as few rows as the width allows."""
        entries = len(handles or axes.get_legend_handles_labels()[0])
        for rows in range(1, entries + 1):
            legend = axes.legend(
                handles=handles,
                labels=names,
                loc="lower left",
                bbox_to_anchor=(0, 1),
                ncols=math.ceil(entries / rows),
                borderaxespad=0.2,
            )
            if legend.get_window_extent().width <= self._plot_width:
                return

    def name_places(self, axes: "Axes", places: Iterable[Any], names: Iterable[str]) -> None:
        """Along the bottom, as many as have room. Unlike on a date axis, each stands at its own point."""
        labels = list(names)
        each = (max(map(len, labels), default=0) + LETTERS_BETWEEN) * LETTER_INCHES * self.figure.dpi
        step = math.ceil(len(labels) / max(1, self._plot_width // each)) or 1
        axes.set_xticks(np.array(list(places))[::step], labels[::step])

    @property
    def _plot_width(self) -> float:
        """In pixels, and roughly, since the figure has not been laid out."""
        return self.figure.bbox.width - SCALE_INCHES * self.figure.dpi

    def count_axis(self, axis: "Axis", label: str = "") -> None:
        self._label(axis, label, lambda value: self.formats.number(value, None))

    def money_axis(self, axis: "Axis", label: str = "") -> None:
        self._label(axis, label, lambda value: self.formats.short(round(value, 6), money=True))

    def percent_axis(self, axis: "Axis", label: str = "") -> None:
        self._label(axis, label, lambda value: f"{self.formats.number(100 * value, None)}%")

    def date_axis(self, axis: "Axis") -> None:
        from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

        locator = AutoDateLocator(minticks=3, maxticks=10)
        formats = ["%Y", "%b", "%d %b", "%H:%M", "%H:%M", "%S"]
        zero_formats = ["", "%Y", "%d %b", "%d %b", "%H:%M", "%H:%M"]
        axis.set_major_locator(locator)
        axis.set_major_formatter(ConciseDateFormatter(locator, None, formats, None, zero_formats, False))

    def _label(self, axis: "Axis", label: str, text: Callable[[float], str]) -> None:
        axis.set_major_formatter(lambda value, _: text(value))
        axis.set_label_text(label)


@dataclass(frozen=True)
class Chart:
    """A result and how to draw it. The screen, image files and PDFs all call the same `draw`, or `sketcher`.

    `margins` (left, bottom, right, top, in inches) spares the automatic layout, which doubles drawing time.
    """

    title: str
    draw: Callable[[Canvas], None]
    margins: tuple[float, float, float, float] | None = None
    sketcher: Sketcher | None = None


@dataclass(frozen=True)
class Picture:
    """A chart as drawn for the screen."""

    pixels: np.ndarray  # rows × columns × RGBA
    hover_at: np.ndarray  # points × (x, y), in view coordinates from the top left
    hover_texts: list[str]
    subjects: list[Hashable]  # of the same points; None where one leads nowhere


def sketched(title: str, sketcher: Sketcher) -> Chart:
    return Chart(title, lambda canvas: canvas.trace(sketcher), (0, 0, 0, 0), sketcher)
