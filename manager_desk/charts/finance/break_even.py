"""Income and cost against the crowd. It is redrawn as sliders move, so it is kept cheap.

Its fixed words name their font, which spares the search through the fallback fonts.
"""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.theme import FONT
from manager_desk.engine.finance.break_even import BreakEvenModel

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MARGINS = (0.62, 0.5, 0.8, 0.22)
LINE_HEIGHT = 13 / 72  # inches, of a name beside the plot
FURTHEST = 2.5  # times the largest crowd in view, up to which break-even and the capacity are drawn


def break_even_chart(title: str, model: BreakEvenModel, low: float, high: float) -> Chart:
    """`low` and `high` bound the likely crowd."""
    limit = model.limit if np.isfinite(model.limit) else 0
    point = model.break_even
    if high and limit > FURTHEST * max(high, point or 0):
        limit = 0
    reach = max(limit, high * 1.3)
    point = point if point and (not reach or point <= FURTHEST * reach) else 0
    most = max(reach, point * 1.25, 100) * 1.04
    crowds = np.unique([*np.linspace(0, most, 11), min(model.economics.season_tickets, most), point])
    income = model.income(crowds)
    cost = model.cost(crowds)

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        formats = canvas.formats
        top = max(income.max(), cost.max())
        bottom = min(income.min(), cost.min())
        floor = max(min(0, bottom), bottom - 0.2 * (top - bottom))
        axes.set(xlim=(0, most), ylim=(floor, top + 0.08 * (top - floor)), autoscale_on=False)
        _draw_money(canvas, axes, crowds, income, cost)
        name = partial(
            axes.text, transform=axes.get_xaxis_transform(), va="top", color=theme.muted, family=FONT
        )
        is_crowded = limit and high and limit - model.crowd < 0.25 * most  # their names then face apart
        if high:
            axes.axvspan(low, high, color=theme.series[0], alpha=0.18, linewidth=0)
            x, side = (min(high, limit), "right") if is_crowded else (model.crowd, "center")
            name(x, 1.01, "Likely crowd ", ha=side, va="bottom")
        if limit:
            axes.axvline(limit, color=theme.muted, linewidth=1, linestyle=":")
            name(limit, 1.01, " Capacity", ha="left" if is_crowded else "center", va="bottom")
        if point:
            pin = model.income(point), floor + 0.89 * np.ptp(axes.get_ylim())
            axes.plot([point, point], pin, "o-", color=theme.text, linewidth=0.7, markersize=7, markevery=[0])
            side = "right" if point > 0.3 * most else "left"
            name(point, 0.93, f" Break-even {formats.number(point)} ", ha=side, color=theme.text)
        _draw_scales(canvas, axes, "Average home crowd" if model.matches > 1 else "Crowd")
        texts = [
            f"Crowd {formats.number(crowd)}\nIncome {formats.money(takings)}\n"
            f"Cost {formats.money(costs)}\nProfit {formats.money(takings - costs)}"
            for crowd, takings, costs in zip(crowds, income, cost, strict=True)
        ]
        canvas.hover(axes, np.tile(crowds, 2), np.r_[income, cost], texts * 2)

    return Chart(title, draw, MARGINS)


def _draw_scales(canvas: Canvas, axes: "Axes", title: str) -> None:
    """As plain text and rules, since matplotlib's own ticks would take a third of the drawing time."""
    theme = canvas.theme
    formats = canvas.formats
    (left, right) = axes.get_xlim()
    (bottom, top) = axes.get_ylim()
    crowds = _ticks(left, right)
    amounts = _ticks(bottom, top)
    axes.set_axis_off()
    rules = np.repeat([bottom, *amounts], 3)
    across = np.resize([left, right, np.nan], len(rules))
    axes.plot(across, rules, color=theme.border, linewidth=0.6, zorder=0)
    mark = partial(axes.text, color=theme.muted)
    for amount in amounts:
        mark(-0.015 * right, amount, formats.short(round(amount, 6), money=True), ha="right", va="center")
    for crowd in crowds:
        mark(crowd, bottom - 0.015 * (top - bottom), formats.number(crowd), ha="center", va="top")
    axes.annotate(title, (0.5, 0), (0, -30), "axes fraction", "offset points", color=theme.muted, ha="center")


def _ticks(low: float, high: float) -> list[float]:
    from matplotlib.ticker import MaxNLocator

    ticks = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)
    return [tick for tick in ticks if low <= tick <= high]


def _draw_money(
    canvas: Canvas, axes: "Axes", crowds: np.ndarray, income: np.ndarray, cost: np.ndarray
) -> None:
    """The three lines and the two regions between them, each named."""
    theme = canvas.theme
    height = np.ptp(axes.get_ylim())
    for name, sign, colour in (("Profit", 1, theme.good), ("Loss", -1, theme.bad)):
        gap = sign * (income - cost)
        region = gap >= -0.002 * height
        x = crowds[region]
        edge = np.r_[income[region], cost[region][::-1]]
        axes.fill(np.r_[x, x[::-1]], edge, color=colour, alpha=0.14, linewidth=0)
        widest = gap[1:-3].argmax() + 1
        if gap[widest] > 0.06 * height:
            middle = (income[widest] + cost[widest]) / 2
            axes.text(crowds[widest], middle, name, color=colour, ha="center", va="center", family=FONT)
    lines = [("Income", income, theme.good, "-"), ("Total cost", cost, theme.bad, "-")]
    if cost[-1] - cost[0] > 0.01 * height:  # or else it would lie under the total
        lines.append(("Fixed cost", np.full(len(crowds), cost[0]), theme.muted, "--"))
    # Names stand beside the plot, where no line can cross them, each clear of the one below.
    apart = height * LINE_HEIGHT * axes.figure.dpi / axes.bbox.height
    level = -np.inf
    for name, amounts, colour, style in sorted(lines, key=lambda line: line[1][-1]):
        axes.plot(crowds, amounts, style, color=colour, linewidth=1.8 if style == "-" else 1)
        level = max(amounts[-1], level + apart)
        axes.text(1.008 * crowds[-1], level, name, color=colour, va="center", family=FONT)
