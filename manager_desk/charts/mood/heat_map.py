"""A model's tables as heat maps."""

from collections.abc import Sequence

import numpy as np

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.mood.scale import WORDS, mood_axis
from manager_desk.charts.theme import ink_on

MOST_WRITTEN = 15  # columns whose cells still have room for a number


def heat_map(
    title: str, cells: np.ndarray, columns: Sequence[str], across: str, down: str, *, counts: bool = False
) -> Chart:
    """A row for each mood. Cells are chances, unless they are `counts`."""

    def draw(canvas: Canvas) -> None:
        from matplotlib.colors import LinearSegmentedColormap, to_hex

        axes = canvas.axes()
        theme = canvas.theme
        shades = LinearSegmentedColormap.from_list("", [theme.tint(theme.accent, 0.04), theme.accent])
        places = np.arange(len(columns))
        written = canvas.formats.number if counts else canvas.formats.percent
        mesh = axes.pcolormesh(places, range(len(WORDS)), cells, cmap=shades, vmin=0, ec=theme.card, lw=0.6)
        if len(columns) <= MOST_WRITTEN:
            for (row, column), value in np.ndenumerate(cells):
                ink = ink_on(to_hex(shades(value / cells.max())))
                axes.text(column, row, written(value), c=ink, ha="center", va="center")
        else:
            canvas.percent_axis(canvas.figure.colorbar(mesh, pad=0.01, aspect=25).ax.yaxis)
        rows, along = np.indices(cells.shape).reshape(2, -1)
        texts = (
            f"{down}: {WORDS[row]}\n{across}: {columns[column]}\n{written(cells[row, column])}"
            for row, column in zip(rows, along, strict=True)
        )
        canvas.hover(axes, along, rows, texts)
        mood_axis(axes)
        axes.set_xticks(places, columns, size=8.5)
        if len(columns) > len(WORDS):
            slant = 90 if len(columns) > MOST_WRITTEN else 35
            for text in axes.get_xticklabels():
                text.set(rotation=slant, ha="right", va="center", rotation_mode="anchor")
        axes.set(xlabel=across, ylabel=down)
        axes.grid(False)

    return Chart(title, draw)
