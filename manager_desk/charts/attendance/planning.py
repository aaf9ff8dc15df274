"""Charts of one match's crowd: its reasons, its alternatives, and how many to plan for."""

from collections.abc import Collection, Mapping
from textwrap import shorten
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.engine.interval import Interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LONGEST_NOTE = 52  # letters


def waterfall_chart(title: str, steps: pd.DataFrame) -> Chart:
    """Each `step` has its `note`, its `change` and the `crowd` after it. The two ends have no change."""

    def draw(canvas: Canvas) -> None:
        axes = _rows(canvas, steps.step.tolist())
        for tick, name in enumerate(axes.get_yticklabels()):
            name.set(color=canvas.theme.text, va="bottom" if steps.note.iloc[tick] else "center")
        notes = axes.secondary_yaxis("left")
        notes.set_yticks(
            range(len(steps)), [shorten(note, LONGEST_NOTE, placeholder="…") for note in steps.note]
        )
        notes.spines["left"].set_visible(False)
        for note in notes.get_yticklabels():
            note.set(va="top", fontsize="small")
        theme = canvas.theme
        number = canvas.formats.number
        crowd = steps.crowd.to_numpy()
        change = steps.change.to_numpy()
        places = np.arange(len(steps))
        moved = ~np.isnan(change)
        room = max(np.ptp(crowd), 0.02 * crowd.max(), 1)
        colours = np.where(change[moved] < 0, theme.series[5], theme.series[0])
        axes.barh(places[moved], change[moved], 0.6, (crowd - change)[moved], color=colours)
        # The axis does not start at zero, so the two totals are points and not bars.
        axes.plot(crowd[~moved], places[~moved], "D", color=theme.accent, markersize=10)
        axes.vlines(crowd[:-1], places[:-1], places[1:], color=theme.muted, linewidth=0.8, zorder=0.9)
        texts = [
            number(c, signed=True) if m else number(n) for c, n, m in zip(change, crowd, moved, strict=True)
        ]
        _write_beside(axes, np.fmax(crowd, crowd - change), texts)
        axes.set_xlim(max(0, crowd.min() - 0.15 * room), crowd.max() + 0.3 * room)
        canvas.hover(
            axes, crowd, places, (f"{step}: {text}" for step, text in zip(steps.step, texts, strict=True))
        )

    return Chart(title, draw)


def comparison_chart(crowds: Mapping[str, Interval[float]]) -> Chart:
    """Two forecasts, by name."""

    def draw(canvas: Canvas) -> None:
        axes = _rows(canvas, crowds)
        number = canvas.formats.number
        places = np.arange(len(crowds))
        expected, low, high = np.array(list(crowds.values())).T
        colours = [canvas.theme.muted, canvas.theme.accent]
        axes.barh(places, high - low, 0.3, low, color=colours, alpha=0.25)
        axes.scatter(expected, places, 90, colours, zorder=3)
        axes.use_sticky_edges = False
        axes.margins(x=0.12)
        for place, forecast in enumerate(expected):
            axes.text(forecast, place - 0.19, number(forecast), ha="center", va="bottom")
        texts = (f"{number(c.expected)}, likely {number(c.low)} to {number(c.high)}" for c in crowds.values())
        canvas.hover(axes, expected, places, texts)

    return Chart("Each forecast and its likely range", draw)


def caution_chart(crowds: Mapping[int, float], names: Mapping[int, str], chosen: int, limit: float) -> Chart:
    """The crowd to plan for, and the name, of each level of caution."""

    def draw(canvas: Canvas) -> None:
        labels = [names[level] for level in crowds]
        sizes = np.array(list(crowds.values()))
        axes = _rows(canvas, labels)
        theme = canvas.theme
        places = np.arange(len(crowds))
        colours = [theme.accent if level == chosen else theme.tint(theme.muted, 0.35) for level in crowds]
        axes.barh(places, sizes, 0.55, color=colours)
        texts = [canvas.formats.number(crowd) + (" (full)" if crowd == limit else "") for crowd in sizes]
        _write_beside(axes, sizes, texts)
        axes.set_xlim(0, 1.55 * max(sizes.max(), 1))
        canvas.hover(axes, sizes, places, map("{}: {}".format, labels, texts))

    return Chart("The crowd to plan for", draw)


def _rows(canvas: Canvas, names: Collection[str]) -> "Axes":
    """A row for each name, from the top, against a count of people."""
    axes = canvas.axes()
    axes.set_yticks(range(len(names)), list(names))
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(False, axis="y")
    axes.grid(True, axis="x")
    axes.locator_params(axis="x", nbins=4, integer=True)
    canvas.count_axis(axes.xaxis, "People")
    return axes


def _write_beside(axes: "Axes", ends: np.ndarray, texts: list[str]) -> None:
    for place, (end, text) in enumerate(zip(ends, texts, strict=True)):
        axes.annotate(text, (end, place), (9, 0), textcoords="offset points", va="center")
