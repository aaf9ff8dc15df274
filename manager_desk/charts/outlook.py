"""Where the season may end. Each function draws plain data, and is bound to it with `partial`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas
from manager_desk.formats import counted, ordinal

POSITIONS_MARGINS = (0.48, 0.28, 0.16, 0.32)
POINTS_MARGINS = (0.58, 0.52, 0.1, 0.32)
# So that three zones and a what-if fit in one row above a narrow chart.
_CLOSE_SET: dict = {
    "legend.handlelength": 0.8,
    "legend.handletextpad": 0.35,
    "legend.columnspacing": 0.7,
    "legend.borderpad": 0.1,
}


def draw_positions(
    chances: Mapping[str, np.ndarray], zones: Mapping[str, np.ndarray], canvas: Canvas
) -> None:
    """Bars for the first of the `chances`, and an outline for any other. `zones` hold positions from 1."""
    from matplotlib import rc_context
    from matplotlib.patches import Patch

    theme = canvas.theme
    axes = canvas.axes()
    (_, bars), *others = chances.items()
    places = np.arange(1, len(bars) + 1)
    colours = {"promotion": theme.series[1], "play-offs": theme.series[4], "relegation": theme.series[5]}
    colours["title"] = colours["promotion"]
    colours["relegation play-offs"] = colours["play-offs"]
    for zone, inside in zones.items():
        axes.axvspan(inside[0] - 0.5, inside[-1] + 0.5, color=theme.tint(colours[zone], 0.1), lw=0, zorder=0)
    fills = {place: colours[zone] for zone in reversed(list(zones)) for place in zones[zone]}
    axes.bar(places, bars, 0.78, color=[fills.get(place, theme.accent) for place in places])
    named = dict.fromkeys("play-offs" if zone == "relegation play-offs" else zone for zone in zones)
    key: list = [Patch(color=colours[zone], label=zone.capitalize()) for zone in named]
    for name, outline in others:
        key.append(
            axes.stairs(outline, np.r_[places, len(bars) + 1] - 0.5, color=theme.text, lw=1.2, label=name)
        )
    ticks = [1, *range(5, len(bars) + 1, 5)] if len(bars) > 10 else places.tolist()
    axes.set_xticks(ticks, map(ordinal, ticks))
    axes.set_xlim(0.5, len(bars) + 0.5)
    axes.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
    canvas.percent_axis(axes.yaxis)
    with rc_context(_CLOSE_SET):
        canvas.legend(axes, key)
    texts = (
        "\n".join(
            [
                ordinal(place),
                *(f"{name}: {canvas.formats.chance(each[place - 1])}" for name, each in chances.items()),
            ]
        )
        for place in places.tolist()
    )
    canvas.hover(axes, places, bars, texts)


def draw_points(so_far: pd.Series, paths: Mapping[str, pd.DataFrame], canvas: Canvas) -> None:
    """Points by matches played. Each path has `low`, `expected` and `high`; the first shows its range."""
    theme = canvas.theme
    axes = canvas.axes()
    axes.plot(so_far.index, so_far, color=theme.accent, label="So far")
    canvas.hover(
        axes,
        so_far.index,
        so_far,
        (f"{points:.0f} after {counted(n, 'match')}" for n, points in zip(so_far.index, so_far, strict=True)),
    )
    for number, (name, path) in enumerate(paths.items()):
        colour = theme.muted if number else theme.accent
        axes.plot(path.index, path.expected, color=colour, linestyle=(0, (3, 2)), label=name)
        if not number:
            axes.fill_between(path.index, path.low, path.high, color=colour, alpha=theme.band_opacity, lw=0)
        texts = (
            f"{name}: {expected:.0f} ({low:.0f} to {high:.0f}) after {counted(played, 'match')}"
            for played, expected, low, high in path.itertuples()
        )
        canvas.hover(axes, path.index, path.expected, texts)
    axes.margins(x=0.01)
    axes.locator_params(nbins=5, integer=True, steps=[1, 2, 5, 10])
    canvas.count_axis(axes.yaxis, "Points")
    canvas.count_axis(axes.xaxis, "Matches played")
    if paths:
        canvas.legend(axes)


def draw_reliability(bands: pd.DataFrame, canvas: Canvas) -> None:
    """For each band of chances: what was `said`, how often it `happened`, and of how many `cases`."""
    axes = canvas.axes(xlim=(0, 1), ylim=(-0.02, 1.02))
    percent = canvas.formats.percent
    axes.plot([0, 1], [0, 1], color=canvas.theme.muted, linewidth=1, linestyle=(0, (3, 2)), label="Perfect")
    sizes = 20 + 160 * bands.cases / bands.cases.max()
    axes.scatter(bands.said, bands.happened, sizes, canvas.theme.accent, zorder=3, label="Past matches")
    canvas.percent_axis(axes.xaxis, "The chance given to a result")
    canvas.percent_axis(axes.yaxis, "How often it happened")
    canvas.legend(axes)
    texts = (
        f"Given {percent(said)}, happened {percent(happened)} of {cases:,} times"
        for said, happened, cases in zip(bands.said, bands.happened, bands.cases, strict=True)
    )
    canvas.hover(axes, bands.said, bands.happened, texts)
