"""A table drawn as accounts are printed: headings, indented lines, and ruled totals."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import pandas as pd
from PySide6.QtCore import QAbstractItemModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from manager_desk.controllers.finance.statement import StatementSheet
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind
from manager_desk.ui.parts.grid import CellGrid
from manager_desk.ui.parts.table_model import LEFT, RIGHT, Index
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView

ROW_HEIGHT = 23
INDENT = 12  # for each level of heading
PADDING = 8
NARROWEST = 72
WIDEST_NAME = 300


class RowMarks(NamedTuple):
    is_heading: bool = False
    is_total: bool = False
    depth: int = 0


class TotalsFooter(QWidget):
    """Rows that stay in view under a grid, in its columns."""

    def __init__(self, session: Session, grid: CellGrid) -> None:
        super().__init__()
        self._session = session
        self._grid = grid
        self.rows = pd.DataFrame()
        grid.horizontalHeader().sectionResized.connect(self._repaint)
        grid.horizontalScrollBar().valueChanged.connect(self._repaint)
        self.setFixedHeight(0)

    def show_rows(self, rows: pd.DataFrame) -> None:
        self.rows = rows
        self.setFixedHeight(ROW_HEIGHT * len(rows))
        self.setAccessibleName(". ".join(" ".join(self.texts(row)) for row in range(len(rows))))
        self.update()

    def texts(self, row: int) -> list[str]:
        cells = self.rows.iloc[row]
        return [
            self._session.formats.cell(each, cells.get(each.name)) for each in self._grid.rows.table.columns
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setFont(_bold(self.font()))
        theme = self._session.theme
        painter.setPen(QColor(theme.muted))
        painter.drawLine(0, 0, min(self._grid.viewport().width(), self._grid.horizontalHeader().length()), 0)
        painter.setPen(QColor(theme.text))
        for row in range(len(self.rows)):
            for number, text in enumerate(self.texts(row)):
                left = self._grid.columnViewportPosition(number)
                cell = QRect(left, row * ROW_HEIGHT, self._grid.columnWidth(number), ROW_HEIGHT)
                _draw_text(painter, cell, text, self._grid.rows.table.columns[number])

    def _repaint(self, *_: int) -> None:
        self.update()


class StatementView(SheetView):
    """Its rows keep their order. With `pinned`, the last stays in view while it is scrolled away."""

    figure_clicked = Signal(str, str)  # the row's key and the column's name

    def __init__(self, session: Session, name: str, *, pinned: bool = True) -> None:
        super().__init__(session, name)
        self.statement: StatementSheet | None = None
        self._marks: dict[str, RowMarks] = {}
        self._is_pinned = pinned
        self._header = _BandedHeader(session, self.grid)
        self._cells = _StatementCells(session, self)
        self.footer = TotalsFooter(session, self.grid)
        self.body.addWidget(self.footer)
        self.grid.setHorizontalHeader(self._header)
        self.grid.setSortingEnabled(False)
        self.grid.setAlternatingRowColors(False)
        self.grid.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)
        self.grid.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.grid.setItemDelegate(self._cells)
        self.grid.clicked.connect(self._report_click)
        self.grid.row_activated.connect(self._report_key)
        self.grid.verticalScrollBar().valueChanged.connect(self._pin)
        self.grid.verticalScrollBar().rangeChanged.connect(self._pin)

    def show_statement(self, statement: StatementSheet) -> None:
        self.statement = statement
        marks = statement.rows[list(RowMarks._fields)].itertuples(index=False)
        self._marks = dict(zip(statement.rows.index, map(RowMarks._make, marks), strict=True))
        self.show_sheet(statement)
        self._header.fit(statement)
        self._pin()

    def marks_of(self, row: int) -> RowMarks:
        """By its key, since the grid keeps its old rows for as long as a cell is being typed in."""
        return self._marks.get(self.grid.rows.ids[row], RowMarks())

    def _pin(self, *_: int) -> None:
        bar = self.grid.verticalScrollBar()
        if self.statement and self._is_pinned:
            self.footer.show_rows(self.statement.rows.tail(1))
            self.footer.setVisible(bar.value() < bar.maximum())

    def _report_click(self, index: QModelIndex) -> None:
        column = self.grid.rows.table.columns[index.column()]
        if column.kind is Kind.MONEY and self.grid.rows.text(index.row(), index.column()):
            self.figure_clicked.emit(self.grid.current_id, column.name)
        elif self._names_a_line(index):
            self._session.go_to(PageId.BOOKS, self.grid.rows.text(index.row(), 0))

    def _names_a_line(self, index: Index) -> bool:
        marks = self.marks_of(index.row())
        return not (index.column() or marks.is_heading or marks.is_total)

    def _report_key(self) -> None:
        self._report_click(self.grid.currentIndex())


class _StatementCells(QStyledItemDelegate):
    """Draws the cells, and leaves the typing to the grid's own delegate."""

    def __init__(self, session: Session, view: StatementView) -> None:
        super().__init__(view.grid)
        self._session = session
        self._view = view
        self._typist = view.grid.itemDelegate()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = self._view.grid.rows
        column = model.table.columns[index.column()]
        marks = self._view.marks_of(index.row())
        theme = self._session.theme
        cell = option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, QColor(theme.tint(theme.accent, 0.22)))
        elif marks.is_total and not marks.depth:
            painter.fillRect(cell, QColor(theme.window))
        elif model.is_editable(column) and not marks.is_heading:
            painter.fillRect(cell.adjusted(2, 1, -2, -1), QColor(theme.tint(theme.accent, 0.04)))
        if marks.is_total and column.kind.is_numeric:
            painter.setPen(QColor(theme.muted))
            painter.drawLine(cell.left() + PADDING, cell.top(), cell.right() - PADDING, cell.top())
        is_strong = (marks.is_heading or marks.is_total) and (column.kind.is_numeric or not index.column())
        painter.setFont(_bold(option.font) if is_strong else option.font)
        painter.setPen(QColor(self._ink(index, column, marks)))
        indent = 0 if index.column() else INDENT * marks.depth
        _draw_text(painter, cell.adjusted(indent, 0, 0, 0), model.text(index.row(), index.column()), column)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, ROW_HEIGHT)  # the header knows the widths

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return self._typist.createEditor(parent, option, index)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        self._typist.updateEditorGeometry(editor, option, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        self._typist.setModelData(editor, model, index)

    def _ink(self, index: Index, column: Column, marks: RowMarks) -> str:
        theme = self._session.theme
        if marks.is_heading and not marks.depth:
            return theme.accent
        if not column.kind.is_numeric:
            return theme.text
        amount = self._view.grid.rows.value(index.row(), index.column())
        if column.kind is Kind.MONEY and abs(amount) < 0.5:  # it reads as nothing
            return theme.muted
        if self._view.statement and column.name in self._view.statement.gains:
            return theme.bad if amount < 0 else theme.good
        return theme.text


class _BandedHeader(QHeaderView):
    """Column titles under bands that span several, in columns as wide as the statement needs."""

    def __init__(self, session: Session, grid: CellGrid) -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self._session = session
        self._columns: Sequence[Column] = ()
        self._bands: Mapping[str, Mapping[str, str]] = {}
        self._titles: dict[str, str] = {}
        self._widths: list[int] = []
        self.setResizeContentsPrecision(1)

    def fit(self, statement: StatementSheet) -> None:
        """The last column of text takes the spare room."""
        self._columns = statement.table.columns
        self._bands = statement.bands
        self._titles = {column.name: column.title for column in self._columns}
        for short_titles in statement.bands.values():
            self._titles |= short_titles
        self._widths = [self._width(column, statement.rows) for column in self._columns]
        self._widths[0] = min(self._widths[0] + INDENT * int(statement.rows.depth.max()), WIDEST_NAME)
        self.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        texts = [number for number, column in enumerate(self._columns) if column.kind is Kind.TEXT]
        if texts[-1] < self.count():
            self.setSectionResizeMode(texts[-1], QHeaderView.ResizeMode.Stretch)
        self.setFixedHeight(ROW_HEIGHT * (2 if self._bands else 1))
        self.viewport().update()

    def sectionSizeFromContents(self, section: int) -> QSize:
        return QSize(self._widths[section] if section < len(self._widths) else 0, self.minimumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        theme = self._session.theme
        bottom = self.height() - 1
        cells = {
            column.name: QRect(
                self.sectionViewportPosition(number),
                bottom - ROW_HEIGHT,
                self.sectionSize(number),
                ROW_HEIGHT,
            )
            for number, column in enumerate(self._columns)
        }
        painter.setPen(QColor(theme.muted))
        for column in self._columns:
            _draw_text(painter, cells[column.name], self._titles[column.name], column)
        painter.setFont(_bold(self.font()))
        for title, names in self._bands.items():
            band = reduce(QRect.united, (cells[name] for name in names)).translated(0, -ROW_HEIGHT)
            band.adjust(2 * PADDING, 0, -PADDING, 0)
            painter.setPen(QColor(theme.text))
            painter.drawText(band, Qt.AlignmentFlag.AlignCenter, title)
            painter.setPen(QColor(theme.border))
            painter.drawLine(band.bottomLeft(), band.bottomRight())
        painter.setPen(QColor(theme.border))
        painter.drawLine(0, bottom, self.width(), bottom)

    def _width(self, column: Column, rows: pd.DataFrame) -> int:
        values = rows[column.name].dropna()
        widest = [values.min(), values.max()] if column.kind.is_numeric else values
        texts = [self._titles[column.name], *(self._session.formats.cell(column, value) for value in widest)]
        width_of = QFontMetrics(_bold(self.font())).horizontalAdvance
        shares_of_bands = [
            (width_of(title) + PADDING) // len(names)
            for title, names in self._bands.items()
            if column.name in names
        ]
        needed = max(*map(width_of, texts), *shares_of_bands, 0)
        return max(needed + 2 * PADDING + 2, NARROWEST)


def _draw_text(painter: QPainter, cell: QRect, text: str, column: Column) -> None:
    room = cell.adjusted(PADDING, 0, -PADDING, 0)
    if column.kind.is_numeric:
        painter.drawText(cell.adjusted(0, 0, -PADDING, 0), RIGHT, text)
    else:
        painter.drawText(
            room, LEFT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        )


def _bold(font: QFont) -> QFont:
    bold = QFont(font)
    bold.setBold(True)
    return bold
