"""How the financial year will end, any line's forecast, and the one-offs that both leave out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QStackedWidget, QWidget

from manager_desk.controllers.finance.accounts import TREND
from manager_desk.controllers.finance.financial_year import YearEnd, year_end
from manager_desk.controllers.finance.forecast import LineForecast, forecast
from manager_desk.controllers.finance.one_offs import OneOffs, one_offs
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, column, holder, label, row
from manager_desk.ui.parts.cell_art import trend_line
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import FigureRow, SheetView, ask_what_is_known

YearAnswer = YearEnd | LineForecast | OneOffs
FIGURES_WIDTH = 470
_VIEWS = {"year": "The year", "forecast": "Line by line", "one-offs": "One-offs"}


class YearEndPage(Page[YearAnswer]):
    id = PageId.YEAR_END

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Switch(_VIEWS)
        self.year = Picker("Financial year")
        self.charts = (ChartView(session, 140), ChartView(session, 140))
        self.table = SheetView(session, "The year line by line")
        self.line = Picker("Line to forecast")
        self.length = Picker("Forecast by")
        self.chart = ChartView(session, 140)
        self.forecasts = SheetView(session, "Forecast of every line", filtered=True)
        self.findings = SheetView(session, "One-offs and missing payroll")
        self.figures = FigureRow()
        self._basis = label(role="muted")
        self.findings.add_action("Overrule", self._overrule, as_button=True)
        self.findings.add_action("Mark another…", self._ask_what_is_known, as_button=True)
        self.forecasts.grid.row_changed.connect(self._follow_table)
        for field in (self.view, self.year, self.line, self.length):
            field.edited.connect(self.refresh)
        self._panes = QStackedWidget()
        charts = column(*((chart, 1) for chart in self.charts))
        self._panes.addWidget(holder(row((self.table, 2), (charts, 1))))
        self._panes.addWidget(self._forecast_pane())
        self._panes.addWidget(self.findings)
        overrule = button("I know better…", self._ask_what_is_known)
        overrule.setToolTip("Mark a one-off, end a line, or set its amount")
        self.line.setMinimumWidth(280)
        self.length.setMinimumWidth(120)
        self._line_choices = holder(row(self.line, self.length, overrule, gap=8))
        self.table.link("line", PageId.BOOKS, by="indicator")
        self.table.draw(TREND.name, trend_line)
        self.chart.leads_to(PageId.MONTH)
        self.arrange(row(self.view, STRETCH, self._line_choices, self.year), (self._panes, 1))

    def question(self) -> Callable[[Club], YearAnswer]:
        if self.view.value() == "year":
            return partial(year_end, year=self.year.value())
        if self.view.value() == "forecast":
            return partial(forecast, key=self.line.value(), length=self.length.value())
        return one_offs

    def present(self, answer: YearAnswer) -> None:
        is_forecast = isinstance(answer, LineForecast)
        self.headline.show_headline(replace(answer.headline, figures=()) if is_forecast else answer.headline)
        self._line_choices.setVisible(is_forecast)
        self.year.setVisible(isinstance(answer, YearEnd))
        self._panes.setCurrentIndex(list(_VIEWS).index(self.view.value()))
        if isinstance(answer, YearEnd):
            self._present_year(answer)
        elif isinstance(answer, LineForecast):
            self._present_forecast(answer)
        else:
            self.findings.show_sheet(answer.sheet)

    def _forecast_pane(self) -> QWidget:
        """The figures are beside the chart, to leave the table its rows."""
        beside = holder(column(self.figures, self._basis, STRETCH, gap=6))
        beside.setFixedWidth(FIGURES_WIDTH)
        return holder(column((row((self.chart, 1), beside), 5), (self.forecasts, 6)))

    def _present_year(self, answer: YearEnd) -> None:
        self.year.set_choices(answer.years)
        self.year.set_value(answer.year)
        for view, chart in zip_longest(self.charts, answer.charts):
            view.show_chart(chart)
            view.leads_to(PageId.MONTH if chart is answer.charts[0] and answer.has_path else PageId.BOOKS)
        line, *amounts = answer.sheet.table.columns
        self.table.show_sheet(replace(answer.sheet, table=Table("year end", (line, TREND, *amounts))))

    def _present_forecast(self, answer: LineForecast) -> None:
        self.line.set_choices(answer.subjects)
        self.line.set_value(answer.subject)
        self.length.set_choices(answer.lengths)
        self.length.set_value(answer.length)
        self.figures.show_figures(answer.headline.figures)
        self._basis.setText(answer.basis)
        self.chart.show_chart(answer.chart)
        self.forecasts.show_sheet(answer.sheet)

    def _follow_table(self) -> None:
        if self.forecasts.grid.hasFocus() and self.forecasts.grid.current_id is not None:
            self.line.set_value(self.forecasts.grid.current_id)
            self.refresh()

    def _ask_what_is_known(self) -> None:
        if isinstance(self.answer, LineForecast):
            ask_what_is_known(self, self.session, self.answer.lines, self.answer.line_id)
        elif isinstance(self.answer, OneOffs):
            ask_what_is_known(self, self.session, self.answer.lines)

    def _overrule(self) -> None:
        chosen = self.findings.grid.current_id
        if isinstance(self.answer, OneOffs) and chosen in self.answer.overrulings:
            self.findings.message.say("")
            self.apply(self.answer.overrulings[chosen])
        elif chosen is None:
            self.findings.message.say("Choose a row in the table first.")
        else:
            self.findings.message.say(
                "This one is your own. Change it under What you know, on the Books page, or delete its plan."
            )
