"""A frame as a Qt table: sorted and filtered with numpy, so that its size does not matter."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from manager_desk.controllers.pages import Link, PageId
from manager_desk.engine.columns import Column, Kind, Table, map_distinct
from manager_desk.sheets.typed import as_typed
from manager_desk.ui.parts.basics import tooltip
from manager_desk.ui.parts.column_widths import on_two_lines
from manager_desk.ui.session import Session

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class LinkedColumn(NamedTuple):
    page: PageId
    by: str | None  # the frame's column that holds each row's subject; None for its index


class TableModel(QAbstractTableModel):
    """A `tone` column in the frame colours its rows. `draft`, if there is one, is a last row for adding."""

    def __init__(self, parent: QObject, session: Session, table: Table) -> None:
        super().__init__(parent)
        self._session = session
        self.table = table
        self.frame = table.conform(pd.DataFrame())
        self.draft: dict[str, Any] | None = None
        self.is_editable: Callable[[Column], bool] = lambda column: False
        self.links: dict[str, LinkedColumn] = {}
        self._subjects: dict[str, np.ndarray] = {}  # by linked column, in the frame's order
        self._wrapped: set[int] = set()
        self._cells = [self.frame[name].to_numpy() for name in table.names]
        self._tones: np.ndarray | None = None
        self._order = np.arange(0)  # the frame's position of each row on screen
        self._sorted_by: tuple[str, bool] | None = None
        self._filter = ""
        self._searched: pd.Series | None = None

    def set_frame(self, frame: pd.DataFrame, table: Table) -> bool:
        """Show it. Returns whether the rows are the same ones in the same places."""
        same_shape = table == self.table
        ids = self.ids
        conformed = _optional(table).conform(frame)
        self._searched = None
        order = self._arranged(conformed, table)
        in_place = same_shape and conformed.index[order].equals(ids)
        if not in_place:
            self.beginResetModel()
        self.table = table
        self.frame = conformed
        self._order = order
        self._cells = [conformed[name].to_numpy(copy=True) for name in table.names]
        self._tones = frame["tone"].to_numpy() if "tone" in frame else None
        self._subjects = {
            name: (frame[by] if by else frame.index).to_numpy(object)
            for name, (_, by) in self.links.items()
            if name in table.names and (not by or by in frame)
        }
        if not in_place:
            self.endResetModel()
        elif len(order):
            self.dataChanged.emit(self.index(0, 0), self.index(len(order) - 1, len(table.columns) - 1))
        return in_place

    @property
    def ids(self) -> pd.Index:
        """The frame's labels of the rows on screen, from the top."""
        return self.frame.index[self._order]

    @property
    def shown(self) -> pd.DataFrame:
        """The rows on screen, in their order."""
        return self.frame.iloc[self._order]

    def row_of(self, row_id: Any) -> int:
        """Where on screen the row with that label is."""
        return int(self.ids.get_indexer_for(pd.Index([row_id]))[0])

    def is_draft(self, row: int) -> bool:
        return row >= len(self._order)

    def value(self, row: int, column: int) -> Any:
        if self.is_draft(row):
            return (self.draft or {}).get(self.table.columns[column].name)
        value = self._cells[column][self._order[row]]
        return pd.Timestamp(value) if isinstance(value, np.datetime64) else value

    def link(self, row: int, column: int) -> Link | None:
        name = self.table.columns[column].name
        if name not in self._subjects or self.is_draft(row):
            return None
        subject = self._subjects[name][self._order[row]]
        return None if pd.isna(subject) else Link(self.links[name].page, subject)

    def longest_texts(self, column: int) -> list[str]:
        """A few of the column's cells as shown, among which is its widest."""
        spec = self.table.columns[column]
        values = self.frame[spec.name].dropna()
        if spec.kind.is_numeric:
            extremes = [values.min(), values.max(), *values.iloc[:: len(values) // 4 + 1]]
        elif values.dtype == "str":
            extremes = values.iloc[np.argsort(values.str.len().to_numpy())[-6:]].tolist()
        else:
            extremes = values.iloc[:: len(values) // 12 + 1].tolist()
        prompt = [self._prompt] if column == 0 and self.draft is not None else []
        return [*prompt, *(self._session.formats.cell(spec, value) for value in extremes)]

    def wrap_headings(self, columns: set[int]) -> None:
        if columns != self._wrapped:
            self._wrapped = columns
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def show_value(self, row: int, column: int, value: Any) -> None:
        """Show what has just been typed, ahead of the refresh that will bring it."""
        spec = self.table.columns[column]
        if self.draft is not None and self.is_draft(row):
            self.draft[spec.name] = value
        else:
            self._cells[column][self._order[row]] = spec.conform(pd.Series([value])).to_numpy()[0]
        self.dataChanged.emit(self.index(row, column), self.index(row, column))

    def promote_draft(self, row_id: int) -> None:
        """The draft has been saved. It becomes an ordinary row at once, so that typing can go on along it."""
        saved = _optional(self.table).conform(pd.DataFrame([self.draft], index=[row_id]))
        self.beginInsertRows(ROOT, self.rowCount(), self.rowCount())
        self.frame = pd.concat([self.frame, saved])
        self.draft = {}
        self._searched = None
        self._cells = [np.append(cells, saved[name]) for cells, name in zip(self._cells, saved, strict=True)]
        self._tones = None if self._tones is None else np.append(self._tones, [None])
        self._subjects = {name: np.append(each, [None]) for name, each in self._subjects.items()}
        self._order = np.append(self._order, len(self.frame) - 1)
        self.endInsertRows()

    def saved_cells(self, rows: list[int], columns: list[int]) -> list[tuple[Column, np.ndarray]]:
        """A copy of those cells, column by column, without the draft's."""
        chosen = np.array(rows, dtype=int)
        places = self._order[chosen[chosen < len(self._order)]]
        return [(self.table.columns[column], self._cells[column][places]) for column in columns]

    def set_filter(self, text: str) -> None:
        self._filter = text.strip().casefold()
        self._rearrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        valid = 0 <= column < len(self.table.columns)
        self._sorted_by = (self.table.names[column], order == Qt.SortOrder.AscendingOrder) if valid else None
        self._rearrange()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._order) + (self.draft is not None)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return (
            flags | Qt.ItemFlag.ItemIsEditable
            if self.is_editable(self.table.columns[index.column()])
            else flags
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == _ROLE.DisplayRole:
            title = on_two_lines(column.title) if section in self._wrapped else column.title
            return "\n".join(self.gutter(section) + line for line in title.split("\n"))
        if role == _ROLE.TextAlignmentRole:
            return RIGHT if column.kind.is_numeric else LEFT
        return tooltip(column.help) if role == _ROLE.ToolTipRole else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == _ROLE.DisplayRole:
            return self.gutter(index.column()) + self.text(index.row(), index.column())
        column = self.table.columns[index.column()]
        if role == _ROLE.TextAlignmentRole:
            return RIGHT if column.kind.is_numeric else LEFT
        if role == _ROLE.ForegroundRole:
            return self._ink(index.row(), index.column())
        if role == _ROLE.EditRole:
            return as_typed(column, self.value(index.row(), index.column()), self._session.formats)
        if role == _ROLE.ToolTipRole and column.kind is Kind.TEXT:
            text = self.text(index.row(), index.column())
            return tooltip(text) if len(text) > 16 else None
        return None

    def text(self, row: int, column: int) -> str:
        if column == 0 and self.is_draft(row) and not self.draft:
            return self._prompt
        return self._session.formats.cell(self.table.columns[column], self.value(row, column))

    def gutter(self, column: int) -> str:
        """Words set left would touch the figures set right in the column before them."""
        kinds = [each.kind.is_numeric for each in self.table.columns[max(column - 1, 0) : column + 1]]
        return "\N{EN SPACE}\N{EN SPACE}" if kinds == [True, False] else ""

    @property
    def _prompt(self) -> str:
        return f"New {self.table.row_name}…"

    def _ink(self, row: int, column: int) -> QColor | None:
        theme = self._session.theme
        if self.is_draft(row):
            return QColor(theme.accent)
        tone = None if self._tones is None else self._tones[self._order[row]]
        if isinstance(tone, str) and tone != "plain":
            return QColor(theme.muted if tone == "muted" else theme.tone(tone))
        return QColor(theme.accent) if self.link(row, column) else None

    def _rearrange(self) -> None:
        self.beginResetModel()
        self._order = self._arranged(self.frame, self.table)
        self.endResetModel()

    def _arranged(self, frame: pd.DataFrame, table: Table) -> np.ndarray:
        order = np.arange(len(frame))
        if self._sorted_by and self._sorted_by[0] in frame:
            values = frame[self._sorted_by[0]].reset_index(drop=True)
            keys = values.str.casefold() if values.dtype == "str" else values
            order = keys.sort_values(ascending=self._sorted_by[1], kind="stable").index.to_numpy()
        for word in self._filter.split():
            order = order[
                self._search_text(frame, table).str.contains(word, regex=False).to_numpy(bool)[order]
            ]
        return order

    def _search_text(self, frame: pd.DataFrame, table: Table) -> pd.Series:
        """Each row's words and dates as shown, and its sums of money with and without separators."""
        if self._searched is None:
            text = np.full(len(frame), "", dtype=object)
            for column in table.columns:
                if column.kind is Kind.MONEY or not column.kind.is_numeric:
                    text += map_distinct(frame[column.name], partial(self._searchable, column), "")
            self._searched = pd.Series(text, dtype="str")
        return self._searched

    def _searchable(self, column: Column, value: Any) -> str:
        formats = self._session.formats
        if column.kind is Kind.MONEY:  # without Babel, which would take a second over a long statement
            return f"{abs(value):,.2f} {abs(value):.2f} ".translate(formats.separators)
        return f"{formats.day(value) if column.kind is Kind.DATE else value} ".casefold()


def _optional(table: Table) -> Table:
    """The table without its rules: a page shows whatever it has."""
    return Table(table.name, tuple(Column(column.name, column.kind) for column in table.columns))
