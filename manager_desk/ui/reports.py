"""The reports under File > Export."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from manager_desk.controllers import reports
from manager_desk.controllers.reports.board_pack import LONGEST_COMMENT
from manager_desk.controllers.reports.contents import SECTIONS
from manager_desk.records.club import Club
from manager_desk.ui.parts import exporting
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.dialogs import Dialog, ask_folder, ask_save_path
from manager_desk.ui.parts.fields import Tick
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session

PDF = {".pdf": "PDF"}


def export_board_pack(parent: QWidget, session: Session) -> None:
    """Every section, with nothing confidential."""
    _export(parent, session, "board pack", PDF, reports.write_board_pack)


def choose_board_pack(parent: QWidget, session: Session) -> None:
    BoardPackDialog(parent, session).open()


def export_brief(parent: QWidget, session: Session) -> None:
    _export(parent, session, "match-day brief", PDF, reports.write_brief)


def export_workbook(parent: QWidget, session: Session) -> None:
    _export(parent, session, "tables", {".xlsx": "Excel workbook"}, reports.write_workbook)


def export_charts(parent: QWidget, session: Session) -> None:
    if folder := ask_folder(parent, "Export all charts to a folder"):
        exporting.write_to(session, parent, folder, partial(reports.write_charts, Club(session.desk)))


class BoardPackDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Board pack")
        self._parent = parent
        self._session = session
        self._sections = {tab: Tick(title) for tab, title in SECTIONS.items()}
        for tick in self._sections.values():
            tick.set_value(True)
        self._confidential = Tick("Include named players' wages and verdicts")
        self._comment = QPlainTextEdit(placeholderText="It goes on the summary page", tabChangesFocus=True)
        self._comment.setAccessibleName("Your comment")
        self._comment.setFixedHeight(120)
        self._message = Message()
        save = button("Save as PDF…", self._save, "primary")
        save.setDefault(True)
        self.setLayout(
            column(
                label("Board pack", "sentence"),
                label("A page of summary, then the sections that you tick.", "muted"),
                row(*self._sections.values(), STRETCH, gap=16),
                column(label("Your comment", "muted"), self._comment, gap=4),
                self._confidential,
                self._message,
                row(STRETCH, button("Cancel", self.reject), save, gap=8),
                margin=20,
            )
        )
        save.setFocus()

    def _save(self) -> None:
        comment = self._comment.toPlainText()
        if len(comment) > LONGEST_COMMENT:
            self._message.say(f"The comment can have up to {LONGEST_COMMENT:,} characters.", "bad")
            return
        ticked = tuple(tab for tab, tick in self._sections.items() if tick.value())
        choices = reports.PackChoices(ticked, comment, self._confidential.value())
        write = partial(reports.write_board_pack, choices=choices)
        if _export(self._parent, self._session, "board pack", PDF, write):
            self.accept()


def _export(
    parent: QWidget,
    session: Session,
    what: str,
    kinds: Mapping[str, str],
    write: Callable[[Club, Path], object],
) -> bool:
    """Whether the user named a file."""
    club = Club(session.desk)
    name = f"{club.name} {what} {session.desk.today}"
    if path := ask_save_path(parent, f"Export the {what}", name, kinds):
        exporting.write_to(session, parent, path, partial(write, club))
    return path is not None
