"""The next home crowd, and every one after it."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.attendance.forms import LIMIT, OWN_FIGURE, SPECIAL, TYPICAL
from manager_desk.controllers.attendance.season import season_view
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.controllers.pages import PageId
from manager_desk.records.attendance import mark_special, set_crowd_sizes, set_own_figure
from manager_desk.records.club import Club
from manager_desk.ui.parts.basics import STRETCH, button, row
from manager_desk.ui.parts.form import FormDialog, InputForm
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.attendance.crowd_page import CrowdPage


class ComingMatchesPage(CrowdPage):
    id = PageId.COMING_MATCHES

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table.add_action("Your figure…", self._override, as_button=True)
        self.table.add_action("Advance sales…", self._count_sales, as_button=True)
        self.table.add_action("Special…", self._mark, as_button=True)
        self.table.grid.row_activated.connect(self._override)
        self.chart.tools.add(button("Limit…", self._set_sizes, "link"))
        typical = InputForm(session, [TYPICAL])
        typical.setFixedWidth(280)
        typical.edited.connect(lambda name, value: self.apply(set_crowd_sizes({name: value})))
        self.empty.card.body.addLayout(row(STRETCH, typical, STRETCH))
        self.arrange((self.chart, 1), (self.table, 1))

    def question(self) -> Callable[[Club], CrowdView]:
        return season_view

    def _override(self) -> None:
        words = (
            "Plans and money will use your figure. The forecast is kept beside it, to see which was closer."
        )
        self._ask_about_match(
            "Your figure for", OWN_FIGURE, partial(set_own_figure, day=self.session.today), words
        )

    def _mark(self) -> None:
        words = (
            "A special match does not affect other forecasts. If it is restricted, give its capacity. "
            "If it is only moved, leave Special blank, and give the ground and what it holds."
        )
        self._ask_about_match("A special match against", SPECIAL, mark_special, words)

    def _set_sizes(self) -> None:
        words = (
            "No forecast exceeds the limit. Leave it blank to use your capacity, or recent crowds if larger."
        )
        values = self.answer.inputs if self.answer else {}
        title = "Limit and typical crowd"
        FormDialog(
            self, self.session, title, (LIMIT, TYPICAL), set_crowd_sizes, values=values, introduction=words
        ).open()
