"""The rules by which transactions are grouped into ledger lines."""

import pandas as pd
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from manager_desk.engine.columns import Column, Table
from manager_desk.records.bank import Rules, with_rules
from manager_desk.ui.parts.basics import button, column, label, row
from manager_desk.ui.parts.fields import Entry
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

_RULES = Table(
    "rules", (Column("words", label="Descriptions with", required=True), Column("line", required=True))
)


class RulesView(QWidget):
    edited = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._rules: Rules = ()
        self._words, self._line = (Entry(session, spec) for spec in _RULES.columns)
        self._line.returnPressed.connect(self._add)
        self.table = TableView(session, "Rules, remembered for later statements", _RULES, filtered=False)
        self.table.add_action("Remove", self._remove, as_button=True)
        adding = row(
            label("Put descriptions with", wrap=False),
            (self._words, 1),
            label("under the line", wrap=False),
            (self._line, 1),
            button("Add rule", self._add),
            gap=8,
        )
        self.setLayout(column(adding, (self.table, 1), gap=8))

    def show_rules(self, rules: Rules, lines: list[str]) -> None:
        """`lines` are those that the sheet has now, as suggestions."""
        self._rules = rules
        self.table.show_rows(pd.DataFrame(list(rules), columns=_RULES.names))
        self._words.suggest(lines)
        self._line.suggest(lines)

    def _add(self) -> None:
        with self.table.message.refusals():
            rule = self._words.value(), self._line.value()
            self.table.message.hide()
            self._words.clear()
            self._words.setFocus()
            self.edited.emit(with_rules(self._rules, [rule]))

    def _remove(self) -> None:
        chosen = self.table.grid.selected_ids
        self.edited.emit(tuple(rule for number, rule in enumerate(self._rules) if number not in chosen))
