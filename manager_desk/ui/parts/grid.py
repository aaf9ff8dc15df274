"""The cells of a table, typed into like a spreadsheet's."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import pandas as pd
from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QTableView,
    QWidget,
)

from manager_desk.controllers.pages import Link
from manager_desk.engine.columns import Kind, Table
from manager_desk.errors import BadValue, DeskError
from manager_desk.formats import listed
from manager_desk.records.edits import RowEdits
from manager_desk.sheets.typed import read_typed
from manager_desk.ui.parts.bulk import work_on_rows
from manager_desk.ui.parts.cell_art import CellArt
from manager_desk.ui.parts.clipboard import as_clipboard_text, copied_cells
from manager_desk.ui.parts.column_widths import ColumnNeeds, measure, share_out
from manager_desk.ui.parts.delegates import TEXT_MARGIN, CellEditor, DrawnCell
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.parts.table_model import Index, TableModel
from manager_desk.ui.session import Session

ROW_HEIGHT = 27
_ROOM_TO_TYPE = {Kind.DATE: 96, Kind.CLUB: 130, Kind.TEXT: 70}  # pixels, in a column that is still empty
_HINT = QAbstractItemDelegate.EndEditHint
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
TypedCells = dict[tuple[int, int], str]  # text by row and column on screen
Shorthands = Mapping[tuple[str, str], Mapping[str, str]]  # by column and word: the cells that it stands for


class CellGrid(QTableView):
    row_changed = Signal()
    row_activated = Signal()
    row_added = Signal()

    def __init__(self, session: Session, table: Table, message: Message) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self._session = session
        self._message = message
        self.rows = TableModel(self, session, table)
        self.edits: RowEdits | None = None
        self.shorthands: Shorthands = {}
        self._waiting: tuple[pd.DataFrame, Table] | None = None
        self._refused = self._was_draft = False
        self._needs: list[ColumnNeeds] = []
        self._drawn: dict[str, DrawnCell] = {}
        self._pressed: Link | None = None
        self.setModel(self.rows)
        self.setItemDelegate(CellEditor(self, self.rows, self.commit))
        self.setMouseTracking(True)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        # A header that shared the selection would ask Python about every selected cell, to paint itself.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self.rows, self))
        self.horizontalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.selectionModel().currentRowChanged.connect(self.row_changed)
        self.doubleClicked.connect(self._activate)

    def allow(self, edits: RowEdits, columns: Collection[str] | None) -> None:
        self.edits = edits
        self.rows.is_editable = lambda c: c.name in (edits.table.names if columns is None else columns)
        if edits.can_add != (self.rows.draft is not None):
            self.rows.beginResetModel()
            self.rows.draft = {} if edits.can_add else None
            self.rows.endResetModel()

    def draw(self, column: str, art: CellArt) -> None:
        self._drawn[column] = DrawnCell(self, self.rows, self.commit, self._session, art)

    def show_rows(self, frame: pd.DataFrame, table: Table) -> None:
        if self.state() == QAbstractItemView.State.EditingState:
            self._waiting = frame, table  # a refresh would wipe what is being typed
            return
        self._waiting = None
        place = self.currentIndex()
        current = self.current_id
        scrolled = self.verticalScrollBar().value()
        row = place.row()
        column = place.column()
        was_draft = place.isValid() and current is None
        if not self.rows.set_frame(frame, table) and row >= 0:
            row = self.rows.rowCount() - 1 if was_draft else min(row, self.rows.rowCount() - 1)
            row = self.rows.row_of(current) if current in self.rows.ids else row
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
            self.go_to(row, min(column, len(table.columns) - 1))
        self._fit_columns()

    @property
    def current_id(self) -> Any:
        row = self.currentIndex().row()
        return None if row < 0 or self.rows.is_draft(row) else self.rows.ids[row : row + 1].tolist()[0]

    @property
    def selected_ids(self) -> list[Any]:
        return self.rows.ids[[row for row in self._selection()[0] if not self.rows.is_draft(row)]].tolist()

    def go_to(self, row: int, column: int = 0) -> None:
        flags = QItemSelectionModel.SelectionFlag
        whole_row = self.selectionBehavior() == QAbstractItemView.SelectionBehavior.SelectRows
        how = flags.ClearAndSelect | flags.Rows if whole_row else flags.ClearAndSelect
        self.selectionModel().setCurrentIndex(self.rows.index(row, column), how)

    def type_in(self, cells: TypedCells) -> bool:
        """Save the cells as one step. If any is refused, say why and save none."""
        with self._message.refusals():
            self._save({place: self._read(*place, text) for place, text in self._spelt_out(cells).items()})
            self._waiting = None  # it is out of date, and a newer one is on its way
            return True
        return False

    def delete_rows(self) -> None:
        def deleted(_: object) -> None:
            self._session.announce()
            self._session.said.emit("Deleted. Edit > Undo reverses it.")

        if self.edits and self.edits.can_delete and (ids := self.selected_ids):
            with self._message.refusals():
                save = partial(self._session.save, self.edits.delete(ids))
                work_on_rows(self, len(ids), save, deleted, self._message.complain)

    def copy(self) -> None:
        rows, columns = self._selection()
        cells = self.rows.saved_cells(rows, columns)
        write = partial(as_clipboard_text, cells, self._session.formats)
        work_on_rows(
            self,
            len(cells[0][1]) if cells else 0,
            write,
            QGuiApplication.clipboard().setText,
            self._message.complain,
        )

    def paste(self) -> None:
        """From the selection's top left corner. A single copied cell fills the whole selection."""
        with self._message.refusals():
            lines = copied_cells()
            chosen = self._chosen_cells()
            top, left = (min(places, default=0) for places in self._selection())
            cells = {(top + r, left + c): text for r, line in enumerate(lines) for c, text in enumerate(line)}
            if len(cells) == 1 and len(chosen) > 1:
                cells = {(row, column): lines[0][0] for row, column in chosen if not self.rows.is_draft(row)}
            if not all(self._takes(*place) for place in cells):
                raise DeskError("Those cells do not fit here. Use File > Import for a whole table.")
            if cells:
                self.type_in(cells)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out_width()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_link = self._link_under(event.position().toPoint()) is not None
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor
        )
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed = self._link_under(event.position().toPoint()) if is_plain else None
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._pressed and self._pressed == self._link_under(event.position().toPoint()):
            self._session.go_to(*self._pressed)
        self._pressed = None

    def event(self, event: QEvent) -> bool:
        """Where cells take a paste, the key is theirs. Elsewhere it imports the clipboard."""
        is_paste = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if is_paste and event.type() == QEvent.Type.ShortcutOverride and self.edits:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QAbstractItemView.State.EditingState:
            event.accept()  # a key that the editor has dealt with and passed on
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.Paste) and self.edits:
            self.paste()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.edits:
            self.type_in({place: "" for place in self._chosen_cells() if self._takes(*place)})
        elif event.key() in _ENTER and self.currentIndex().isValid():
            self._enter(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def commit(self, index: Index, text: str) -> None:
        self._was_draft = self.rows.is_draft(index.row())
        unchanged = text == index.data(Qt.ItemDataRole.EditRole)
        self._refused = not unchanged and not self.type_in({(index.row(), index.column()): text})

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """A refused value stays in its editor. Enter moves down, or along a new row; Tab moves along."""
        refused = self._refused
        was_draft = self._was_draft
        self._refused = False
        if refused and hint != _HINT.NoHint:
            return
        row = self.currentIndex().row()
        column = self.currentIndex().column()
        super().closeEditor(editor, _HINT.NoHint)
        if hint == _HINT.SubmitModelCache and not was_draft:
            self.go_to(min(row + 1, self.rows.rowCount() - 1), column)
        elif hint in (_HINT.SubmitModelCache, _HINT.EditNextItem, _HINT.EditPreviousItem):
            step = -1 if hint == _HINT.EditPreviousItem else 1
            along = range(column + step, self.rows.columnCount() if step > 0 else -1, step)
            self.go_to(row, next((c for c in along if self._takes(row, c)), column))
        if self._waiting:
            self.show_rows(*self._waiting)

    def _spelt_out(self, cells: TypedCells) -> TypedCells:
        names = self.rows.table.names
        spelt: dict[tuple[int, int], str] = {}
        for (row, column), text in cells.items():
            meant = self.shorthands.get((names[column], text.strip().casefold()), {names[column]: text})
            spelt |= {(row, names.index(name)): each for name, each in meant.items()}
        return spelt

    def _selection(self) -> tuple[list[int], list[int]]:
        """The rows and the columns that hold a selected cell."""
        selection = self.selectionModel().selection()
        parts = [selection.at(number) for number in range(selection.size())]
        rows = {row for part in parts for row in range(part.top(), part.bottom() + 1)}
        columns = {column for part in parts for column in range(part.left(), part.right() + 1)}
        return sorted(rows), sorted(columns)

    def _chosen_cells(self) -> list[tuple[int, int]]:
        return [(index.row(), index.column()) for index in self.selectedIndexes()]

    def _enter(self, index: Index) -> None:
        if self._takes(index.row(), index.column()):
            self.edit(index)
        elif link := self.rows.link(index.row(), index.column()):
            self._session.go_to(*link)
        else:
            self._activate()

    def _activate(self) -> None:
        if self.current_id is not None and not self._takes(
            self.currentIndex().row(), self.currentIndex().column()
        ):
            self.row_activated.emit()

    def _takes(self, row: int, column: int) -> bool:
        columns = self.rows.table.columns
        has_row = not self.rows.is_draft(row) or self.rows.draft is not None
        return has_row and column < len(columns) and self.rows.is_editable(columns[column])

    def _read(self, row: int, column: int, text: str) -> Any:
        if self.rows.is_draft(row) and not text.strip():
            return None
        try:
            return read_typed(
                self.rows.table.columns[column], text, self._session.formats, self._session.today
            )
        except BadValue as error:
            raise BadValue(f"Row {row + 1}: {error}", error.column) from error

    def _save(self, values: dict[tuple[int, int], Any]) -> None:
        assert self.edits
        by_row: dict[int, dict[str, Any]] = {}
        for (row, column), value in values.items():
            by_row.setdefault(row, {})[self.rows.table.names[column]] = value
        ids = self.rows.ids.tolist()
        changed = {ids[row]: cells for row, cells in by_row.items() if row < len(ids)}
        added = [cells for row, cells in by_row.items() if row >= len(ids)]
        if added:
            added[0] = (self.rows.draft or {}) | added[0]
        added = [given for cells in added if (given := {k: v for k, v in cells.items() if v is not None})]
        missing = self._missing(added[0]) if len(added) == 1 else []
        new_ids = []
        if changed or (added and not missing):
            new_ids = self._session.apply(self.edits.edit(changed, [] if missing else added))
        for (row, column), value in values.items():
            if row <= len(ids):
                self.rows.show_value(row, column, value)
        if new_ids:
            self.rows.promote_draft(new_ids[0])
            self.go_to(len(ids), self.currentIndex().column())
            self.row_added.emit()
        needs = f"The new {self.rows.table.row_name} is saved once it has: {listed(missing)}."
        self._message.say(needs if missing else "")

    def _missing(self, cells: dict[str, Any]) -> list[str]:
        assert self.edits
        given = {**self.edits.defaults, **cells}
        return [c.title for c in self.rows.table.columns if c.required and c.name not in given]

    def _link_under(self, point: QPoint) -> Link | None:
        """Only a cell's words are the link, so that a click beside them still selects it."""
        index = self.indexAt(point)
        if not index.isValid():
            return None
        reach = TEXT_MARGIN + self.fontMetrics().horizontalAdvance(index.data())
        cell = self.visualRect(index)
        is_set_right = self.rows.table.columns[index.column()].kind.is_numeric
        inset = cell.right() - point.x() if is_set_right else point.x() - cell.left()
        return self.rows.link(index.row(), index.column()) if inset <= reach else None

    def _fit_columns(self) -> None:
        """From each column's longest cells: Qt's own measuring asks Python for every cell and role."""
        metrics = self.fontMetrics()
        self._needs = []
        for number, column in enumerate(self.rows.table.columns):
            drawn = self._drawn.get(column.name)
            if self.itemDelegateForColumn(number) is not drawn:
                self.setItemDelegateForColumn(number, drawn)  # type: ignore[arg-type]  # None is the usual one
            needs = measure(
                metrics,
                column.title,
                self.rows.longest_texts(number),
                partial(drawn.art.width, metrics) if drawn else metrics.horizontalAdvance,
                gutter=metrics.horizontalAdvance(self.rows.gutter(number)),
                is_words=column.kind is Kind.TEXT and not drawn,
            )
            to_type = _ROOM_TO_TYPE.get(column.kind, 0) if self.rows.is_editable(column) else 0
            self._needs.append(needs._replace(cells=max(needs.cells, to_type)))
        self._share_out_width()

    def _share_out_width(self) -> None:
        widths = share_out(self.viewport().width(), self._needs)
        self.rows.wrap_headings(widths.wrapped)
        for number, width in enumerate(widths.columns):
            self.setColumnWidth(number, width)
