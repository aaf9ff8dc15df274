"""The bank balance under a draft budget, and the players' pay week by week."""

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.finance.paths import rule_if_near
from manager_desk.engine.finance.books import first_day


def budget_cash_chart(title: str, balances: pd.DataFrame) -> Chart:
    """By month number: the `expected` balance under the budget, and the balance `as_forecast`."""
    months = balances.index.to_numpy()

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        formats = canvas.formats
        names = [formats.month(first_day(month)) for month in months]
        axes.plot(months, balances.as_forecast, "--", color=theme.muted, linewidth=1.2, label="Forecast")
        axes.plot(months, balances.expected, color=theme.accent, linewidth=2, label="This budget")
        rule_if_near(axes, 0, color=theme.muted)
        overdrawn = balances.expected < 0
        axes.fill_between(
            months, balances.expected, 0, overdrawn, True, color=theme.bad, alpha=0.15, linewidth=0
        )
        canvas.name_places(axes, months, names)
        texts = (
            f"{name}: {formats.money(balance)}"
            for name, balance in zip(names, balances.expected, strict=True)
        )
        canvas.hover(axes, months, balances.expected, texts)
        canvas.money_axis(axes.yaxis)
        canvas.legend(axes)

    return Chart(title, draw)


def wage_chart(title: str, weeks: pd.DataFrame, today: pd.Timestamp) -> Chart:
    """By the last day of each week: its `wages` and `bonuses`. Weeks that are over are paler."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        formats = canvas.formats
        theme = canvas.theme
        parts = (
            ("Wages", weeks.wages, 0, theme.accent),
            ("Bonuses", weeks.bonuses, weeks.wages, theme.series[1]),
        )
        for name, amounts, bottom, colour in parts:
            if amounts.any():
                colours = np.where(weeks.index < today, theme.tint(colour, 0.4), colour)
                bars = axes.bar(weeks.index, amounts, 5.5, bottom=bottom, color=colours)
                bars[-1].set_label(name)
        totals = weeks.wages + weeks.bonuses
        texts = (
            f"Week to {formats.day(day)}: {formats.money(total)}"
            for day, total in zip(weeks.index, totals, strict=True)
        )
        canvas.hover(axes, weeks.index, totals, texts)
        canvas.date_axis(axes.xaxis)
        canvas.money_axis(axes.yaxis)
        canvas.legend(axes)

    return Chart(title, draw)
