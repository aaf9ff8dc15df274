"""Crowds through time: recorded, forecast, and the one against the other."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.formats import Formats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MARGINS = (0.78, 0.32, 0.12, 0.32)
TALLEST = 1.5  # times a large crowd. One great day would otherwise flatten all the rest


def forecast_chart(past: pd.DataFrame, coming: pd.DataFrame, limit: float | None) -> Chart:
    def draw(canvas: Canvas) -> None:
        matches = pd.concat([past.date, coming.date])
        theme = canvas.theme
        axes = _match_axes(canvas, matches)
        before, after = np.split(np.arange(len(matches)), [len(past)])
        if len(past):
            heights = _on_the_scale(canvas, axes, past.attendance, coming.high.max())
            axes.plot(before, heights, "o-", color=theme.muted, markersize=4, linewidth=1, label="Crowd")
            canvas.hover(axes, before, heights, _hover_texts(canvas.formats, past), past.index)
        if len(coming):
            _draw_forecasts(canvas, axes, after, coming)
            canvas.hover(axes, after, coming.forecast, _hover_texts(canvas.formats, coming), coming.index)
        # A distant limit would flatten everything else.
        if limit and limit < 1.25 * np.fmax(past.attendance.max(), coming.high.max()):
            axes.axhline(limit, color=theme.muted, linestyle=":", linewidth=1, label="Full")
        _finish(canvas, axes)

    return Chart("Home crowds and forecasts", draw, MARGINS)


def record_chart(title: str, rows: pd.DataFrame) -> Chart:
    """Each row has a match's `attendance` and its forecast."""

    def draw(canvas: Canvas) -> None:
        axes = _match_axes(canvas, rows.date)
        places = np.arange(len(rows))
        if len(rows):
            _draw_forecasts(canvas, axes, places, rows)
            axes.plot(places, rows.attendance, "D", color=canvas.theme.text, markersize=3.5, label="Crowd")
            canvas.hover(
                axes, places, rows.attendance.fillna(rows.forecast), _hover_texts(canvas.formats, rows)
            )
        _finish(canvas, axes)

    return Chart(title, draw, MARGINS)


def past_chart(crowds: pd.DataFrame) -> Chart:
    """From matches with a `suspect` flag."""

    def draw(canvas: Canvas) -> None:
        axes = _match_axes(canvas, crowds.date)
        places = np.arange(len(crowds))
        theme = canvas.theme
        odd = crowds.suspect.to_numpy()
        special = crowds.special.notna().to_numpy()
        heights = _on_the_scale(canvas, axes, crowds.attendance)
        for name, chosen, marker, size, colour in (
            ("Crowd", ~odd & ~special, "o", 3.5, theme.accent),
            ("Special", special, "s", 5, theme.muted),
            ("Looks odd", odd, "X", 8, theme.warning),
        ):
            if chosen.any():
                axes.plot(
                    places[chosen],
                    heights[chosen],
                    marker,
                    color=colour,
                    markersize=size,
                    label=name,
                )
        canvas.hover(axes, places, heights, _hover_texts(canvas.formats, crowds), crowds.index)
        _finish(canvas, axes)

    return Chart("Every home crowd", draw, MARGINS)


def ticket_chart(matches: pd.DataFrame, people: pd.DataFrame) -> Chart:
    """`people` has a row for each of the matches, and a column for each ticket type."""

    def draw(canvas: Canvas) -> None:
        axes = _match_axes(canvas, matches.date)
        places = np.arange(len(matches))
        below = np.zeros(len(matches))
        for ticket, counts in people.fillna(0).items():
            axes.bar(places, counts, 0.75, below, label=ticket)
            below = below + counts.to_numpy()
        canvas.hover(axes, places, below, _hover_texts(canvas.formats, matches), matches.index)
        _finish(canvas, axes)

    return Chart("Crowds by ticket type", draw, MARGINS)


def _match_axes(canvas: Canvas, dates: pd.Series) -> "Axes":
    """One step for each match, so that summers leave no gaps."""
    axes = canvas.axes()
    ticks = np.unique(np.linspace(0, len(dates) - 1, min(len(dates), 5)).round()).astype(int)
    brief = len(dates) and (dates.max() - dates.min()).days < 200
    labels = [
        canvas.formats.day(day, year=False) if brief else canvas.formats.month(day)
        for day in dates.iloc[ticks]
    ]
    axes.set_xticks(ticks, labels)
    margin = 0.5 + 0.05 * len(dates)
    axes.set_xlim(-margin, max(len(dates) - 1, 0) + margin)
    canvas.count_axis(axes.yaxis, "People")
    return axes


def _on_the_scale(canvas: Canvas, axes: "Axes", crowds: pd.Series, reach: float = 0) -> pd.Series:
    """Their heights, on a scale that goes up to `reach` at least. Any that lie beyond it are marked."""
    ceiling = np.fmax(TALLEST * crowds.quantile(0.9), reach)
    if len(beyond := np.flatnonzero(crowds > ceiling)):
        axes.plot(
            beyond, [ceiling] * len(beyond), "^", color=canvas.theme.text, markersize=9, label="Off the scale"
        )
    return crowds.clip(upper=ceiling)


def _draw_forecasts(canvas: Canvas, axes: "Axes", places: np.ndarray, rows: pd.DataFrame) -> None:
    accent = canvas.theme.accent
    axes.plot(places, rows.forecast, "o", color=accent, markersize=4.5, label="Forecast")
    width = min(0.7, 0.04 * np.ptp(axes.get_xlim()))
    axes.bar(places, rows.high - rows.low, width, rows.low, color=accent, alpha=0.22, label="Likely range")
    axes.use_sticky_edges = False


def _finish(canvas: Canvas, axes: "Axes") -> None:
    if axes.has_data():
        axes.set_ylim(bottom=max(0, axes.get_ylim()[0]))
        canvas.legend(axes)
    else:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "Crowds appear here as you record them.", ha="center", transform=axes.transAxes)


def _hover_texts(formats: Formats, rows: pd.DataFrame) -> list[str]:
    number = formats.number
    texts = []
    for match in rows.to_dict("records"):
        lines = [f"{match['away']}, {formats.day(match['date'], weekday=True)}"]
        if crowd := number(match["attendance"]):
            lines.append(f"Crowd {crowd}")
        if "forecast" in match:
            forecast, low, high = (number(match[name]) for name in ("forecast", "low", "high"))
            lines.append(f"Forecast {forecast}, likely {low} to {high}")
        texts.append("\n".join(lines))
    return texts
