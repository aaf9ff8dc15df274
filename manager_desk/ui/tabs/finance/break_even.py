"""The break-even chart, the sliders that move it, and ticket prices."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from manager_desk.controllers.finance.break_even import FACTORS, VIEWS, BreakEvenView, break_even
from manager_desk.controllers.finance.pricing import PricingView, pricing_view
from manager_desk.controllers.pages import PageId
from manager_desk.engine.finance.break_even import Adjustments
from manager_desk.queries.finance.break_even import terms_in_use
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.finance import MATCH_TERMS, MatchTerms
from manager_desk.ui.page import SIDE_PANEL_WIDTH, Page
from manager_desk.ui.parts.basics import (
    GAP,
    STRETCH,
    Card,
    Item,
    button,
    column,
    holder,
    label,
    row,
    scrolling,
)
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView
from manager_desk.ui.tabs.finance.pricing import PricingPanel

SLIDER_REACH = 50  # per cent, each way
_SLIDERS = ("crowd", "price", "fixed_cost", "cost_per_head", "other_costs")
_SUBJECTS = {"crowds": "Crowd needed", "prices": "Ticket prices", "list": "Price list"}


class BreakEvenPage(Page[BreakEvenView | PricingView]):
    id = PageId.BREAK_EVEN

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Picker("Break-even of", VIEWS)
        self.view.edited.connect(self.refresh)
        self.chart = ChartView(session)
        self.tornado = ChartView(session)
        self.table = SheetView(session, "At each crowd")
        self.subjects = Switch(_SUBJECTS)
        self.subjects.edited.connect(self.refresh)
        self.year = Picker("Financial year")
        self.year.setMinimumWidth(120)
        self.year.edited.connect(self.refresh)
        self.pricing = PricingPanel(self)
        self._set_prices = button("Set prices…", self.pricing.ask_for_prices, "primary")
        self._costs = button("Costs…", self._type_terms)
        self._basis = label(role="muted")
        prices = button("Type your prices…", self._type_prices, "link")
        costs = button("Type your costs…", self._type_terms, "link")
        self.empty.card.body.addLayout(row(STRETCH, prices, costs, STRETCH))
        self.sliders: dict[str, QSlider] = {}
        reset = button("Put the sliders back", self._reset, "link")
        panel = self.view, *map(self._slider, _SLIDERS), reset, self._basis
        trying = Card(scrolling(holder(column(*panel, STRETCH, gap=6, margin=GAP))), margin=0)
        trying.setFixedWidth(SIDE_PANEL_WIDTH)
        results = row((self.chart, 3), (column((self.tornado, 1), (self.table, 1)), 2), trying)
        self._crowds = holder(results)
        self._panes = {"crowds": self._crowds, "prices": self.pricing, "list": self.pricing.price_list}
        choices = row(self.subjects, STRETCH, self.year, self._costs, self._set_prices, gap=8)
        self.arrange(choices, *((pane, 1) for pane in self._panes.values()))

    @property
    def subject(self) -> str:
        return self.subjects.value()

    def show_subject(self, subject: str) -> None:
        """One of the page's views."""
        self.subjects.set_value(subject)
        self.refresh()

    def question(self) -> Callable[[Club], BreakEvenView | PricingView]:
        if self.subject != "crowds":
            return partial(pricing_view, year=self.year.value())
        adjustments = Adjustments(**{factor: slider.value() / 100 for factor, slider in self.sliders.items()})
        return partial(break_even, view=self.view.value(), adjustments=adjustments)

    def present(self, answer: BreakEvenView | PricingView) -> None:
        if isinstance(answer, BreakEvenView):
            self._present_crowds(answer)
        else:
            self.pricing.show_pricing(answer)
            self.year.set_choices(answer.years)
            self.year.set_value(answer.year)
        self.headline.show_headline(answer.headline)
        self._set_prices.setVisible(isinstance(answer, PricingView))
        self.year.setVisible(isinstance(answer, PricingView) and bool(answer.years))
        for name, pane in self._panes.items():
            pane.setVisible(name == self.subject)

    def _present_crowds(self, answer: BreakEvenView) -> None:
        self.chart.show_chart(answer.chart)  # first, as it takes longest
        self.tornado.show_chart(answer.tornado)
        self._basis.setText(answer.basis)
        self.sliders["other_costs"].setEnabled(answer.view == "season")
        is_dragged = any(slider.isSliderDown() for slider in self.sliders.values())
        if not is_dragged:  # the table would hold up the chart
            self.table.show_sheet(answer.sheet)

    def _slider(self, factor: str) -> Item:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(-SLIDER_REACH, SLIDER_REACH)
        slider.setAccessibleName(FACTORS[factor])
        reading = label("0%", wrap=False)
        slider.valueChanged.connect(
            lambda value: reading.setText(self.session.formats.percent(value / 100, signed=True))
        )
        slider.valueChanged.connect(self.refresh)
        slider.sliderReleased.connect(self.refresh)
        self.sliders[factor] = slider
        return column(row((label(FACTORS[factor], "muted"), 1), reading), slider, gap=2)

    def _reset(self) -> None:
        for slider in self.sliders.values():
            slider.setValue(0)

    def _type_terms(self) -> None:
        self.run(
            "Reading the figures",
            lambda club: (club.document(MatchTerms), terms_in_use(club)),
            self._ask_for_terms,
        )

    def _ask_for_terms(self, found: tuple[MatchTerms, dict[str, float]]) -> None:
        typed, in_use = found
        dialog = FormDialog(
            self,
            self.session,
            "What a match and the season cost",
            MATCH_TERMS,
            partial(amend, MatchTerms, "Set the break-even figures"),
            values=asdict(typed),
            introduction="A blank keeps the grey figure, which comes from your matches and books.",
        )
        for spec in MATCH_TERMS:
            if isinstance(entry := dialog.form.fields[spec.name], Entry):
                entry.setPlaceholderText(self.session.formats.cell(spec, in_use.get(spec.name)))
        dialog.setMinimumWidth(540)
        dialog.open()

    def _type_prices(self) -> None:
        self.show_subject("list")
