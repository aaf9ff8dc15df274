"""Tables as CSV and xlsx files. Text stays text, whatever it starts with."""

import csv
import io
import re
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table, map_distinct
from manager_desk.errors import DeskError
from manager_desk.files import replacing
from manager_desk.progress import Cancelled, Progress, stage, unwatched
from manager_desk.sheets.cells.text import guarded
from manager_desk.sheets.grid import MOST_ROWS
from manager_desk.sheets.own_results import MARK, holds_facts

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

# The widths of columns, in letters.
NARROWEST = 10
WIDEST_NUMBER = 16
WIDEST = 45
ROWS_A_REPORT = 100  # of progress
_FIRST_EXCEL_DAY = pd.Timestamp("1900-03-01")  # Excel has no earlier dates that are right
_EXCEL_EPOCH = pd.Timestamp("1899-12-30")
_HEADER = {"bold": True, "bottom": 1, "bg_color": "#EEF1F0"}


class _WatchedFile(io.BytesIO):
    """Lets a job be given up while a large workbook is packed."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def write(self, chunk: Any, /) -> int:
        progress, self._progress = (
            self._progress,
            unwatched,
        )  # once it has raised, the archive must still close
        progress(0)
        self._progress = progress
        return super().write(chunk)


def save_table(table: Table, frame: pd.DataFrame, path: Path) -> None:
    """Write the table's columns as the CSV or xlsx file that the path's suffix names."""
    if path.suffix.lower() != ".csv":
        save_workbook({table: frame}, path)
        return
    marked = _marked(table)
    # Excel needs the byte-order mark to see that the file is UTF-8.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        write_csv(marked, frame, file, [column.title for column in marked.columns])


def write_csv(table: Table, frame: pd.DataFrame, file: TextIO, header: Sequence[str]) -> None:
    """With ISO dates, points for decimals and blanks for what is unknown."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(guarded, header))
    writer.writerows(zip(*(_texts(column, _values(column, frame)) for column in table.columns), strict=True))


def save_workbook(tables: Mapping[Table, pd.DataFrame], path: Path, progress: Progress = unwatched) -> None:
    """One sheet for each table."""
    with new_workbook(path, stage(progress, 1, 1)) as book:
        for number, (table, frame) in enumerate(tables.items()):
            share = stage(progress, number / len(tables), (number + 1) / len(tables))
            write_rows(add_sheet(book, _marked(table), frame), table, frame, first_row=1, progress=share)


@contextmanager
def new_workbook(path: Path, packing: Progress = unwatched) -> Iterator["Workbook"]:
    """It is packed in memory, so that a full disk never leaves XlsxWriter with a half-written archive."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with replacing(path) as draft, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        packed = _WatchedFile(packing)
        book = Workbook(packed, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        yield book
        try:
            book.close()
        except FileCreateError as error:  # its wrapping for the disk's errors
            traceback.clear_frames(error.args[0].__traceback__)  # closes the archive while `packed` is open
            raise error.args[0] from None
        except Cancelled as stop:
            traceback.clear_frames(stop.__traceback__)
            raise
        draft.write_bytes(packed.getvalue())


def add_sheet(book: "Workbook", table: Table, frame: pd.DataFrame) -> "Worksheet":
    """A sheet with the table's header, frozen, over columns that are wide enough and formatted."""
    if len(frame) >= MOST_ROWS:
        raise DeskError(f"An Excel sheet cannot hold {len(frame):,} rows. Export them as CSV.")
    sheet = book.add_worksheet(_free_name(book, table.name))
    for number, column in enumerate(table.columns):
        cells = book.add_format({"num_format": _number_format(column)})
        header = book.add_format(_HEADER | {"align": "right" if column.kind.is_numeric else "left"})
        sheet.set_column(number, number, _width(column, frame), cells)
        sheet.write_string(0, number, column.title, header)
    sheet.freeze_panes(1, 0)
    return sheet


def write_rows(
    sheet: "Worksheet", table: Table, frame: pd.DataFrame, first_row: int, progress: Progress = unwatched
) -> None:
    columns = [_cells(column, _values(column, frame)) for column in table.columns]
    for row, cells in enumerate(zip(*columns, strict=True), first_row):
        if (row - first_row) % ROWS_A_REPORT == 0:
            progress((row - first_row) / len(frame))
        for number, cell in enumerate(cells):
            if type(cell) is str:
                sheet.write_string(row, number, cell)
            elif cell == cell:
                sheet.write_number(row, number, cell)


def _marked(table: Table) -> Table:
    """A result gains an empty column, whose header keeps it from being imported as facts."""
    return (
        table
        if holds_facts(table)
        else Table(table.name, (*table.columns, Column("mark of a result", label=MARK)))
    )


def _free_name(book: "Workbook", wanted: str) -> str:
    """Excel allows a sheet's name 31 letters, and no two alike."""
    stem = re.sub(r"[\[\]:*?/\\'\s]+", " ", wanted)[:28].strip() or "Sheet"
    stem = stem[0].upper() + stem[1:]
    taken = {sheet.name.casefold() for sheet in book.worksheets()}
    return next(
        name for name in chain([stem], (f"{stem} {n}" for n in count(2))) if name.casefold() not in taken
    )


def _width(column: Column, frame: pd.DataFrame) -> int:
    longest = max(map(len, _texts(column, _values(column, frame.head(500)))), default=0)
    if column.kind.is_numeric:
        longest = min(longest + 4, WIDEST_NUMBER)  # with its separators, but not every decimal
    return min(max(NARROWEST, len(column.title) + 2, longest) + 2, WIDEST)


def _values(column: Column, frame: pd.DataFrame) -> pd.Series:
    values = column.conform(frame[column.name] if column.name in frame else pd.Series(np.nan, frame.index))
    return values.where(np.isfinite(values)) if column.kind.is_numeric else values


def _texts(column: Column, values: pd.Series) -> np.ndarray:
    return map_distinct(values, partial(_text, column), "")


def _text(column: Column, value: Any) -> str:
    if column.kind.is_numeric:
        return np.format_float_positional(value + 0.0, 15, fractional=False, trim="-")
    if column.kind is Kind.DATE:
        return f"{value:%Y-%m-%d}"
    return ("yes" if value else "") if column.kind is Kind.FLAG else guarded(value)


def _cells(column: Column, values: pd.Series) -> list[Any]:
    """Numbers and text, with NaN for a blank."""
    if column.kind is Kind.DATE:
        days = (values - _EXCEL_EPOCH).dt.days.astype("float64").astype(object)
        return days.mask(values < _FIRST_EXCEL_DAY, _texts(column, values)).tolist()
    return values.map({True: "yes"}).tolist() if column.kind is Kind.FLAG else values.tolist()


def _number_format(column: Column) -> str:
    if column.kind is Kind.DATE:
        return "d mmm yyyy"
    if not column.kind.is_numeric:
        return "@"  # so that "2025-26" typed there does not become a date
    if column.decimals is None and column.kind is Kind.NUMBER:
        return "General"
    decimals = 2 * (column.kind is Kind.MONEY) if column.decimals is None else column.decimals
    digits = f"0.{'0' * decimals}".rstrip(".")
    return f"{digits}%" if column.kind is Kind.SHARE else f"#,##{digits}"
