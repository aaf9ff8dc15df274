"""What scouted players would add, against what they would cost."""

import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart


def value_chart(title: str, players: pd.DataFrame, money: float | None) -> Chart:
    """From `name`, `cost`, `points` and `is_chosen`, by player id."""

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        formats = canvas.formats
        axes = canvas.axes(xmargin=0.06, ymargin=0.12)
        others = players[~players.is_chosen]
        chosen = players[players.is_chosen]
        axes.scatter(others.cost, others.points, 24, theme.muted, alpha=0.55, linewidths=0)
        axes.scatter(chosen.cost, chosen.points, 52, theme.good, linewidths=0)
        if money and money < players.cost.max():
            axes.axvline(money, color=theme.muted, linewidth=1, linestyle=":")
            foot = axes.get_xaxis_transform()
            axes.text(money, 0.02, " Your money", transform=foot, color=theme.muted, va="bottom")
        axes.set_ylim(bottom=0)
        canvas.money_axis(axes.xaxis)
        canvas.count_axis(axes.yaxis, "League points")
        axes.locator_params(nbins=4)
        texts = (
            f"{name}: {formats.number(points, 2)} points for {formats.money(cost)}"
            for name, points, cost in players[["name", "points", "cost"]].to_numpy()
        )
        canvas.hover(axes, players.cost, players.points, texts, players.index.tolist())

    return Chart(title, draw)
