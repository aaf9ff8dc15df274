"""How a table's cells are edited, and how those that are links or pictures are painted."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from manager_desk.engine.columns import Kind
from manager_desk.ui.parts.cell_art import CellArt
from manager_desk.ui.parts.fields import completer_for
from manager_desk.ui.parts.table_model import Index, TableModel
from manager_desk.ui.session import Session

TEXT_MARGIN = 8  # pixels from a cell's edge to its text
Commit = Callable[[Index, str], None]


class CellEditor(QStyledItemDelegate):
    def __init__(self, view: QTableView, rows: TableModel, commit: Commit) -> None:
        super().__init__(view)
        self._view = view
        self._rows = rows
        self._commit = commit

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        columns = self._rows.table.columns
        column = columns[index.column()]
        editor = QLineEdit(parent)
        editor.setAccessibleName(column.title)
        named = [c.name for c in columns if c.kind is column.kind in (Kind.CLUB, Kind.VENUE, Kind.ACCOUNT)]
        names = sorted({name for each in named for name in self._rows.frame[each].dropna()})
        editor.setCompleter(completer_for(names if named else column.choices, editor))
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(self._view.visualRect(index))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        self._commit(index, editor.text())


class DrawnCell(CellEditor):
    def __init__(
        self, view: QTableView, rows: TableModel, commit: Commit, session: Session, art: CellArt
    ) -> None:
        super().__init__(view, rows, commit)
        self._session = session
        self.art = art

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._view)
        if text := self._rows.text(index.row(), index.column()):
            indent = TEXT_MARGIN + option.fontMetrics.horizontalAdvance(self._rows.gutter(index.column()))
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(option.rect)
            self.art.paint(painter, QRectF(option.rect).adjusted(indent, 0, 0, 0), text, self._session.theme)
            painter.restore()
