"""The bank balance under a draft budget, beside the forecast that it started from."""

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.engine.finance.books import first_day

MOST_LABELS = 4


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
        axes.axhline(0, color=theme.muted, linewidth=0.8)
        overdrawn = balances.expected < 0
        axes.fill_between(
            months, balances.expected, 0, overdrawn, True, color=theme.bad, alpha=0.15, linewidth=0
        )
        stride = int(np.ceil(len(months) / MOST_LABELS))
        axes.set_xticks(months[::stride], names[::stride])
        texts = (
            f"{name}: {formats.money(balance)}"
            for name, balance in zip(names, balances.expected, strict=True)
        )
        canvas.hover(axes, months, balances.expected, texts)
        canvas.money_axis(axes.yaxis)
        canvas.legend(axes)

    return Chart(title, draw)
