"""Amounts over time. A path has name, expected, low and high, a row for each period.

It may also have the `month` that a click on a past point opens.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FURTHEST_RULE = 1.5  # times the height of the figures


def forecast_chart(title: str, path: pd.DataFrame, unit: str | None) -> Chart:
    """The path also has day and ahead. `unit` is None for money."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        formats = canvas.formats
        _past_and_future(
            canvas, axes, path.day.to_numpy(), path, formats.money if unit is None else formats.number
        )
        if unit is None:
            canvas.money_axis(axes.yaxis)
        else:
            canvas.count_axis(axes.yaxis, unit.capitalize())
        canvas.name_places(axes, path.day, path.name)
        canvas.legend(axes)

    return Chart(title, draw)


def year_chart(title: str, path: pd.DataFrame) -> Chart:
    """The path also has ahead, and the budget to date."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        places = np.arange(len(path))
        axes.axhline(0, color=canvas.theme.muted, linewidth=0.8)
        _past_and_future(canvas, axes, places, path, canvas.formats.money)
        if path.budget.notna().any():
            axes.plot(places, path.budget, color=canvas.theme.series[1], linewidth=1.4, label="Budget")
            texts = (
                f"Budget to {row['name']}: {canvas.formats.money(row['budget'])}"
                for row in path.to_dict("records")
            )
            canvas.hover(axes, places, path.budget, texts)
        canvas.name_places(axes, places, path.name.str[:3])
        canvas.money_axis(axes.yaxis)
        canvas.legend(axes)

    return Chart(title, draw)


def cash_chart(title: str, path: pd.DataFrame, past: pd.Series, overdraft_limit: float) -> Chart:
    """The path also has day. `past` are the known balances by day, ending with the latest."""
    is_latest = past.index == past.index.max()
    known = pd.DataFrame({"day": past.index, "expected": past.to_numpy(), "ahead": False})
    known = known.assign(low=known.expected, high=known.expected)
    known["month"] = [day.replace(day=1) for day in past.index]
    is_recent = is_latest & (known.day >= path.day.iloc[0] - pd.offsets.MonthEnd()) if len(past) else []
    lowest = pd.concat([known[is_recent], path]).sort_values("expected", kind="stable").iloc[0]

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        named = known.assign(name=known.day.map(canvas.formats.day))
        whole = pd.concat([named, path.assign(ahead=True)]) if len(past) else path.assign(ahead=True)
        _past_and_future(canvas, axes, whole.day.to_numpy(), whole, canvas.formats.money, "In the bank")
        _mark_balance(canvas, axes, lowest.day, lowest.expected, overdraft_limit if len(past) else None)
        ends = pd.date_range(whole.day.min(), whole.day.max(), freq="ME")
        canvas.name_places(axes, ends, map(canvas.formats.month, ends))
        canvas.legend(axes)

    return Chart(title, draw)


def days_chart(title: str, days: pd.DataFrame, overdraft_limit: float | None) -> Chart:
    """The path is indexed by day. The limit is None where it shows changes, and not a balance."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        formats = canvas.formats
        x = days.index.to_numpy()
        axes.step(x, days.expected, where="post", color=theme.accent, linewidth=1.6, label="Forecast")
        axes.fill_between(
            x,
            days.low,
            days.high,
            step="post",
            color=theme.accent,
            alpha=theme.band_opacity,
            lw=0,
            label="Likely",
        )
        _mark_balance(canvas, axes, x[days.expected.argmin()], days.expected.min(), overdraft_limit)
        canvas.hover(axes, x, days.expected, _day_texts(canvas, days.expected))
        canvas.name_places(axes, days.index[6::7], map(formats.day, days.index[6::7]))
        canvas.legend(axes)

    return Chart(title, draw)


def balances_chart(title: str, total: pd.Series, accounts: pd.DataFrame) -> Chart:
    """Both are indexed by day. A lone account is not drawn apart from the total."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        axes.axhline(0, color=canvas.theme.muted, linewidth=0.8)
        axes.plot(total.index, total, color=canvas.theme.text, linewidth=1.8, label="All accounts", zorder=3)
        for name in accounts.columns if accounts.shape[1] > 1 else ():
            axes.step(accounts.index, accounts[name], where="post", linewidth=1.1, label=name)
        canvas.hover(axes, total.index, total, _day_texts(canvas, total))
        canvas.money_axis(axes.yaxis)
        starts = pd.date_range(total.index.min(), total.index.max(), freq="MS")
        if len(starts) > 1:
            canvas.name_places(axes, starts, map(canvas.formats.month, starts))
        else:
            canvas.name_places(axes, total.index[[0, -1]], map(canvas.formats.day, total.index[[0, -1]]))
        canvas.legend(axes)

    return Chart(title, draw)


def search_chart(title: str, curve: np.ndarray) -> Chart:
    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        rounds = np.arange(1, len(curve) + 1)
        axes.axhline(1, color=canvas.theme.muted, linestyle="--", linewidth=1, label="Standard settings")
        axes.plot(rounds, curve, "o-", color=canvas.theme.accent, markersize=4, label="Best so far")
        texts = (f"Round {n}: {canvas.formats.percent(error, 1)}" for n, error in enumerate(curve, 1))
        canvas.hover(axes, rounds, curve, texts)
        canvas.percent_axis(axes.yaxis, "Average miss")
        canvas.count_axis(axes.xaxis, "Round")
        canvas.legend(axes)

    return Chart(title, draw)


def rule_if_near(axes: "Axes", level: float, **style: Any) -> None:
    """A level across the plot, unless reaching it would squeeze what is drawn into a sliver."""
    low, high = axes.dataLim.intervaly
    if max(low - level, level - high) <= FURTHEST_RULE * (high - low):
        axes.axhline(level, linewidth=1, zorder=1.5, **style)


def _mark_balance(
    canvas: Canvas, axes: "Axes", day: Any, lowest: float, overdraft_limit: float | None
) -> None:
    """The lowest point, zero and the limit, on an axis of money."""
    theme = canvas.theme
    axes.plot(day, lowest, "o", color=theme.warning, markersize=7, label="Lowest ahead")
    rule_if_near(axes, 0, color=theme.bad if overdraft_limit == 0 else theme.muted)
    if overdraft_limit:
        rule_if_near(axes, -overdraft_limit, color=theme.bad, label="Overdraft limit")
    canvas.money_axis(axes.yaxis)


def _day_texts(canvas: Canvas, amounts: pd.Series) -> Iterable[str]:
    formats = canvas.formats
    return (
        f"{formats.day(day)}: {formats.money(amount)}"
        for day, amount in zip(amounts.index, amounts, strict=True)
    )


def _past_and_future(
    canvas: Canvas,
    axes: "Axes",
    x: np.ndarray,
    path: pd.DataFrame,
    amount: Callable[[float], str],
    past_name: str = "Actual",
) -> None:
    """The forecast sets off from the last actual figure."""
    colour = canvas.theme.accent
    past = ~path.ahead.to_numpy(bool)
    future = ~past | np.r_[~past[1:], False]
    if past.any():
        axes.plot(x[past], path.expected[past], "o-", color=colour, markersize=3, label=past_name)
    if future.any():
        later = x[future]
        expected, low, high = path.loc[future, ["expected", "low", "high"]].to_numpy().T
        axes.plot(later, expected, "o--", color=colour, markersize=2.5, linewidth=1.4, label="Forecast")
        axes.fill_between(
            later, low, high, color=colour, alpha=canvas.theme.band_opacity, lw=0, label="Likely"
        )
    texts = (
        f"{row['name']}: {amount(row['expected'])}"
        + (f"\nlikely {amount(row['low'])} to {amount(row['high'])}" if row["ahead"] else "")
        for row in path.to_dict("records")
    )
    months = path.month.where(past) if "month" in path else ()
    canvas.hover(axes, x, path.expected, texts, months)
