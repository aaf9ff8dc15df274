"""Amounts over time. A path has name, expected, low and high, a row for each period."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_TICKS = 8


def forecast_chart(title: str, path: pd.DataFrame, unit: str | None) -> Chart:
    """The path also has day and ahead. `unit` is None for money."""

    def draw(canvas: Canvas) -> None:
        axes, formats = canvas.axes(), canvas.formats
        _past_and_future(
            canvas, axes, path.day.to_numpy(), path, formats.money if unit is None else formats.number
        )
        if unit is None:
            canvas.money_axis(axes.yaxis)
        else:
            canvas.count_axis(axes.yaxis, unit.capitalize())
        _name_periods(axes, path.day, path.name)
        canvas.legend(axes)

    return Chart(title, draw)


def year_chart(title: str, path: pd.DataFrame) -> Chart:
    """The path also has ahead, and the budget to date."""

    def draw(canvas: Canvas) -> None:
        axes, places = canvas.axes(), np.arange(len(path))
        axes.axhline(0, color=canvas.theme.muted, linewidth=0.8)
        _past_and_future(canvas, axes, places, path, canvas.formats.money)
        if path.budget.notna().any():
            axes.plot(places, path.budget, color=canvas.theme.series[1], linewidth=1.4, label="Budget")
            texts = (f"Budget to {row.name}: {canvas.formats.money(row.budget)}" for row in path.itertuples())
            canvas.hover(axes, places, path.budget, texts)
        axes.set_xticks(places, path.name.str[:3])
        canvas.money_axis(axes.yaxis)
        canvas.legend(axes)

    return Chart(title, draw)


def cash_chart(title: str, path: pd.DataFrame, start: tuple[pd.Timestamp, float] | None) -> Chart:
    """The path also has day. `start` is the known balance and its day."""
    known = [
        {"day": day, "name": "The bank balance", "ahead": False}
        | dict.fromkeys(["expected", "low", "high"], balance)
        for day, balance in filter(None, [start])
    ]
    whole = pd.DataFrame([*known, *path.assign(ahead=True).to_dict("records")])
    is_recent = whole.day >= path.day.iloc[0] - pd.offsets.MonthEnd()
    lowest_place = whole.expected[is_recent].idxmin()

    def draw(canvas: Canvas) -> None:
        axes, theme, lowest = canvas.axes(), canvas.theme, whole.loc[lowest_place]
        _past_and_future(canvas, axes, whole.day.to_numpy(), whole, canvas.formats.money, "In the bank")
        axes.plot(lowest.day, lowest.expected, "o", color=theme.warning, markersize=7, label="Lowest point")
        axes.axhline(0, color=theme.bad if start else theme.muted, linewidth=1, zorder=1.5)
        canvas.money_axis(axes.yaxis)
        _name_periods(axes, path.day, path.name)
        canvas.legend(axes)

    return Chart(title, draw)


def scenario_chart(
    title: str, days: Sequence[pd.Timestamp], names: Sequence[str], paths: np.ndarray
) -> Chart:
    """The first path is the one as things stand."""

    def draw(canvas: Canvas) -> None:
        axes, theme, formats = canvas.axes(), canvas.theme, canvas.formats
        axes.axhline(0, color=theme.muted, linewidth=0.8)
        for number, (name, path) in enumerate(zip(names, paths, strict=True)):
            style: dict[str, Any] = (
                {"linewidth": 1.5} if number else {"color": theme.text, "linewidth": 2.2, "zorder": 3}
            )
            axes.plot(np.array(days), path, label=name, **style)
            texts = (
                f"{name}\n{formats.month(day)}: {formats.money(value)}"
                for day, value in zip(days, path, strict=True)
            )
            canvas.hover(axes, days, path, texts)
        canvas.money_axis(axes.yaxis)
        _name_periods(axes, days, map(formats.month, days))
        canvas.legend(axes, columns=6)

    return Chart(title, draw)


def search_chart(title: str, curve: np.ndarray) -> Chart:
    def draw(canvas: Canvas) -> None:
        axes, rounds = canvas.axes(), np.arange(1, len(curve) + 1)
        axes.axhline(1, color=canvas.theme.muted, linestyle="--", linewidth=1, label="Standard settings")
        axes.plot(rounds, curve, "o-", color=canvas.theme.accent, markersize=4, label="Best so far")
        texts = (f"Round {n}: {canvas.formats.percent(error, 1)}" for n, error in enumerate(curve, 1))
        canvas.hover(axes, rounds, curve, texts)
        canvas.percent_axis(axes.yaxis, "Average miss")
        canvas.count_axis(axes.xaxis, "Round")
        canvas.legend(axes)

    return Chart(title, draw)


def _name_periods(axes: "Axes", days: Iterable[pd.Timestamp], names: Iterable[str]) -> None:
    """A tick stands at its period's own point, which a date axis would not see to."""
    places, labels = np.array(list(days)), list(names)
    step = -(-len(labels) // MOST_TICKS)
    axes.set_xticks(places[::step], labels[::step])


def _past_and_future(
    canvas: Canvas,
    axes: "Axes",
    x: np.ndarray,
    path: pd.DataFrame,
    amount: Callable[[float], str],
    past_name: str = "Actual",
) -> None:
    """The forecast sets off from the last actual figure."""
    colour, past = canvas.theme.accent, ~path.ahead.to_numpy(bool)
    future = ~past | np.r_[~past[1:], False]
    if past.any():
        axes.plot(x[past], path.expected[past], "o-", color=colour, markersize=3, label=past_name)
    if future.any():
        later, (expected, low, high) = x[future], path.loc[future, ["expected", "low", "high"]].to_numpy().T
        axes.plot(later, expected, "o--", color=colour, markersize=2.5, linewidth=1.4, label="Forecast")
        axes.fill_between(
            later, low, high, color=colour, alpha=canvas.theme.band_opacity, lw=0, label="Likely"
        )
    texts = (
        f"{row.name}: {amount(row.expected)}"
        + (f"\nlikely {amount(row.low)} to {amount(row.high)}" if row.ahead else "")
        for row in path.itertuples()
    )
    canvas.hover(axes, x, path.expected, texts)
