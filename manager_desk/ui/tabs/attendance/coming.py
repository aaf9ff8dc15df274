"""The coming home matches, and beside the chosen one its reasons, its alternatives or its plan."""

from collections.abc import Callable
from functools import partial
from typing import Any

from manager_desk.controllers.attendance.coming import Aspect, ComingView, coming_view
from manager_desk.controllers.attendance.forms import LIMIT, OWN_FIGURE, SPECIAL, TYPICAL
from manager_desk.controllers.pages import PageId
from manager_desk.records.attendance import mark_special, set_crowd_sizes, set_own_figure, set_plan
from manager_desk.records.club import Club
from manager_desk.ui.parts.basics import STRETCH, button, holder, label, row
from manager_desk.ui.parts.form import FormDialog, InputForm
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.attendance.crowd_page import CrowdPage
from manager_desk.ui.tabs.attendance.one_match import Pane, PlanPane, WhatIfPane


class ComingMatchesPage(CrowdPage[ComingView]):
    id = PageId.COMING_MATCHES

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: int | None = None  # until one is chosen, the page follows the next match
        self.aspect = Switch({aspect: aspect.value for aspect in Aspect})
        self.aspect.edited.connect(self.refresh)
        self.what_if = WhatIfPane(session)
        self.what_if.supposed.connect(self._suppose)
        self.plan = PlanPane(session)
        self.plan.form.edited.connect(lambda name, value: self.apply(set_plan(name, value)))
        self.season = Pane(session)
        self._panes = dict(zip(Aspect, (Pane(session), self.what_if, self.plan, self.season), strict=True))
        self.table.grid.row_changed.connect(self._follow_row)
        self.table.grid.row_activated.connect(self._override)
        self.season.chart.leads_to(PageId.MATCH)
        actions = {
            "Your figure…": self._override,
            "Advance sales…": self._count_sales,
            "Special…": self._mark,
            "Open the match": lambda: session.go_to(PageId.MATCH, self.subject),
        }
        for name, action in actions.items():
            self.table.add_action(name, action)
        self._actions = holder(
            row(*(button(name, action, "link") for name, action in actions.items()), gap=2)
        )
        typical = InputForm(session, [TYPICAL])
        typical.setFixedWidth(280)
        typical.edited.connect(lambda name, value: self.apply(set_crowd_sizes({name: value})))
        self.empty.card.body.addLayout(row(STRETCH, typical, STRETCH))
        body = row((self.table, 5), *((pane, 9) for pane in self._panes.values()))
        limit = button("Limit…", self._set_sizes, "link")
        self._workings = label(role="muted")
        self.arrange(row(self._actions, limit, STRETCH, self.aspect, gap=2), (body, 1), self._workings)

    @property
    def subject(self) -> int | None:
        return self.answer.match if self.answer else self._wanted

    def show_subject(self, subject: int) -> None:
        self._wanted = int(subject)
        self.what_if.forget()
        self.refresh()

    def question(self) -> Callable[[Club], ComingView]:
        changes: dict[str, Any] = dict(self.what_if.changes)
        return partial(coming_view, match_id=self._wanted, aspect=self.aspect.value(), changes=changes)

    def present(self, answer: ComingView) -> None:
        self.table.grid.blockSignals(True)  # a row that a refresh selects is not the user's choice
        super().present(answer)
        if answer.match != self.table.grid.current_id:
            self.table.select(answer.match)
        self.table.grid.blockSignals(False)
        self.table.setVisible(answer.match is not None and answer.aspect is not Aspect.SEASON)
        self._actions.setVisible(answer.match is not None)
        self._workings.setText(answer.workings)
        self._workings.setVisible(bool(answer.workings) and answer.aspect in (Aspect.WHY, Aspect.SEASON))
        for aspect in Aspect:
            self.aspect.set_offered(aspect, aspect in answer.aspects)
        if answer.match != self._wanted:
            self.what_if.forget()
        for aspect, pane in self._panes.items():
            pane.setVisible(aspect is answer.aspect)
        self._panes[answer.aspect].show_view(answer.detail or answer)

    def _follow_row(self) -> None:
        if (chosen := self.table.grid.current_id) not in (None, self.subject):
            self.show_subject(chosen)

    def _suppose(self) -> None:
        self._wanted = self.subject
        self.refresh()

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
