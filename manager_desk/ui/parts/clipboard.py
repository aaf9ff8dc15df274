"""Cells on the clipboard, as spreadsheets exchange them."""

import csv
import io
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtGui import QGuiApplication

from manager_desk.engine.columns import Column, map_distinct
from manager_desk.errors import DeskError
from manager_desk.formats import Formats
from manager_desk.sheets.cells.text import guarded, unguarded
from manager_desk.sheets.typed import as_typed


def as_clipboard_text(columns: Iterable[tuple[Column, np.ndarray]], formats: Formats) -> str:
    def copied(column: Column, value: Any) -> str:
        text = as_typed(column, value, formats)
        return text if column.kind.is_numeric else guarded(text)

    texts = (
        map_distinct(pd.Series(cells), partial(copied, column), "").tolist() for column, cells in columns
    )
    lines = io.StringIO()
    csv.writer(lines, "excel-tab", lineterminator="\n").writerows(zip(*texts, strict=True))
    return lines.getvalue()


def copied_cells() -> list[list[str]]:
    text = io.StringIO(QGuiApplication.clipboard().text(), newline="")
    try:
        return [list(map(unguarded, line or [""])) for line in csv.reader(text, "excel-tab")]
    except csv.Error as error:
        raise DeskError("The clipboard does not hold cells from a spreadsheet.") from error
