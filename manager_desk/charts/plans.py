"""The bank balance under each plan."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.engine.finance.books import month_ends


def plans_chart(title: str, standing: pd.DataFrame, plans: Mapping[str, pd.DataFrame], limit: float) -> Chart:
    """Each frame has expected, low and high by month number. The first plan's range is shaded.

    `limit` is how far below zero the bank lets the club go.
    """
    days = np.array(month_ends(standing.index.to_numpy() + 1))

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        formats = canvas.formats
        names = ["As things stand", *plans]
        paths = [standing, *plans.values()]
        colours = (theme.muted, theme.accent, *theme.series[1:])
        lines = []
        for name, path, colour in zip(names, paths, colours, strict=False):
            style = "--" if path is standing and plans else "-"
            lines += axes.plot(days, path.expected, style, color=colour, linewidth=1.8)
            balances = zip(days, path.expected, strict=True)
            texts = (f"{name}\n{formats.month(day)}: {formats.money(balance)}" for day, balance in balances)
            canvas.hover(axes, days, path.expected, texts)
        shaded = min(1, len(plans))
        band = paths[shaded]
        axes.fill_between(
            days, band.low, band.high, color=colours[shaded], alpha=theme.band_opacity, linewidth=0
        )
        bottom = axes.get_ylim()[0]
        if bottom < 0:
            axes.axhline(0, color=theme.muted, linewidth=0.8)
        if bottom < -limit < 0:
            axes.axhline(-limit, color=theme.bad, linewidth=1, linestyle=":")
            axes.annotate(
                "Overdraft limit", (days[0], -limit), (0, 3), textcoords="offset points", color=theme.bad
            )
        canvas.money_axis(axes.yaxis)
        canvas.name_places(axes, days, map(formats.month, days))
        labels = names if len(plans) != 1 else [names[0], "With the plan"]
        canvas.legend(axes, lines, labels)

    return Chart(title, draw)
