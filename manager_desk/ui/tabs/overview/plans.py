"""Plans: what a set of changes would do, before the club commits to it.

The Overview is imported before the first screen is drawn, so the models are imported later.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout

from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.engine.plans.changes import Sign
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.plans import PLAN_NAME, delete_plan, remove_change, rename_plan
from manager_desk.ui.loading import one_import_at_a_time, with_reports
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, clear, column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.dialogs import tell
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.grid import ROW_HEIGHT
from manager_desk.ui.parts.invitation import invitation
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

if TYPE_CHECKING:
    from manager_desk.controllers.plans.page import PlansView

CHART_HEIGHT = 260
HEADER_ROWS = 1.5  # that the chain's table needs beyond its own
_HOW = "Start with one change. Nothing moves on any other page until you adopt the plan."


class PlansPage(Page["PlansView"]):
    """Its subject is a plan's name. A tuple of signings, which need only their players, starts a new plan."""

    id = PageId.PLANS

    def __init__(self, session: Session) -> None:
        with one_import_at_a_time:  # This week has loaded nearly all that it needs
            from manager_desk.ui.tabs.overview.plan_changes import ChangeAsker

        super().__init__(session)
        self._name: str | None = None
        self._asker = ChangeAsker(self)
        self.plan = Picker("Plan")
        self.plan.edited.connect(lambda: self.show_subject(self.plan.value()))
        self.beside = [Picker("Compare with"), Picker("And with")]
        for picker in self.beside:
            picker.edited.connect(self.refresh)
        self.chain = TableView(session, "From the eleven to the bank", Table("plans", ()), filtered=False)
        self.chart = ChartView(session)
        self.chart.setMinimumHeight(CHART_HEIGHT)
        self._assumptions = column(gap=4)
        self._start = invitation(_HOW, self._asker.menu_button("New plan…", lambda: None, "primary"))
        self._changes = column(gap=2)
        self._workings = row((self.chain, 3), (self.chart, 2))
        self._comparing = label("Compare with", "muted", wrap=False)
        self._rename = button("Rename…", self._ask_for_name, "link")
        self._delete = button("Delete", self._delete_plan, "link")
        self._add = self._asker.menu_button("Add a change…", lambda: self._name)
        self._paper = button("Paper for the board…", self._print)
        self._adopt = button("Adopt…", self._weigh_adoption, "primary")
        self.arrange(
            self._start,
            row(
                self._comparing,
                *((picker, 2) for picker in self.beside),
                STRETCH,
                self._paper,
                self._adopt,
                gap=8,
            ),
            (self._workings, 1),
            side=(
                self._asker.menu_button("New plan…", lambda: None),
                self.plan,
                row(self._rename, self._delete, STRETCH, gap=4),
                self._add,
                self._changes,
                self._assumptions,
            ),
        )

    @property
    def subject(self) -> str | None:
        return self._name

    def show_subject(self, subject: str | Sequence[Sign]) -> None:
        if isinstance(subject, str):
            self._name = subject
            self.refresh()
        else:
            self._asker.sign([signing.player for signing in subject])

    def question(self) -> Callable[[Club], "PlansView"]:
        from manager_desk.controllers.plans.page import plans_view

        return partial(plans_view, name=self._name, beside=[picker.value() for picker in self.beside])

    def present(self, answer: "PlansView") -> None:
        self._name = answer.name
        is_open = answer.name is not None and not answer.plan.adopted_on
        self.headline.show_headline(answer.headline)
        self.plan.set_choices(answer.names)
        self.plan.set_value(answer.name)
        for number, picker in enumerate(self.beside):
            picker.set_choices({None: "No other plan"} | {name: name for name in answer.others})
            picker.setVisible(len(answer.others) > number)
        self._comparing.setVisible(bool(answer.others))
        self._start.setVisible(answer.name is None)
        self.side_panel.setVisible(answer.name is not None)
        for control in (self._rename, self._add, self._paper, self._adopt):
            control.setVisible(is_open)
        self._list_changes(answer, is_open=is_open)

        self.chain.show_rows(answer.chain.rows, answer.chain.table)
        self.chain.grid.setMinimumHeight(int(ROW_HEIGHT * (len(answer.chain.rows) + HEADER_ROWS)))
        is_wide = answer.compared > 1
        self._workings.setDirection(
            QBoxLayout.Direction.TopToBottom if is_wide else QBoxLayout.Direction.LeftToRight
        )
        self.chart.setVisible(answer.chart is not None)
        if answer.chart:
            self.chart.show_chart(answer.chart)
        clear(self._assumptions)
        for heading, text in answer.assumptions.items():
            self._assumptions.addSpacing(4)
            self._assumptions.addWidget(label(heading, "heading"))
            self._assumptions.addWidget(label(text, "muted"))

    def _list_changes(self, answer: "PlansView", *, is_open: bool) -> None:
        clear(self._changes)
        name = answer.name or ""
        for number, (change, described) in enumerate(
            zip(answer.plan.changes, answer.descriptions, strict=True)
        ):
            self._changes.addSpacing(8)
            self._changes.addWidget(label(described.title, "heading"))
            self._changes.addWidget(label(described.terms[:1].upper() + described.terms[1:], "muted"))
            if is_open:
                edit = button("Edit…", partial(self._asker.edit, name, number, change), "link")
                remove = button("Remove", partial(self.apply, remove_change(name, number)), "link")
                edit.setAccessibleName(f"Edit {described.title}")
                remove.setAccessibleName(f"Remove {described.title}")
                self._changes.addLayout(
                    row(edit, remove, STRETCH, label(answer.effects.get(number, ""), wrap=False), gap=4)
                )

    def _ask_for_name(self) -> None:
        old = self._name or ""
        dialog = FormDialog(
            self,
            self.session,
            "Rename the plan",
            [PLAN_NAME],
            lambda values: rename_plan(old, values["name"]),
            values={"name": old},
        )
        dialog.accepted.connect(lambda: self.show_subject(dialog.form.values()["name"]))
        dialog.open()

    def _delete_plan(self) -> None:
        delete = partial(self.apply, delete_plan(self._name or ""))
        if self.answer and self.answer.plan.adopted_on:
            text = "Its money and its effect on the team leave the forecasts. The squad and the prices stay."
            tell(self, "Delete an adopted plan?", text, {"Delete": delete})
        else:
            delete()

    def _print(self) -> None:
        with_reports(self, lambda reports: reports.export_plan(self, self.session, self._name or ""))

    def _weigh_adoption(self) -> None:
        from manager_desk.controllers.plans.page import adoption_edit

        self.run("Preparing", partial(adoption_edit, name=self._name or ""), self._confirm)

    def _confirm(self, adopt: Edit) -> None:
        text = (
            "Its players join or leave the squad, its prices go on the price list, and its money goes into "
            "the forecasts. Nothing is entered in the books. Undo takes it all back."
        )
        tell(self, f"Adopt “{self._name}”?", text, {"Adopt": partial(self.apply, adopt)})
