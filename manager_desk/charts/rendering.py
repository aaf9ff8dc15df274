"""Charts as pixels and as files."""

import logging
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from manager_desk.charts.canvas import SCREEN_DPI, Canvas, Chart, Picture
from manager_desk.charts.theme import FONT, Theme
from manager_desk.files import replacing
from manager_desk.formats import Formats
from manager_desk.shipped import RESOURCES

FILE_INCHES = (10, 5.6)
FILE_DPI = 160

# Tried in turn for the letters that our own font lacks: Windows', macOS's, then Linux's.
_FALLBACK_FONTS = (
    *("DejaVu Sans", "Yu Gothic", "Microsoft YaHei", "Malgun Gothic"),
    *("Hiragino Sans", "PingFang SC", "Apple SD Gothic Neo", "Arial Unicode MS"),
    *("WenQuanYi Micro Hei", "Droid Sans Fallback", "Noto Sans CJK JP"),
)
_one_at_a_time = threading.RLock()  # matplotlib's settings and font objects are shared by all threads
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # a fallback font may have no bold
warnings.filterwarnings("ignore", "constrained_layout not applied")  # a tiny view is drawn as best it can be
warnings.filterwarnings("ignore", "Glyph .* missing from font")  # an export names the words instead


@contextmanager
def styled(theme: Theme) -> Iterator[None]:
    """Hold this from creating a figure until it has been drawn."""
    with _one_at_a_time, matplotlib.rc_context(_settings(theme)):
        yield


def render(chart: Chart, theme: Theme, formats: Formats, size: tuple[int, int], scale: float = 1) -> Picture:
    """The chart for a view of that width and height, with `scale` device pixels to each of its own."""
    with styled(theme):
        figure = figure_for(chart, (size[0] / SCREEN_DPI, size[1] / SCREEN_DPI), SCREEN_DPI * scale)
        raster = FigureCanvasAgg(figure)
        canvas = Canvas(figure, theme, formats)
        chart.draw(canvas)
        raster.draw()
        places = [np.empty((0, 2))]
        for axes, x, y, _, _ in canvas.hover_points:
            points = np.broadcast_arrays(
                axes.convert_xunits(np.asarray(x)), axes.convert_yunits(np.asarray(y))
            )
            places.append(axes.transData.transform(np.column_stack(points).astype(float)))
        hover_at = np.vstack(places) / scale * (1, -1) + (0, size[1])
        texts = [text for points in canvas.hover_points for text in points.texts]
        subjects = [subject for points in canvas.hover_points for subject in points.subjects]
        return Picture(np.asarray(raster.buffer_rgba()), hover_at, texts, subjects)


def save_chart(chart: Chart, path: Path, theme: Theme, formats: Formats) -> list[str]:
    """Write the chart, under its title, as the PNG, SVG or PDF that the path's suffix names.

    Returns the texts in it.
    """
    with styled(theme), replacing(path) as draft:
        figure = Figure(FILE_INCHES, FILE_DPI, layout="constrained")
        figure.suptitle(chart.title, x=0.01, ha="left", fontsize=13, fontweight="bold")
        chart.draw(Canvas(figure, theme, formats))
        figure.savefig(draft)
        return [text.get_text() for text in figure.findobj(Text) if text.get_visible()]


@cache
def font_families() -> list[str]:
    for font in sorted((RESOURCES / "fonts").glob("*.ttf")):
        fontManager.addfont(font)
    installed = set(fontManager.get_font_names())
    return [FONT, *(name for name in _FALLBACK_FONTS if name in installed)]


def figure_for(chart: Chart, inches: tuple[float, float], dpi: float) -> Figure:
    if chart.margins is None:
        return Figure(inches, dpi, layout="constrained")
    left, bottom, right, top = np.minimum(np.divide(chart.margins, [*inches, *inches]), 0.45)
    figure = Figure(inches, dpi)
    figure.subplots_adjust(left, bottom, 1 - right, 1 - top)
    return figure


def _settings(theme: Theme) -> dict[Any, Any]:
    return {
        "font.family": font_families(),
        "font.size": 9.5,
        "text.parse_math": False,  # a "$" in a name is a dollar sign
        "text.color": theme.text,
        "pdf.fonttype": 42,
        "figure.facecolor": theme.card,
        "axes.facecolor": theme.card,
        "axes.edgecolor": theme.border,
        "axes.labelcolor": theme.muted,
        "axes.titlesize": 10,
        "axes.titlelocation": "left",
        "axes.prop_cycle": cycler(color=theme.series),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.spines.left": False,
        "axes.grid": True,
        "axes.grid.axis": "y",
        "axes.axisbelow": True,
        "axes.formatter.useoffset": False,
        "axes.formatter.limits": (-20, 20),
        "grid.color": theme.border,
        "grid.linewidth": 0.6,
        "xtick.color": theme.border,
        "xtick.labelcolor": theme.muted,
        "ytick.labelcolor": theme.muted,
        "ytick.major.size": 0,
        "lines.linewidth": 1.8,
        "legend.frameon": False,
        "legend.columnspacing": 1.4,
        "legend.handlelength": 1.5,
    }
