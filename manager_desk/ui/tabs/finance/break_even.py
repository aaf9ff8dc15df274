"""The break-even chart, and the sliders that move it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from manager_desk.controllers.finance.break_even import FACTORS, VIEWS, BreakEvenView, break_even
from manager_desk.controllers.pages import PageId
from manager_desk.engine.finance.break_even import Adjustments
from manager_desk.queries.finance.break_even import terms_in_use
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.finance import MATCH_TERMS, MatchTerms
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Item, button, column, holder, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.books import BooksPage
from manager_desk.ui.tabs.finance.parts import SheetView

SLIDER_REACH = 50  # per cent, each way
_SLIDERS = ("crowd", "price", "fixed_cost", "cost_per_head", "other_costs")
_WHAT_IT_IS = "Break-even is the crowd at which what comes in covers what goes out."


class BreakEvenPage(Page[BreakEvenView]):
    id = PageId.BREAK_EVEN

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Picker("Break-even of", VIEWS)
        self.view.edited.connect(self.refresh)
        self.chart = ChartView(session)
        self.tornado = ChartView(session)
        self.table = SheetView(session, "At each crowd")
        self._results = holder(row((self.chart, 3), (column((self.tornado, 6), (self.table, 5)), 2)))
        self._basis = label(role="muted")
        self._start = holder(
            row(
                button("Type your prices…", self._type_prices),
                button("Type your costs…", self._type_terms),
                STRETCH,
            )
        )
        self.sliders: dict[str, QSlider] = {}
        reset = button("Put the sliders back", self._reset, "link")
        self._trying = holder(column(self.view, *map(self._slider, _SLIDERS), reset, gap=8))
        typing = row(button("Costs…", self._type_terms), button("Prices…", self._type_prices), gap=6)
        self.arrange(self._start, (self._results, 1), side=(self._trying, typing, self._basis))

    def question(self) -> Callable[[Club], BreakEvenView]:
        adjustments = Adjustments(**{factor: slider.value() / 100 for factor, slider in self.sliders.items()})
        return partial(break_even, view=self.view.value(), adjustments=adjustments)

    def present(self, answer: BreakEvenView) -> None:
        self.chart.show_chart(answer.chart)  # first, as it takes longest
        self.tornado.show_chart(answer.tornado)
        self.headline.show_headline(answer.headline)
        self._basis.setText(answer.basis or _WHAT_IT_IS)
        self._start.setVisible(answer.chart is None)
        self._trying.setVisible(answer.chart is not None)
        self.sliders["other_costs"].setEnabled(answer.view == "season")
        self.table.setVisible(answer.sheet is not None)
        is_dragged = any(slider.isSliderDown() for slider in self.sliders.values())
        if answer.sheet and not is_dragged:  # the table would hold up the chart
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
        self.session.go_to(PageId.BOOKS)
        for page in self.window().findChildren(BooksPage):
            page.start_typing("prices")
