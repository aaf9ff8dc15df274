"""The playing budget's table, its chart and the two settings behind its answer."""

from PySide6.QtWidgets import QWidget

from manager_desk.controllers.finance.playing_budget import BREAKDOWNS, PlayingView
from manager_desk.controllers.pages import PageId
from manager_desk.records.edits import amend
from manager_desk.records.forecasting import ACCEPTED_RISK, OVERDRAFT_LIMIT, CashSettings
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.tabs.finance.parts import SheetView


class PlayingPanel(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self.breakdown = Picker("Show the pay", BREAKDOWNS)
        self.breakdown.setMinimumWidth(170)
        self.breakdown.edited.connect(page.refresh)
        self.table = SheetView(page.session, "Players' pay")
        self.table.tools.add(self.breakdown)
        self.table.link("name", PageId.PLAYER)
        self.table.link("period", PageId.MONTH, by="month")
        self.chart = ChartView(page.session, 140)
        self.settings = InputForm(page.session, (OVERDRAFT_LIMIT, ACCEPTED_RISK))
        self.settings.edited.connect(self._set)
        self._basis = label(role="muted")
        beside = column(Card(self.settings, self._basis), (self.chart, 100), STRETCH)
        self.setLayout(row((self.table, 3), (beside, 2)))

    def show_playing(self, view: PlayingView) -> None:
        self.chart.show_chart(view.chart)
        self.breakdown.setVisible(view.chart is not None)
        self.table.show_sheet(view.sheet)
        self.settings.set_values(view.settings)
        self._basis.setText(view.basis)

    def _set(self, name: str, value: float | None) -> None:
        self._page.apply(amend(CashSettings, "Set the limit on spending", {name: value}))
