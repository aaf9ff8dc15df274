"""The ways into the import dialog."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from manager_desk.importing.sources import open_again, open_clipboard, open_files
from manager_desk.sheets.opening.texts import DETECTED
from manager_desk.ui.importing.dialog import ImportDialog
from manager_desk.ui.parts.dialogs import ask_open_paths
from manager_desk.ui.session import Session

SPREADSHEETS = (
    "Spreadsheets, statements and calendars (*.xlsx *.xlsm *.xlsb *.xls *.ods *.csv *.tsv *.txt *.rtf *.html"
    " *.htm *.ofx *.qfx *.qif *.sta *.mt940 *.940 *.xml *.ics);;All files (*)"
)


def choose_files(parent: QWidget, session: Session) -> None:
    if paths := ask_open_paths(parent, "Import spreadsheets", SPREADSHEETS):
        import_files(parent, session, paths)


def import_files(parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
    ImportDialog(parent, session, partial(open_files, files=dict.fromkeys(paths, DETECTED))).open()


def import_clipboard(parent: QWidget, session: Session) -> None:
    ImportDialog(parent, session, partial(open_clipboard, text=QGuiApplication.clipboard().text())).open()


def refresh(parent: QWidget, session: Session) -> None:
    ImportDialog(parent, session, open_again, is_refresh=True).open()
