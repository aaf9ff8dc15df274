"""The ways into the import dialog."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.importing.typed_squad import squad_table
from manager_desk.importing.folders import SUFFIXES
from manager_desk.importing.sources import open_again, open_clipboard, open_files
from manager_desk.sheets.opening.texts import DETECTED
from manager_desk.ui.importing.dialog import ImportDialog
from manager_desk.ui.importing.text_box import TextBoxDialog
from manager_desk.ui.parts.dialogs import ask_folder, ask_open_paths
from manager_desk.ui.session import Session

SPREADSHEETS = f"Spreadsheets, statements and calendars (*{' *'.join(SUFFIXES)});;All files (*)"
FIXTURES_EXAMPLE = "Sat 9 Aug 2025\tH\tEastby United\tW 2-1\nSat 16 Aug 2025\tA\tWestby Town\t3pm"
SQUAD_EXAMPLE = "1 Tom Ash, goalkeeper\n4 Kit Oak CB\n9 Sam Okoro ST/LW\nBo Lind"


def choose_files(parent: QWidget, session: Session) -> None:
    if paths := ask_open_paths(parent, "Import spreadsheets", SPREADSHEETS):
        import_files(parent, session, paths)


def choose_folder(parent: QWidget, session: Session) -> None:
    if folder := ask_folder(parent, "Import a folder of spreadsheets", "imports"):
        import_files(parent, session, [folder])


def import_files(parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
    ImportDialog(parent, session, partial(open_files, files=dict.fromkeys(paths, DETECTED))).open()


def import_clipboard(parent: QWidget, session: Session) -> None:
    _of_text(parent, session, QGuiApplication.clipboard().text()).open()


def paste_fixtures(parent: QWidget, session: Session) -> None:
    advice = (
        "On your league's site, select the list of fixtures and results, copy it, and paste it here. "
        "A league table can be pasted in the same way."
    )
    TextBoxDialog(
        parent, "Paste the fixtures", advice, FIXTURES_EXAMPLE, lambda box, text: _of_text(box, session, text)
    ).open()


def type_squad(parent: QWidget, session: Session) -> None:
    advice = "A line for each player. A shirt number may come before the name, and positions after it."
    TextBoxDialog(
        parent,
        "Type the squad",
        advice,
        SQUAD_EXAMPLE,
        lambda box, text: _of_text(box, session, squad_table(text)),
    ).open()


def refresh(parent: QWidget, session: Session) -> None:
    ImportDialog(parent, session, open_again, is_refresh=True).open()


def _of_text(parent: QWidget, session: Session, text: str) -> ImportDialog:
    return ImportDialog(parent, session, partial(open_clipboard, text=text))
