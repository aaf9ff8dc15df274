"""A table on a card: it sorts, filters, copies and exports, and can be made editable."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QLineEdit

from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.records.edits import RowEdits
from manager_desk.sheets.writing import save_table
from manager_desk.ui.parts import exporting
from manager_desk.ui.parts.basics import Card, Tools, button, label, row
from manager_desk.ui.parts.cell_art import CellArt
from manager_desk.ui.parts.grid import CellGrid
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.parts.table_model import LinkedColumn
from manager_desk.ui.session import Session

TABLE_FILES = {".xlsx": "Excel workbook", ".csv": "CSV file"}


class TableView(Card):
    """`grid.row_changed` and `grid.row_activated` tell a page about `grid.current_id`."""

    def __init__(self, session: Session, title: str, table: Table, *, filtered: bool = True) -> None:
        self._session = session
        self.title = label(title, "heading", wrap=False)
        self.message = Message()
        self.grid = CellGrid(session, table, self.message)
        self.grid.setAccessibleName(title)
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.grid.setMinimumHeight(110)
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.setAccessibleName(f"Filter {title}")
        self.filter.setFixedWidth(150)
        self.filter.textChanged.connect(self.grid.rows.set_filter)
        self.tools = Tools(button("Export…", self.export, "link"))
        heading = row((self.title, 1), self.tools, self.filter, gap=6)
        super().__init__(heading, self.message, (self.grid, 1), gap=4, margin=10)
        self.filter.setVisible(filtered)
        self.add_action("Copy", self.grid.copy)

    def add_action(self, name: str, action: Any, *, as_button: bool = False) -> None:
        """Put it in the rows' menu, and above the table too if `as_button`."""
        item = QAction(name, self.grid)
        item.triggered.connect(lambda: action())
        self.grid.addAction(item)
        if as_button:
            self.tools.add(button(name, action, "link"))

    def allow(self, edits: RowEdits, columns: Collection[str] | None = None) -> None:
        """Let the user type into these columns; by default, all that `edits.table` stores."""
        if self.grid.edits is None:
            self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
            self.add_action("Paste", self.grid.paste)
            if edits.can_add:
                self.add_action("Add", self.start_new_row, as_button=True)
            if edits.can_delete:
                self.add_action("Delete", self.grid.delete_rows, as_button=True)
        self.grid.allow(edits, columns)

    def link(self, column: str, page: PageId, by: str | None = None) -> None:
        """Make the column's cells open that page. Each row's subject is its label, or its value of `by`."""
        self.grid.rows.links[column] = LinkedColumn(page, by)

    def draw(self, column: str, art: CellArt) -> None:
        self.grid.draw(column, art)

    def show_rows(self, frame: pd.DataFrame, table: Table | None = None) -> None:
        """The frame's index identifies the rows. Give `table` if the columns have changed."""
        self.grid.show_rows(frame, table or self.grid.rows.table)

    def select(self, row_id: Any, column: str | None = None) -> None:
        rows = self.grid.rows
        if row_id in rows.ids:
            place = (
                rows.row_of(row_id),
                rows.table.names.index(column) if column else 0,
            )
            self.grid.go_to(*place)
            self.grid.scrollTo(rows.index(*place), QAbstractItemView.ScrollHint.PositionAtCenter)

    def start_new_row(self) -> None:
        self.grid.setFocus()
        self.grid.go_to(self.grid.rows.rowCount() - 1)
        self.grid.edit(self.grid.currentIndex())

    def export(self) -> None:
        table = self.grid.rows.table
        frame = self.grid.rows.shown

        def write(path: Path) -> None:
            save_table(table, frame, path)

        exporting.export(self._session, self, self.title.text(), TABLE_FILES, write)
