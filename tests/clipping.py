"""Finds what a page cuts off, for the contract test and for looking over any club."""

from itertools import pairwise

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QScrollArea, QTabBar

from manager_desk.charts.canvas import SCREEN_DPI, Canvas
from manager_desk.charts.rendering import figure_for, styled
from manager_desk.engine.columns import Kind
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.column_widths import CELL_PADDING
from manager_desk.ui.parts.delegates import CellEditor
from manager_desk.ui.parts.grid import ROW_HEIGHT, CellGrid

FEWEST_ROWS = 6
MOST_COLUMNS_TO_FIT = 14  # a table with more, such as a year of books, may scroll sideways
SENTENCE = 45  # letters; a longer cell may be cut, as its tooltip has the rest
LEGEND_PADDING = 5  # pixels
ARROW = 30  # pixels of a picker that are not for its text


def visible(parent, kind):
    return [widget for widget in parent.findChildren(kind) if widget.isVisible()]


def clipped(parent):
    """A line for each thing in view that does not fit its place."""
    faults = [f"label {w.text()!r}" for w in visible(parent, QLabel) if _label_is_cut(w)]
    faults += [
        f"button {w.text()!r}"
        for w in visible(parent, QAbstractButton)
        if w.text() and w.width() < w.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, w.text()).width() + 8
    ]
    faults += [
        f"picker {w.currentText()!r}"
        for w in visible(parent, QComboBox)
        if w.width() < w.fontMetrics().horizontalAdvance(w.currentText()) + ARROW
    ]
    faults += [f"tabs {w.tabText(0)!r}" for w in visible(parent, QTabBar) if w.width() < w.sizeHint().width()]
    faults += [
        "a panel scrolls sideways" for w in visible(parent, QScrollArea) if w.horizontalScrollBar().maximum()
    ]
    faults += [
        f"chart {view.chart.title!r}: {fault}"
        for view in visible(parent, ChartView)
        if view.chart and not view.chart.sketcher
        for fault in _crowded_words(view)
    ]
    return faults + [
        f"{grid.accessibleName()}: {fault}"
        for grid in visible(parent, CellGrid)
        for fault in _cut_cells(grid)
    ]


def _label_is_cut(label):
    if not label.text():
        return False
    if not label.wordWrap():
        return label.width() < label.sizeHint().width()
    widest = max(map(label.fontMetrics().horizontalAdvance, label.text().split(" ")[:1]))
    return label.height() < label.heightForWidth(label.width()) or label.width() < widest


def _cut_cells(grid):
    rows = grid.rows
    showing = grid.viewport().height() // ROW_HEIGHT
    if showing < min(FEWEST_ROWS, rows.rowCount()):
        yield f"only {showing} of {rows.rowCount()} rows show"
    if grid.horizontalScrollBar().maximum() and rows.columnCount() <= MOST_COLUMNS_TO_FIT:
        yield "it scrolls sideways"
    if type(grid.itemDelegate()) is not CellEditor:  # it paints and measures its own cells
        return
    for number, column in enumerate(rows.table.columns):
        if grid.itemDelegateForColumn(number) or grid.isColumnHidden(number):
            continue
        texts = [rows.index(row, number).data() for row in range(min(rows.rowCount(), 40))]
        for text in texts + rows.headerData(number, Qt.Orientation.Horizontal).split("\n"):
            is_cut = grid.fontMetrics().horizontalAdvance(text) + CELL_PADDING - 2 > grid.columnWidth(number)
            if is_cut and not (column.kind is Kind.TEXT and len(text) > SENTENCE):
                yield f"cell {text!r}"
                break


def _crowded_words(view):
    session, surface = view._session, view.surface
    with styled(session.theme):
        figure = figure_for(
            view.chart, (surface.width() / SCREEN_DPI, surface.height() / SCREEN_DPI), SCREEN_DPI
        )
        raster = FigureCanvasAgg(figure)
        view.chart.draw(Canvas(figure, session.theme, session.formats))
        raster.draw()
        for axes in figure.axes:
            if (
                axes.get_legend()
                and axes.get_legend().get_window_extent().x1 > figure.bbox.x1 + LEGEND_PADDING
            ):
                yield "its key is cut off"
            names = [each for each in axes.get_xticklabels() if each.get_text() and not each.get_rotation()]
            for left, right in pairwise(names if axes.axison else ()):
                if left.get_window_extent().overlaps(right.get_window_extent()):
                    yield f"{left.get_text()!r} runs into {right.get_text()!r}"
                    break
