"""What the Attendance pages share: a headline, a table, and questions about its rows."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from manager_desk.controllers.attendance.forms import ADVANCE_COUNT
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.engine.columns import Column, Table
from manager_desk.records.edits import Edit
from manager_desk.records.tickets import set_advance_sales
from manager_desk.ui.page import Page
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

V = TypeVar("V", bound=CrowdView)


class CrowdPage(Page[V]):
    def __init__(self, session: Session, table: Table | None = None, *, filtered: bool = False) -> None:
        super().__init__(session)
        self.table = TableView(session, self.id.title, table or Table("", ()), filtered=filtered)

    def present(self, answer: V) -> None:
        self.headline.show_headline(answer.headline)
        self.table.title.setText(answer.sheet.title)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)

    def _count_sales(self) -> None:
        words = (
            "Give the total sold by that day, as often as you like. The forecast learns from earlier matches "
            "how many more come. A blank takes that day's count away."
        )
        save = partial(set_advance_sales, day=self.session.today)
        self._ask_about_match("Advance sales for", ADVANCE_COUNT, save, words)

    def _ask_about_match(
        self,
        title: str,
        columns: tuple[Column, ...],
        to_edit: Callable[[int, dict[str, Any]], Edit],
        words: str,
    ) -> None:
        """About the chosen match, or else the first in the table."""
        if self.answer is None or self.answer.sheet.rows.empty:
            self.message.say("There is no home match in the table.")
            return
        rows = self.answer.sheet.rows
        chosen = self.table.grid.current_id
        match_id = int(chosen if chosen in rows.index else rows.index[0])
        values = {name: rows[name][match_id] for name in rows.columns}
        values["counted_on"] = min(values["date"].date(), self.session.today)  # for a count of sales
        title = f"{title} {values['away']}, {self.session.formats.day(values['date'])}"
        save = partial(to_edit, match_id)
        FormDialog(self, self.session, title, columns, save, values=values, introduction=words).open()
