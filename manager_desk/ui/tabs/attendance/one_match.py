"""The pages about one coming match: its reasons, its alternatives and its plan."""

from collections.abc import Callable
from functools import partial
from typing import Any

from manager_desk.controllers.attendance.forms import RATIOS
from manager_desk.controllers.attendance.plan import CAUTIONS, plan_view
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.controllers.attendance.what_if import RUNS, what_if_view
from manager_desk.controllers.attendance.why import why_view
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column
from manager_desk.records.attendance import set_plan
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from manager_desk.ui.parts.basics import button, label
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.attendance.crowd_page import CrowdPage


class OneMatchPage(CrowdPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.match = Picker("Home match")
        self._wanted: int | None = None  # until one is picked, the page follows the next match
        self.match.edited.connect(self._pick)

    def present(self, answer: CrowdView) -> None:
        super().present(answer)
        self.match.set_choices(answer.matches)
        self.match.set_value(answer.match)

    def _pick(self) -> None:
        self._wanted = self.match.value()
        self.refresh()


class CrowdReasonsPage(OneMatchPage):
    id = PageId.CROWD_REASONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.match.setMinimumWidth(230)
        self.table.tools.add(self.match)
        self.arrange(self.side_by_side())

    def question(self) -> Callable[[Club], CrowdView]:
        return partial(why_view, match_id=self._wanted)


class WhatIfPage(OneMatchPage):
    id = PageId.CROWD_WHAT_IF

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._changes: dict[str, Any] = {}
        self.visitors = Picker("Visitors")
        self.form = InputForm(session, MATCHES.only("date", "kickoff").columns, stacked=True)
        self.form.add(Column("away", label="Visitors"), self.visitors)
        self.form.add(Column("run", label="Results before it"), Picker("Results before it", RUNS))
        self.form.edited.connect(self._suppose)
        again = button("Back to the plan", self._pick)
        side = label("Home match", "muted"), self.match, label("Suppose instead", "heading"), self.form, again
        self.arrange((self.chart, 4), (self.table, 5), side=side)

    def question(self) -> Callable[[Club], CrowdView]:
        return partial(what_if_view, match_id=self._wanted, changes=self._changes)

    def present(self, answer: CrowdView) -> None:
        super().present(answer)
        if answer.match != self._wanted:
            self._changes = {}
        self.visitors.set_choices(answer.inputs["visitors"])
        self.form.set_values(answer.inputs)

    def _suppose(self, name: str, value: Any) -> None:
        self._wanted = self.match.value()
        self._changes = {**self._changes, name: value}
        self.refresh()

    def _pick(self) -> None:
        self._changes = {}
        self.form.refuse(None)
        super()._pick()


class MatchDayPlanPage(OneMatchPage):
    id = PageId.MATCH_DAY_PLAN

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form = InputForm(session, stacked=True)
        self.form.add(Column("caution"), Picker("Caution", CAUTIONS))
        for ratio in RATIOS:
            self.form.add(ratio)
        self.form.edited.connect(lambda name, value: self.apply(set_plan(name, value)))
        self.arrange(self.side_by_side(4, 5), side=(label("Home match", "muted"), self.match, self.form))

    def question(self) -> Callable[[Club], CrowdView]:
        return partial(plan_view, match_id=self._wanted)

    def present(self, answer: CrowdView) -> None:
        super().present(answer)
        self.form.set_values(answer.inputs)
