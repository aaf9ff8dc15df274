"""What several finance pages share."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Table
from manager_desk.records.forecasting import KNOWN_CHANGES, add_known_change
from manager_desk.ui.parts.basics import row
from manager_desk.ui.parts.fields import Entry, Field, Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.headline import FigureCard
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

_CHANGES = {
    "set": "It will be this amount each period",
    "end": "It ends",
    "one-off": "A one-off, past or to come",
}


class SheetView(TableView):
    """A table whose title and columns come with each answer."""

    def __init__(self, session: Session, name: str, *, filtered: bool = False) -> None:
        super().__init__(session, name, Table(name, ()), filtered=filtered)

    def show_sheet(self, sheet: TitledTable) -> None:
        self.title.setText(sheet.title)
        self.show_rows(sheet.rows, sheet.table)


def ask_what_is_known(
    parent: QWidget, session: Session, lines: Mapping[int, str], line_id: int | None = None
) -> None:
    introduction = "This wins over the forecast. A past one-off is left out of what the forecast learns from."
    dialog = FormDialog(
        parent, session, "What you already know", (), add_known_change, introduction=introduction
    )
    until = Entry(session, KNOWN_CHANGES["until"])
    until.setPlaceholderText("For good")
    fields: dict[str, Field] = {
        "line_id": Picker("Line", lines),
        "change": Picker("Change", _CHANGES),
        "until": until,
    }
    for column in KNOWN_CHANGES.columns:
        dialog.form.add(column, fields.get(column.name))
    dialog.form.set_values({"line_id": line_id, "since": session.desk.today})
    fields["line_id"].setFocus()
    dialog.open()


class FigureRow(QWidget):
    """Large figures that stand beside a table, where a headline's would push it down."""

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[FigureCard] = []
        self._row = row()
        self.setLayout(self._row)

    def show_figures(self, figures: Sequence[Figure]) -> None:
        while len(self._cards) < len(figures):
            self._cards.append(FigureCard())
            self._row.addWidget(self._cards[-1], 1)
        for card, figure in zip_longest(self._cards, figures):
            card.setVisible(figure is not None)
            if figure:
                card.show_figure(figure)
