"""The year's result at each ticket price."""

import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart


def price_chart(title: str, changes: pd.Series, gains: pd.Series) -> Chart:
    """What each change in prices adds to the result."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        formats = canvas.formats
        names = [formats.percent(change, signed=True) for change in changes]
        places = range(len(names))
        axes.bar(places, gains, 0.62, color=[theme.good if gain > 0 else theme.bad for gain in gains])
        axes.axhline(0, color=theme.muted, linewidth=0.8)
        axes.set_xticks(places, names)
        axes.grid(axis="x", visible=False)
        texts = (
            f"Prices {name}: {formats.money(gain, signed=True)}"
            for name, gain in zip(names, gains, strict=True)
        )
        canvas.hover(axes, places, gains, texts)
        canvas.money_axis(axes.yaxis)

    return Chart(title, draw)
