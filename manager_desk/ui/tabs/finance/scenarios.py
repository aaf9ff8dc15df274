"""Saved what-ifs, side by side."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from manager_desk.controllers.finance.scenarios import Scenarios, presets, scenarios
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.forecasting import SCENARIOS
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView

_EDITS = RowEdits(SCENARIOS)


class ScenariosPage(Page[Scenarios]):
    id = PageId.SCENARIOS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = SheetView(session, "Scenarios compared")
        self.table.add_action("Edit…", self._edit, as_button=True)
        self.table.add_action("Delete", self._delete, as_button=True)
        self.table.grid.row_activated.connect(self._edit)
        starters = [button(f"{name}…", partial(self._add, name)) for name in presets()]
        note = "Promotion and relegation start from what they did to J.League clubs. Put in your own figures."
        self.arrange(
            (self.chart, 6),
            (self.table, 5),
            side=(
                label("Add a scenario", "heading"),
                *starters,
                button("Something else…", partial(self._add, "")),
                label(note, "muted"),
            ),
        )

    def question(self) -> Callable[[Club], Scenarios]:
        return scenarios

    def present(self, answer: Scenarios) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.show_sheet(answer.sheet)

    def _add(self, name: str) -> None:
        if self.answer:
            self._ask(self.answer.starting_values.get(name, {}), lambda values: _EDITS.edit({}, [values]))

    def _edit(self) -> None:
        if self.answer and (row := self._chosen()):
            self._ask(
                {str(name): cell for name, cell in self.answer.sheet.rows.T[row].items()},
                lambda values: _EDITS.edit({row: values}),
            )

    def _delete(self) -> None:
        if row := self._chosen():
            self.apply(_EDITS.delete([row]))

    def _chosen(self) -> int | None:
        row = self.table.grid.current_id
        self.table.message.say("" if row else "Choose one of your scenarios in the table first.")
        return row

    def _ask(self, values: Mapping[str, Any], to_edit: Callable[[dict[str, Any]], Edit]) -> None:
        introduction = "A fall is a negative number. Leave blank whatever stays the same."
        FormDialog(
            self,
            self.session,
            "Scenario",
            SCENARIOS.columns,
            to_edit,
            values=values,
            introduction=introduction,
        ).open()
