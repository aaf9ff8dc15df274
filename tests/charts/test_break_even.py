from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from manager_desk.charts.canvas import Canvas
from manager_desk.charts.finance.break_even import break_even_chart
from manager_desk.charts.rendering import figure_for, styled
from manager_desk.charts.theme import make_theme
from manager_desk.engine.finance.break_even import BreakEvenModel
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.formats import Formats

LIGHT = make_theme()
NAMES = {"Income", "Total cost", "Fixed cost", "Likely crowd", "Capacity"}


@pytest.mark.parametrize("inches", [(7.5, 2.2), (4.5, 4.5)])
@pytest.mark.parametrize(("per_head", "crowd"), [(0, 330), (0.2, 650), (4.4, 790)])
def test_names_are_clear_of_the_plot_and_of_each_other(inches, per_head, crowd):
    match = MatchEconomics(ticket=5, fixed_cost=500, cost_per_head=per_head)
    chart = break_even_chart("", BreakEvenModel(match, crowd, 800, 0), crowd - 30, min(800, crowd + 30))
    with styled(LIGHT):
        figure = figure_for(chart, inches, 100)
        chart.draw(Canvas(figure, LIGHT, Formats()))
        FigureCanvasAgg(figure).draw()
        (axes,) = figure.axes
        boxes = [text.get_window_extent() for text in axes.texts if text.get_text().strip() in NAMES]
    assert len(boxes) == 4 + (per_head > 0)
    assert not any(a.padded(-1).overlaps(b) for a, b in combinations([*boxes, axes.bbox], 2))
    assert all(box.x1 <= figure.bbox.x1 and box.y1 <= figure.bbox.y1 for box in boxes)
