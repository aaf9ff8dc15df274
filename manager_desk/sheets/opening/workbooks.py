"""Excel and OpenDocument workbooks, read by calamine."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
)

from manager_desk.progress import Progress, stage
from manager_desk.sheets.cells.text import UNSAVED, Cell
from manager_desk.sheets.grid import SHARED_VALUES, Grid, Unreadable, check_size, rectangle
from manager_desk.sheets.opening.survey import Area, survey

ZIP, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "is encrypted. Open it with its password, and save a copy without one."
_DAMAGED = "is damaged, or is not a workbook. Open it in a spreadsheet program and save it again."
_FAULTS = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError, ValueError)


def read_workbook(raw: bytes, progress: Progress) -> list[Grid]:
    try:
        unsaved = survey(raw, stage(progress, 0, 0.2)) if raw.startswith(ZIP) else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            grids: list[Grid] = []
            for number, name in enumerate(names):
                step = stage(stage(progress, 0.2, 1), number / len(names), (number + 1) / len(names))
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                check_size(sheet.height, sheet.width, sum(grid.cells.size for grid in grids))
                grids.append(_grid(sheet, unsaved.get(name, []), step))
    except (PasswordError, RuntimeError) as error:  # zipfile's word for a locked or unknown kind of part
        raise Unreadable(_DAMAGED if isinstance(error, NotImplementedError) else _ENCRYPTED) from error
    except BaseException as error:
        if not isinstance(error, _FAULTS) and type(error).__name__ != "PanicException":  # not importable
            raise
        raise Unreadable(_ENCRYPTED if "EncryptedPackage".encode("utf-16-le") in raw else _DAMAGED) from error
    if not any(grid.cells.size for grid in grids):
        raise Unreadable("is empty.")
    return grids


def _grid(sheet: CalamineSheet, unsaved: list[Area], progress: Progress) -> Grid:
    top, left = sheet.start or (0, 0)
    cells = rectangle(_rows(sheet), sheet.height, progress)
    cells = cells[len(cells) - sheet.height :]  # calamine gives the empty rows above, but not the columns
    for area in unsaved:
        cells[_span(area.top - top, area.height), _span(area.left - left, area.width)] = UNSAVED
    return Grid(sheet.name, cells, top, left)


def _span(start: int, length: int) -> slice:
    return slice(max(0, start), max(0, start + length))


def _rows(sheet: CalamineSheet) -> Iterator[list[Cell]]:
    tidy = lru_cache(SHARED_VALUES, typed=True)(_tidy)  # untyped, TRUE would be taken for 1
    for row in sheet.iter_rows(preserve_errors=True):
        yield [cell.value if type(cell) is CellError else tidy(cell) for cell in row]


def _tidy(cell: Cell) -> Cell:
    """Text loses its trailing space, and TRUE becomes text."""
    return str(cell).rstrip() if isinstance(cell, str | bool) else cell
