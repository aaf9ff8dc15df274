"""The list of the bank's transactions, and what can be done to them."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from manager_desk.controllers.finance.transactions import (
    LINE,
    RULE_WORDS,
    TransactionsView,
    rule_reach,
    shown_total,
    suggested_words,
)
from manager_desk.engine.columns import Column
from manager_desk.records.bank import (
    add_line_rule,
    delete_line_rules,
    delete_transactions,
    reassign_transactions,
)
from manager_desk.records.edits import Edit
from manager_desk.ui.jobs import Worker
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import label, row
from manager_desk.ui.parts.fields import Entry
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.tabs.finance.parts import SheetView

RULES_WIDTH = 280
_RULE = "Every transaction whose description has these words goes to this line, now and in later statements."


class TransactionsPanel(QWidget):
    def __init__(self, page: Page[Any]) -> None:
        super().__init__()
        self._page = page
        self._shown: TransactionsView | None = None
        self.table = SheetView(page.session, "Transactions", filtered=True)
        self.table.filter.setPlaceholderText("Search")
        self.table.filter.setFixedWidth(200)
        self.total = label(role="muted")
        self.table.body.addWidget(self.total)
        self.table.add_action("Reassign…", self._reassign, as_button=True)
        self.table.add_action("Make a rule…", self._make_rule, as_button=True)
        self.table.add_action("Delete", self._delete, as_button=True)
        self.table.grid.row_activated.connect(self._reassign)
        self.table.filter.textChanged.connect(self._add_up)
        self.rules = SheetView(page.session, "Rules")
        self.rules.setFixedWidth(RULES_WIDTH)
        self.rules.add_action("Delete rule", self._delete_rules, as_button=True)
        self.setLayout(row((self.table, 1), self.rules))

    def show_transactions(self, transactions: TransactionsView) -> None:
        self._shown = transactions
        self.table.show_sheet(transactions.sheet)
        self.rules.show_sheet(transactions.rules)
        self.rules.setVisible(not transactions.rules.rows.empty)
        self._add_up()

    def _add_up(self) -> None:
        self.total.setText(shown_total(self._page.session.formats, self.table.grid.rows.shown))

    def _selected(self) -> list[int]:
        ids = self.table.grid.selected_ids
        self.table.message.say("" if ids else "Select a transaction first.")
        return ids

    def _delete(self) -> None:
        if (ids := self._selected()) and self._page.apply(delete_transactions(ids)):
            self._page.session.said.emit("Deleted. Edit > Undo reverses it.")

    def _delete_rules(self) -> None:
        if words := self.rules.grid.selected_ids:
            self._page.apply(delete_line_rules(words))

    def _reassign(self) -> None:
        if not (ids := self._selected()) or not (shown := self._shown):
            return

        def to_edit(values: dict[str, Any]) -> Edit:
            return reassign_transactions(ids, *shown.line_called(values["line"]))

        self._dialog("Reassign", [LINE], to_edit, {}, "Choose a line of the books, or name a new one.").open()

    def _make_rule(self) -> None:
        if not (ids := self._selected()) or not (shown := self._shown):
            return

        def to_edit(values: dict[str, Any]) -> Edit:
            return add_line_rule(values["words"], *shown.line_called(values["line"]))

        words = suggested_words(shown.sheet.rows.loc[ids[:1]])
        dialog = self._dialog("Make a rule", [RULE_WORDS, LINE], to_edit, {"words": words}, _RULE)
        reach = label(role="muted")
        dialog.body.insertWidget(3, reach)
        counter = Worker(dialog)

        def count(typed: str) -> None:
            counter.run(
                lambda _: rule_reach(shown.sheet.rows, typed), reach.setText, dialog.form.message.complain
            )

        if isinstance(entry := dialog.form.fields["words"], Entry):
            entry.textChanged.connect(count)
        count(words)
        dialog.form.fields["line"].setFocus()
        dialog.open()

    def _dialog(
        self,
        title: str,
        columns: list[Column],
        to_edit: Callable[[dict[str, Any]], Edit],
        values: dict[str, Any],
        introduction: str,
    ) -> FormDialog:
        dialog = FormDialog(
            self, self._page.session, title, columns, to_edit, values=values, introduction=introduction
        )
        if self._shown and isinstance(entry := dialog.form.fields["line"], Entry):
            entry.suggest(self._shown.lines.index.tolist())
        return dialog
