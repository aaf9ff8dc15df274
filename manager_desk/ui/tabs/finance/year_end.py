"""How the financial year will end."""

from calendar import month_name
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.finance.financial_year import YearEnd, year_end
from manager_desk.controllers.finance.ratios import RATIOS, ratio_figures, ratios
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Sheet
from manager_desk.queries.finance.projection import financial_years
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.finance import FinanceSettings
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker, Tick
from manager_desk.ui.parts.headline import FigureCard
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView


class Answer(NamedTuple):
    year_end: YearEnd
    years: dict[int, str]
    ratio_figures: tuple[Figure, ...]
    ratios: Sheet


class YearEndPage(Page[Answer]):
    id = PageId.YEAR_END

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.year = Picker("Financial year")
        self.starts = Picker(
            "The year starts in", {month: f"Starts in {month_name[month]}" for month in range(1, 13)}
        )
        self.charts = (ChartView(session, 140), ChartView(session, 140))
        self.table = SheetView(session, "The year line by line")
        self.every_year = Tick("Ratios of every year")
        self._ratios = [FigureCard() for _ in RATIOS.columns[1:]]
        self.year.edited.connect(self.refresh)
        self.every_year.edited.connect(self.refresh)
        self.starts.edited.connect(self._set_start)
        self.arrange(
            (row(*((chart, 1) for chart in self.charts)), 1),
            (self.table, 1),
            side=(
                label("Financial year", "muted"),
                self.year,
                self.starts,
                *self._ratios,
                self.every_year,
            ),
        )

    def question(self) -> Callable[[Club], Answer]:
        chosen = self.year.value()

        def answer(club: Club) -> Answer:
            found = year_end(club, chosen)
            return Answer(found, financial_years(club), ratio_figures(club, found.year), ratios(club))

        return answer

    def present(self, answer: Answer) -> None:
        year = answer.year_end
        self.headline.show_headline(year.headline)
        self.year.set_choices(answer.years)
        self.year.set_value(year.year)
        self.starts.set_value(year.year % 12 + 1)
        for view, chart in zip_longest(self.charts, year.charts):
            view.show_chart(chart)
        for card, figure in zip(self._ratios, answer.ratio_figures, strict=True):
            card.show_figure(figure)
        self.table.show_sheet(answer.ratios if self.every_year.value() else year.sheet)

    def _set_start(self) -> None:
        self.apply(amend(FinanceSettings, "Set the financial year", {"year_starts": self.starts.value()}))
