"""Any line or total, forecast by month, quarter or year."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.finance.forecast import LineForecast, forecast
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.ui.page import SIDE_PANEL_WIDTH, Page
from manager_desk.ui.parts.basics import STRETCH, Card, button, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView, ask_what_is_known


class ForecastPage(Page[LineForecast]):
    id = PageId.FORECAST

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.subject, self.length = Picker("Line to forecast"), Picker("Forecast by")
        self.chart = ChartView(session)
        self.table = SheetView(session, "Forecast of every line", filtered=True)
        self._basis = label(role="muted")
        self.subject.edited.connect(self.refresh)
        self.length.edited.connect(self.refresh)
        self.table.grid.row_changed.connect(self._follow_table)
        overrule = button("I know better…", self._overrule)
        overrule.setToolTip("Mark a one-off, end a line, or set its amount")
        choices = Card(
            label("Line", "muted"),
            self.subject,
            label("By", "muted"),
            self.length,
            overrule,
            self._basis,
            STRETCH,
        )
        choices.setFixedWidth(SIDE_PANEL_WIDTH)
        # The panel is beside the chart alone, since twelve months of figures need the whole width.
        self.arrange((row((self.chart, 1), choices), 6), (self.table, 5))

    def question(self) -> Callable[[Club], LineForecast]:
        return partial(forecast, key=self.subject.value(), length=self.length.value())

    def present(self, answer: LineForecast) -> None:
        self.headline.show_headline(answer.headline)
        self.subject.set_choices(answer.subjects)
        self.subject.set_value(answer.subject)
        self.length.set_choices(answer.lengths)
        self.length.set_value(answer.length)
        self._basis.setText(answer.basis)
        self.chart.show_chart(answer.chart)
        self.table.show_sheet(answer.sheet)

    def _follow_table(self) -> None:
        if self.table.grid.hasFocus() and self.table.grid.current_id is not None:
            self.subject.set_value(self.table.grid.current_id)
            self.refresh()

    def _overrule(self) -> None:
        if self.answer:
            ask_what_is_known(self, self.session, self.answer.lines, self.answer.line_id)
