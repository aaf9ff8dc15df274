"""Players' ratings, one at a time and side by side."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.squad.names import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.path import Path

OUT_OF_100 = "Rating out of 100"
OUR_RATING = "Our rating, from the other marks"
MOST_BARS = 40


def ranking(players: pd.DataFrame, threshold: float) -> Chart:
    """From `name`, `rating`, `low`, `high` and `selected`, the best first."""
    shown = players.head(MOST_BARS)

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        number = canvas.formats.number
        axes = canvas.axes(yticks=[], ylim=(len(shown) - 0.4, -0.6))
        rows = np.arange(len(shown))
        room = 11 if canvas.figure.bbox.width < 5 * canvas.figure.dpi else 30
        colours = [theme.accent if selected else theme.muted for selected in shown.selected]
        axes.hlines(rows, shown.low.to_numpy(), shown.high.to_numpy(), colours, linewidth=4, alpha=0.3)
        axes.scatter(shown.rating.to_numpy(), rows, 26, colours, zorder=3)
        axes.axvline(threshold, color=theme.warning, linewidth=1, linestyle="--")
        _name_rows(axes, canvas, shown.name.map(shortened(shown.name, room)), min(9, 220 / len(shown)))
        axes.set_title(
            f"Select from {number(threshold, None)}", loc="right", y=1, color=theme.warning, size=9, pad=3
        )
        canvas.count_axis(axes.xaxis, OUT_OF_100)
        texts = (
            f"{name}: {number(rating, 1)}, likely {number(low)} to {number(high)}"
            for name, rating, low, high in shown[["name", "rating", "low", "high"]].to_numpy()
        )
        canvas.hover(axes, shown.rating, rows, texts, shown.index.tolist())

    title = "Ratings" if len(shown) == len(players) else f"The best {MOST_BARS}"
    return Chart(title, draw, margins=(0.85, 0.5, 0.08, 0.2))


def radar(title: str, name: str, marks: pd.Series, needs: pd.Series, scale: int) -> Chart:
    """Both are indexed by the marks' titles, and are on the club's scale."""

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        number = canvas.formats.number
        axes = canvas.axes(projection="polar")
        angles = np.pi / 2 - np.linspace(0, 2 * np.pi, len(marks), endpoint=False)
        angles = angles % (2 * np.pi)
        closed = np.r_[: len(marks), 0]
        axes.fill(angles, marks, color=theme.accent, alpha=0.18)
        lines = [
            *axes.plot(angles[closed], marks.iloc[closed], color=theme.accent, label=f"{name:.24}"),
            *axes.plot(angles[closed], needs.iloc[closed], "--", color=theme.warning, label="What it needs"),
        ]
        axes.set_xticks(angles, [title.replace(" ", "\n") for title in marks.index], size=8.5)
        axes.set_yticks(np.linspace(0, scale, 5)[1:], ["", "", "", number(scale)], size=8)
        axes.tick_params(axis="x", pad=13)
        axes.grid(True, axis="both")
        canvas.figure.legend(handles=lines, loc="lower center", ncols=2, borderaxespad=0)
        decimals = 0 if scale == 100 else 1
        texts = (
            f"{mark}: {number(has, decimals)} of {scale}; the position needs {number(need, decimals)}"
            for mark, has, need in zip(marks.index, marks, needs, strict=True)
        )
        canvas.hover(axes, angles, marks, texts)

    return Chart(title, draw, margins=(0.8, 0.75, 0.8, 0.48))


def compared(title: str, values: pd.DataFrame, *, as_lines: bool) -> Chart:
    """A line or a colour of bar for each row, across the columns."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        steps = np.arange(values.shape[1])
        width = 0.8 / len(values)
        handles = []
        for number, (name, row) in enumerate(values.iterrows()):
            x = steps if as_lines else steps + width * (number + 0.5) - 0.4
            drawn = axes.plot(x, row, "o-")[0] if as_lines else axes.bar(x, row, width * 0.92)[0]
            drawn.set_label(f"{name:.32}")
            handles.append(drawn)
            texts = (f"{name}\n{column}: {canvas.formats.number(value, 1)}" for column, value in row.items())
            canvas.hover(axes, x, row, texts)
        axes.set_xticks(steps, values.columns.map(shortened(values.columns, 20)))
        canvas.count_axis(axes.yaxis, "Out of 100")
        canvas.legend(axes, handles)

    return Chart(title, draw, margins=(0.6, 0.3, 0.1, 0.32))


def against_overall(players: pd.DataFrame) -> Chart:
    """From `name`, `overall` and `rating`."""

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        number = canvas.formats.number
        axes = canvas.axes()
        ends = players[["overall", "rating"]].to_numpy()
        span = [ends.min() - 2, ends.max() + 2]
        axes.plot(span, span, "--", color=theme.muted, linewidth=1, label="Perfect agreement")
        axes.scatter(players.overall, players.rating, 26, theme.accent, alpha=0.75, linewidths=0)
        canvas.count_axis(axes.xaxis, "Your own or a published overall mark, out of 100")
        canvas.count_axis(axes.yaxis, OUR_RATING)
        canvas.legend(axes)
        texts = (
            f"{name}: rated {number(rating, 1)}, overall mark {number(overall, None)}"
            for name, rating, overall in players[["name", "rating", "overall"]].to_numpy()
        )
        canvas.hover(axes, players.overall, players.rating, texts)

    return Chart("Our rating against the overall mark", draw)


def _name_rows(axes: "Axes", canvas: Canvas, names: pd.Series, size: float) -> None:
    """What ticks and a grid would show, in far less time: this is redrawn after every mark."""
    from matplotlib.collections import LineCollection, PathCollection
    from matplotlib.transforms import IdentityTransform

    theme = canvas.theme
    across = axes.get_yaxis_transform()
    starts = np.column_stack([np.zeros(len(names)), np.arange(len(names))])
    rules = LineCollection(
        [[start, start + np.array([1, 0])] for start in starts], color=theme.border, lw=0.6, zorder=0
    )
    letters = PathCollection(
        list(map(_outline, names)),
        [size**2],
        offsets=starts,
        offset_transform=across,
        fc=theme.muted,
        lw=0,
        clip_on=False,
    )
    for collection, transform in ((rules, across), (letters, IdentityTransform())):
        collection.set_transform(transform)
        axes.add_collection(collection, autolim=False)


@lru_cache(256)
def _outline(name: str) -> "Path":
    """Its letters one point high, centred on the origin and ending just left of it."""
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    letters = TextPath((0, 0), name, size=1)
    width = np.max(np.asarray(letters.vertices)[:, 0], initial=0)
    return letters.transformed(Affine2D().translate(-width - 0.4, -0.35))
