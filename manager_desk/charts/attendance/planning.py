"""Charts of one match's crowd: its reasons, its alternatives, and how many to plan for."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def waterfall_chart(steps: pd.DataFrame) -> Chart:
    """Each `step` has its `change` and the `crowd` after it. The first and the last have no change."""

    def draw(canvas: Canvas) -> None:
        axes, theme, number = _rows(canvas, steps.step), canvas.theme, canvas.formats.number
        crowd, change, places = steps.crowd.to_numpy(), steps.change.to_numpy(), np.arange(len(steps))
        moved, room = ~np.isnan(change), max(np.ptp(crowd), 0.02 * crowd.max(), 1)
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

    return Chart("From the usual crowd to the forecast", draw)


def comparison_chart(plans: pd.DataFrame) -> Chart:
    """Each plan's forecast, low and high, indexed by its name."""

    def draw(canvas: Canvas) -> None:
        axes, number, places = _rows(canvas, plans.index), canvas.formats.number, np.arange(len(plans))
        colours = [canvas.theme.muted, canvas.theme.accent]
        axes.barh(places, plans.high - plans.low, 0.3, plans.low, color=colours, alpha=0.25)
        axes.scatter(plans.forecast, places, 90, colours, zorder=3)
        axes.use_sticky_edges = False
        axes.margins(x=0.12)
        for place, forecast in enumerate(plans.forecast):
            axes.text(forecast, place - 0.19, number(forecast), ha="center", va="bottom")
        texts = (
            f"{number(p.forecast)}, likely {number(p.low)} to {number(p.high)}" for p in plans.itertuples()
        )
        canvas.hover(axes, plans.forecast, places, texts)

    return Chart("Each forecast and its likely range", draw)


def caution_chart(crowds: pd.Series, chosen: str, limit: float) -> Chart:
    """The crowd to plan for, indexed by the level of caution."""

    def draw(canvas: Canvas) -> None:
        axes, theme, places = _rows(canvas, crowds.index), canvas.theme, np.arange(len(crowds))
        colours = np.where(crowds.index == chosen, theme.accent, theme.tint(theme.muted, 0.35))
        axes.barh(places, crowds, 0.55, color=colours)
        texts = [canvas.formats.number(crowd) + (" (full)" if crowd == limit else "") for crowd in crowds]
        _write_beside(axes, crowds.to_numpy(), texts)
        axes.set_xlim(0, 1.55 * max(crowds.max(), 1))
        canvas.hover(
            axes, crowds, places, (f"{name}: {text}" for name, text in zip(crowds.index, texts, strict=True))
        )

    return Chart("The crowd to plan for", draw)


def _rows(canvas: Canvas, names: pd.Series | pd.Index) -> "Axes":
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
