"""Named things side by side, as bars from the top down."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LONGEST_NAME = 28
THICKNESS = 0.62


def gap_chart(
    title: str, names: Sequence[str], gaps: np.ndarray, lines: Sequence[str], *, labelled: bool = False
) -> Chart:
    """`lines` are the names as the books have them, which a click opens.

    On paper, where nobody can hover, the bars are `labelled` with their amounts.
    """

    def draw(canvas: Canvas) -> None:
        axes, rows = _bar_axes(canvas, names)
        theme = canvas.theme
        bars = axes.barh(rows, gaps, THICKNESS, color=[theme.good if gap > 0 else theme.bad for gap in gaps])
        amounts = [canvas.formats.money(gap, signed=True) for gap in gaps]
        if labelled:
            axes.bar_label(bars, amounts, padding=3, color=theme.muted)
            axes.margins(x=0.15)
        texts = (f"{name}: {amount}" for name, amount in zip(names, amounts, strict=True))
        canvas.hover(axes, gaps, rows, texts, lines)
        canvas.money_axis(axes.xaxis)

    return Chart(title, draw)


def tornado_chart(title: str, swings: Mapping[str, tuple[float, float]]) -> Chart:
    """For each factor, the change in profit when it falls and when it rises."""

    def draw(canvas: Canvas) -> None:
        axes, rows = _bar_axes(canvas, list(swings))
        for word, changes, colour in zip(
            ("Down", "Up"), np.array(list(swings.values())).T, canvas.theme.series[1::-1], strict=True
        ):
            axes.barh(rows, changes, THICKNESS, color=colour, label=word)
            texts = (
                f"{name} {word.lower()}: {canvas.formats.money(change, signed=True)}"
                for name, change in zip(swings, changes, strict=True)
            )
            canvas.hover(axes, changes, rows, texts)
        canvas.money_axis(axes.xaxis)
        axes.locator_params("x", nbins=3)
        canvas.legend(axes)

    return Chart(title, draw)


def ranking_chart(title: str, shares: pd.DataFrame) -> Chart:
    """Options × criteria: what each option gains from each."""
    shares = shares.loc[shares.sum(axis=1).round(9).sort_values(ascending=False, kind="stable").index]

    def draw(canvas: Canvas) -> None:
        axes, rows = _bar_axes(canvas, shares.index.tolist())
        for name, left in (shares.cumsum(axis=1) - shares).items():
            axes.barh(rows, shares[name], THICKNESS, left, label=name)
            texts = (
                f"{option}: {canvas.formats.percent(share)} from {name}"
                for option, share in shares[name].items()
            )
            canvas.hover(axes, left + shares[name] / 2, rows, texts)
        canvas.percent_axis(axes.xaxis, "Score")
        canvas.legend(axes)

    return Chart(title, draw)


def error_chart(title: str, errors: pd.Series, in_use: str, money: bool) -> Chart:
    """`errors` is by the name of the method."""

    def draw(canvas: Canvas) -> None:
        (axes, rows) = _bar_axes(canvas, errors.index.tolist())
        theme = canvas.theme
        colours = [theme.accent if name == in_use else theme.tint(theme.muted, 0.45) for name in errors.index]
        axes.barh(rows, errors.fillna(0), THICKNESS, color=colours)
        amount = canvas.formats.money if money else canvas.formats.number
        canvas.hover(axes, errors, rows, (f"{name}: {amount(error)}" for name, error in errors.items()))
        (canvas.money_axis if money else canvas.count_axis)(axes.xaxis)

    return Chart(title, draw)


def _bar_axes(canvas: Canvas, names: Sequence[str]) -> tuple["Axes", np.ndarray]:
    axes = canvas.axes()
    rows = np.arange(len(names))
    axes.set_yticks(rows, list(map(_shortened, names)))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(visible=False, axis="y")
    axes.grid(visible=True, axis="x")
    axes.locator_params("x", nbins=4)
    return axes, rows


def _shortened(name: str) -> str:
    """A long name loses its headings first, as in "Expenses:Operating:Staff"."""
    name = name if len(name) <= LONGEST_NAME else name.rpartition(":")[2].strip()
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
