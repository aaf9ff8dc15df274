"""Ticket prices: the range of them, and the price list."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from manager_desk.controllers.finance.pricing import PRICES_FROM, PricingView, set_prices
from manager_desk.records.edits import Edit, RowEdits, amend
from manager_desk.records.finance import CROWD_LOST, PRICES, MatchTerms
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import Card, column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.form import FormDialog, InputForm
from manager_desk.ui.tabs.finance.parts import SheetView

_HOW = "Type what you charge now with From blank, or new prices with their first day. Leave out any you lack."


class PricingPanel(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._tickets: dict[str, float | None] = {}
        self.tried = SheetView(page.session, "At each price")
        self.chart = ChartView(page.session, 140)
        self.assumption = InputForm(page.session, [CROWD_LOST])
        self.assumption.edited.connect(self._assume)
        self._basis = label(role="muted")
        self._assuming = Card(self.assumption, self._basis)
        self.setLayout(row((self.tried, 3), (column((self.chart, 1), self._assuming), 2)))
        self.price_list = SheetView(page.session, "Price list")
        self.price_list.allow(RowEdits(PRICES))

    def show_pricing(self, view: PricingView) -> None:
        self._tickets = view.tickets
        self.price_list.show_sheet(view.price_list)
        self.chart.show_chart(view.chart)
        self.assumption.set_values({CROWD_LOST.name: view.crowd_lost})
        self._basis.setText(view.basis)
        for part in (self.tried, self._assuming):
            part.setVisible(view.sheet is not None)
        if view.sheet:
            self.tried.show_sheet(view.sheet)

    def ask_for_prices(self) -> None:
        present = self._tickets
        names = {f"ticket_{number}": ticket for number, ticket in enumerate(present)}
        fields = [
            replace(PRICES["price"], name=key, label=name, required=False) for key, name in names.items()
        ]

        def to_edit(values: dict[str, Any]) -> Edit | None:
            return set_prices(present, {name: values[key] for key, name in names.items()}, values["since"])

        FormDialog(
            self._page,
            self._page.session,
            "Ticket prices",
            [*fields, PRICES_FROM],
            to_edit,
            values={key: present[name] for key, name in names.items()},
            introduction=_HOW,
        ).open()

    def _assume(self, name: str, share: float | None) -> None:
        self._page.apply(amend(MatchTerms, "Set how crowds answer prices", {name: share}))
