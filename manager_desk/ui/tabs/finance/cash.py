"""Whether the cash lasts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from manager_desk.controllers.finance.cash_views import (
    BALANCE_EDITS,
    BILL_EDITS,
    CASH_VIEWS,
    CashAnswer,
    cash_view,
)
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind
from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.forecasting import KNOWN_BILLS, OVERDRAFT_LIMIT, CashSettings, add_known_bill
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog, InputForm
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView

_EXPLANATION = (
    "Profit is not cash. Season tickets and sponsors pay in advance, VAT and tax on wages go out later, "
    "and loans and building work are not in the result. "
    "So the forecast learns when your money moves from your statements, or your month-end balances."
)


class CashPage(Page[CashAnswer]):
    id = PageId.CASH
    enters = (BALANCES.name,)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Switch(CASH_VIEWS)
        self.chart = ChartView(session, 140)
        self.table = SheetView(session, "Cash forecast")
        self.balances = SheetView(session, "Balances")
        self.balances.allow(BALANCE_EDITS)
        self.bills = SheetView(session, "Known bills and receipts")
        self.bills.allow(BILL_EDITS, ("date", "value", "description"))
        self.form = InputForm(session, (OVERDRAFT_LIMIT,))
        self._tables = QStackedWidget()
        for table in (self.table, self.balances, self.bills):
            self._tables.addWidget(table)
        self.view.edited.connect(self.refresh)
        self.form.edited.connect(self._set_limit)
        self.chart.leads_to(PageId.MONTH)
        self.form.setFixedWidth(220)
        buttons = (
            button("Type a balance…", self._ask_balance),
            button("Add a bill or receipt…", self._ask_bill),
        )
        beside = column((self.chart, 100), label(_EXPLANATION, "muted"), STRETCH)
        self.arrange(
            row(self.view, STRETCH, self.form, *buttons, gap=8), (row((self._tables, 1), (beside, 1)), 1)
        )

    def question(self) -> Callable[[Club], CashAnswer]:
        return partial(cash_view, view=self.view.value())

    def present(self, answer: CashAnswer) -> None:
        table = {"balances": self.balances, "bills": self.bills}.get(answer.view, self.table)
        self.headline.show_headline(answer.headline)
        self.view.set_value(answer.view)
        self.form.set_values({OVERDRAFT_LIMIT.name: answer.overdraft_limit})
        self.chart.show_chart(answer.chart)
        table.show_sheet(answer.sheet)
        self._tables.setCurrentWidget(table)

    def start_typing(self, table: str) -> None:
        self._ask_balance()

    def _set_limit(self, name: str, limit: float | None) -> None:
        self.apply(amend(CashSettings, "Set the overdraft limit", {name: limit}))

    def _ask_balance(self) -> None:
        FormDialog(
            self,
            self.session,
            "A bank balance",
            BALANCES.only("balance", "date", "account").columns,
            lambda values: BALANCE_EDITS.edit({}, [values]),
            values={"date": self.session.desk.today},
            introduction="Leave the account blank for all of the club's accounts together.",
        ).open()

    def _ask_bill(self) -> None:
        if not (self.answer and self.answer.lines):
            return
        introduction = "If the forecast already expects it, say on which line, so that it counts once."
        dialog = FormDialog(
            self, self.session, "A bill or receipt", (), add_known_bill, introduction=introduction
        )
        dialog.form.add(
            Column("is_receipt", Kind.FLAG, "Which way"),
            Picker("Which way", {False: "A bill", True: "A receipt"}),
        )
        dialog.form.add(replace(KNOWN_BILLS["value"], help="", low=0))
        dialog.form.add(KNOWN_BILLS["date"])
        dialog.form.add(KNOWN_BILLS["description"])
        dialog.form.add(KNOWN_BILLS["line_id"], Picker("In place of", self.answer.lines))
        dialog.open()
