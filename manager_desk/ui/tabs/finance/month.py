"""The month: its management accounts, closing it, and the ratios of its year."""

from calendar import month_name
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from msgspec.structs import asdict

from manager_desk.controllers.finance.closing import ClosingView
from manager_desk.controllers.finance.management_accounts import AccountsView
from manager_desk.controllers.finance.month import VIEWS, MonthView, month_view
from manager_desk.controllers.finance.ratios import RatiosView
from manager_desk.controllers.finance.sources import Sources, sources
from manager_desk.controllers.pages import PageId
from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.finance import set_financial_year
from manager_desk.records.ratios import SPENDING_LIMIT, SpendingLimit
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, holder, label, row
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.closing import ClosingPanel
from manager_desk.ui.tabs.finance.parts import FigureRow, SheetView
from manager_desk.ui.tabs.finance.statement import StatementView

_YEAR_STARTS = {month: f"Year starts in {month_name[month]}" for month in range(1, 13)}


class MonthPage(Page[MonthView]):
    id = PageId.MONTH

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Switch(VIEWS)
        self.month = Picker("Month")
        self.month.setMinimumWidth(170)
        self.year_starts = Picker("The financial year starts in", _YEAR_STARTS)
        self.year_starts.setMinimumWidth(200)
        self._year_question = Message()
        self._chosen_month: int | None = None
        self.accounts = StatementView(session, "Management accounts")
        self._signature = label(role="muted", wrap=False)
        self.accounts.tools.insertWidget(0, self._signature)
        self.closing = ClosingPanel(session, self.apply)
        self.workings = StatementView(session, "Workings", pinned=False)
        self.by_year = SheetView(session, "Ratios by year")
        self.limit = InputForm(session, SPENDING_LIMIT)
        self.ratio_figures = FigureRow()
        beside = column(self.ratio_figures, Card(self.limit), (self.by_year, 1))
        self._ratios = holder(row((self.workings, 1), (beside, 1)))
        self._panels = {"accounts": self.accounts, "closing": self.closing, "ratios": self._ratios}
        self.view.edited.connect(self.refresh)
        self.month.edited.connect(self._choose_month)
        self.year_starts.edited.connect(self._set_year_start)
        self.accounts.figure_clicked.connect(self._find_sources)
        self.limit.edited.connect(self._set_limit)
        self.arrange(
            self._year_question,
            row(self.view, STRETCH, self.month, self.year_starts),
            *((panel, 1) for panel in self._panels.values()),
        )

    @property
    def subject(self) -> pd.Timestamp | None:
        return None if self._chosen_month is None else first_day(self._chosen_month)

    def show_subject(self, subject: pd.Timestamp) -> None:
        self._chosen_month = month_number(subject)
        self.view.set_value("accounts")
        self.refresh()

    def question(self) -> Callable[[Club], MonthView]:
        return partial(month_view, view=self.view.value(), month=self._chosen_month)

    def present(self, answer: MonthView) -> None:
        self.headline.show_headline(answer.content.headline)
        self.month.set_choices(answer.months)
        self.month.set_value(answer.month)
        self.year_starts.set_value(answer.year_starts)
        self._year_question.say(answer.year_question, "plain", {"That is right": self._set_year_start})
        for view, panel in self._panels.items():
            panel.setVisible(view == answer.view)
        match answer.content:
            case AccountsView() as accounts:
                self._signature.setText(accounts.statement.signature)
                self.accounts.allow(accounts.edits, ["comment"])
                self.accounts.show_statement(accounts.statement)
            case ClosingView() as closing:
                self.closing.show_closing(answer.month, closing)
            case RatiosView() as ratios:
                self.workings.allow(ratios.edits, ["role"])
                self.workings.show_statement(ratios.workings)
                self.ratio_figures.show_figures(ratios.figures)
                self.by_year.show_sheet(ratios.by_year)
                self.limit.set_values(asdict(ratios.limit))

    def _choose_month(self) -> None:
        self._chosen_month = self.month.value()
        self.refresh()

    def _set_year_start(self) -> None:
        self.apply(set_financial_year(self.year_starts.value()))

    def _set_limit(self, name: str, value: Any) -> None:
        self.apply(amend(SpendingLimit, "Set the league's limit", {name: value}))

    def _find_sources(self, key: str, figure: str) -> None:
        if self.answer:
            find = partial(sources, month=self.answer.month, key=key, column=figure)
            self.run("Finding the rows", find, self._show_sources)

    def _show_sources(self, found: Sources) -> None:
        dialog = Dialog(self, found.sheet.title)
        table = SheetView(self.session, found.sheet.title, filtered=True)
        table.show_sheet(found.sheet)
        closing = row(STRETCH, button("Close", dialog.accept))
        dialog.setLayout(column(label(found.sentence, "sentence"), (table, 1), closing, margin=20))
        dialog.resize(940, 520)
        dialog.open()
