"""Cells on the clipboard, as spreadsheets exchange them."""

import csv
import io
from collections.abc import Iterable

from PySide6.QtGui import QGuiApplication

from manager_desk.errors import DeskError
from manager_desk.sheets.cells.text import unguarded


def copy_cells(lines: Iterable[Iterable[str]]) -> None:
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(lines)
    QGuiApplication.clipboard().setText(text.getvalue())


def copied_cells() -> list[list[str]]:
    text = io.StringIO(QGuiApplication.clipboard().text(), newline="")
    try:
        return [list(map(unguarded, line or [""])) for line in csv.reader(text, "excel-tab")]
    except csv.Error as error:
        raise DeskError("The clipboard does not hold cells from a spreadsheet.") from error
