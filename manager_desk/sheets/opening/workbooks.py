"""Excel and OpenDocument workbooks, read by calamine."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from manager_desk.progress import Progress, stage
from manager_desk.sheets.cells.text import Cell
from manager_desk.sheets.grid import SHARED_VALUES, Grid, Places, Unreadable, check_size, rectangle
from manager_desk.sheets.opening.formulas import Area
from manager_desk.sheets.opening.preflight import Preflight, preflight

ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "is encrypted. Open it with its password, and save a copy without one."
_DAMAGED = "is damaged, or is not a workbook. Open it in a spreadsheet program and save it again."
_FAULTS = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError, ValueError)


def read_workbook(raw: bytes, progress: Progress) -> list[Grid]:
    try:
        checked = preflight(raw, stage(progress, 0, 0.2)) if raw.startswith(ZIP) else Preflight(raw)
        grids = _grids(checked, stage(progress, 0.2, 1))
    except (PasswordError, RuntimeError) as error:  # zipfile's word for a locked or unknown kind of part
        raise Unreadable(_DAMAGED if isinstance(error, NotImplementedError) else _ENCRYPTED) from error
    except BaseException as error:
        if not isinstance(error, _FAULTS) and type(error).__name__ != "PanicException":  # not importable
            raise
        raise Unreadable(_ENCRYPTED if "EncryptedPackage".encode("utf-16-le") in raw else _DAMAGED) from error
    if not any(grid.cells.size for grid in grids):
        raise Unreadable("is empty.")
    return grids


def _grids(checked: Preflight, progress: Progress) -> list[Grid]:
    grids: list[Grid] = []
    with CalamineWorkbook.from_filelike(io.BytesIO(checked.raw)) as book:
        listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        for number, each in enumerate(listed):
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
            check_size(sheet.height, sheet.width, sum(grid.cells.size for grid in grids))
            step = stage(progress, number / len(listed), (number + 1) / len(listed))
            grid = _with_replacements(_grid(sheet, step), checked.formulas.replacements(each.name))
            places = checked.places.get(each.name, Places())
            is_hidden = each.visible != SheetVisibleEnum.Visible
            grids.append(replace(grid, is_hidden=is_hidden, places=places))
    return grids


def _grid(sheet: CalamineSheet, progress: Progress) -> Grid:
    cells = rectangle(_rows(sheet), sheet.height, progress)
    cells = cells[len(cells) - sheet.height :]  # calamine gives the empty rows above, but not the columns
    return Grid(sheet.name, cells, *(sheet.start or (0, 0)))


def _with_replacements(grid: Grid, replacements: dict[Area, Cell]) -> Grid:
    """Formulas that calamine took for blanks may lie outside its rectangle, which then has to grow."""
    if not replacements:
        return grid
    areas = {Area(grid.top, grid.left, *grid.cells.shape): grid.cells} | replacements
    top = max(0, min(area.top for area in areas))
    left = min(area.left for area in areas)
    height = max(area.top + area.height for area in areas) - top
    width = max(area.left + area.width for area in areas) - left
    check_size(height, width)
    cells = np.full((height, width), "", dtype=object)
    for area, content in areas.items():
        cells[area.top - top :, area.left - left :][: area.height, : area.width] = content
    return Grid(grid.name, cells, top, left)


def _rows(sheet: CalamineSheet) -> Iterator[list[Cell]]:
    tidy = lru_cache(SHARED_VALUES, typed=True)(_tidy)  # untyped, TRUE would be taken for 1
    for row in sheet.iter_rows(preserve_errors=True):
        try:
            yield list(map(tidy, row))
        except TypeError:  # an error such as #REF! cannot be a key of the cache
            yield list(map(_tidy, row))


def _tidy(cell: Cell | CellError) -> Cell:
    """Text loses its trailing space, and TRUE and errors become text."""
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).rstrip() if isinstance(cell, str | bool) else cell
