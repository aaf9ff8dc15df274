"""The dialog into which a league table is pasted."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from manager_desk.controllers.league.pasting import LeagueClubs, Pairing, paste_table
from manager_desk.errors import DeskError
from manager_desk.records.edits import Edit
from manager_desk.records.seasons.tables import PASTED_TABLES
from manager_desk.ui.parts.basics import column, holder, label, scrolling, tab_through
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.session import Session

TAB_STOP = 40  # pixels: room for a figure, where Qt's usual stop would push the points out of sight


class PasteDialog(FormDialog):
    """Names that the club file spells another way are paired under the table, as soon as it is pasted."""

    def __init__(self, parent: QWidget, session: Session, league: LeagueClubs) -> None:
        super().__init__(
            parent,
            session,
            f"Paste the {league.season} league table",
            [PASTED_TABLES["date"]],
            self._edit,
            values={"date": session.desk.today},
            introduction="A line for each club, with at least its name, matches played and points. "
            "Results that you enter for later days are added on top.",
        )
        self._league = league
        self._pickers: dict[str, Picker] = {}
        self._chosen: dict[str, str | None] = {}  # by the user, which outlasts a correction to the text
        self._text = QPlainTextEdit(
            placeholderText="1  Eastby  21  14  4  3  38  9  +29  46",
            tabChangesFocus=True,
            lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap,
            tabStopDistance=TAB_STOP,
        )
        self._text.setAccessibleName("League table")
        self._text.textChanged.connect(self._pair)
        self._rows = QFormLayout(verticalSpacing=4, horizontalSpacing=16)
        self._rows.setContentsMargins(0, 0, 4, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        advice = label("Which of your clubs is each of these? Check them before you save.", "heading")
        self._names = holder(column(advice, (scrolling(holder(self._rows)), 1), gap=6))
        self._names.hide()
        self.body.insertWidget(2, self._text, 100)  # these two take the spare room
        self.body.insertWidget(3, self._names, 100)
        self.resize(680, 620)
        self._text.setFocus()

    def _pair(self) -> None:
        pairing = Pairing({}, [])
        with suppress(DeskError):  # it may be half typed, and Save says what is wrong
            pairing = self._league.pair(self._text.toPlainText())
        while self._rows.rowCount():
            self._rows.removeRow(0)
        self._pickers = {name: self._add_row(name, pairing) for name in pairing.suggested}
        self._names.setVisible(bool(self._pickers))
        self.form.refuse(None)
        tab_through(self._text, *self._pickers.values(), *self.form.fields.values())

    def _add_row(self, name: str, pairing: Pairing) -> Picker:
        picker = Picker(f"{name} is", {None: "None of them", **{club: club for club in pairing.clubs}})
        picker.set_value(self._chosen.get(name, pairing.suggested[name]))
        picker.edited.connect(lambda: self._chosen.update({name: picker.value()}))
        self._rows.addRow(label(name, wrap=False), picker)
        return picker

    def _edit(self, values: dict[str, Any]) -> Edit:
        pairs = {name: picker.value() for name, picker in self._pickers.items() if picker.value()}
        return paste_table(self._league, values["date"], self._text.toPlainText(), pairs)
