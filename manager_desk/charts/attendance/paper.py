"""The training curves of the paper's models, and ANFIS's fuzzy sets."""

from typing import TYPE_CHECKING

import numpy as np

from manager_desk.charts.canvas import Canvas, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def network_curves_chart(curves: list[np.ndarray]) -> Chart:
    """For each network, its training errors and its validation errors."""

    def draw(canvas: Canvas) -> None:
        axes = _error_axes(canvas, "Levenberg-Marquardt step")
        for number, curve in enumerate(curves):
            for name, errors, colour in zip(
                ("Training", "Validation"), curve, canvas.theme.series, strict=False
            ):
                axes.plot(errors, color=colour, linewidth=1.2, label=None if number else name)
                texts = (
                    f"Network {number + 1}, {name.lower()}: {canvas.formats.percent(e, 1)}" for e in errors
                )
                canvas.hover(axes, np.arange(len(errors)), errors, texts)
        axes.set_ylim(bottom=0)
        canvas.legend(axes)

    return Chart("Training curves", draw)


def anfis_curve_chart(errors: np.ndarray) -> Chart:
    def draw(canvas: Canvas) -> None:
        axes = _error_axes(canvas, "Epoch")
        epochs = np.arange(1, len(errors) + 1)
        axes.plot(epochs, errors, ".-", color=canvas.theme.accent)
        canvas.hover(
            axes,
            epochs,
            errors,
            (f"Epoch {n}: {canvas.formats.percent(e, 2)}" for n, e in enumerate(errors, 1)),
        )

    return Chart("Training curve", draw)


def sets_chart(inputs: dict[str, np.ndarray], memberships: np.ndarray) -> Chart:
    """Each input's values by its name, and their memberships as values × rules × inputs."""

    def draw(canvas: Canvas) -> None:
        panels = canvas.figure.subplots(1, len(inputs), sharey=True)
        for axes, (name, values), sets in zip(panels, inputs.items(), memberships.T, strict=True):
            for rule, degrees in enumerate(sets, 1):
                axes.plot(values, degrees, linewidth=1.4, label=f"Rule {rule}")
                texts = (f"Rule {rule}: {canvas.formats.number(degree, 2)}" for degree in degrees[::5])
                canvas.hover(axes, values[::5], degrees[::5], texts)
            canvas.count_axis(axes.xaxis, name)
            axes.locator_params(axis="x", nbins=4)
        canvas.count_axis(panels[0].yaxis, "Membership")
        if memberships.shape[1] <= len(canvas.theme.series):  # beyond that, colours repeat
            canvas.figure.legend(
                handles=panels[0].lines, loc="outside upper left", ncols=len(canvas.theme.series)
            )

    return Chart("Fuzzy sets", draw)


def _error_axes(canvas: Canvas, across: str) -> "Axes":
    axes = canvas.axes()
    canvas.count_axis(axes.xaxis, across)
    axes.locator_params(axis="x", integer=True)
    canvas.percent_axis(axes.yaxis, "Error, of capacity")
    return axes
