"""An empty workbook for each table, with a line of help and an example under its header."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from manager_desk.engine.columns import Kind, Table
from manager_desk.sheets.sheet import Sheet
from manager_desk.sheets.writing import add_sheet, new_workbook, write_rows
from manager_desk.shipped import RESOURCES

_HELP = {"italic": True, "font_color": "#666666", "font_size": 9, "text_wrap": True, "valign": "top"}
_HELP_HEIGHT = 64
_ROWS_WITH_LISTS = 5000


def save_template(table: Table, path: Path) -> None:
    example = table.conform(pd.DataFrame([_example(table.name)]))
    with new_workbook(path) as book:
        sheet = add_sheet(book, table, example)
        style = book.add_format(_HELP)
        sheet.set_row(1, _HELP_HEIGHT)
        for number, column in enumerate(table.columns):
            sheet.write_string(1, number, column.help, style)
            if column.kind is Kind.CHOICE:
                sheet.data_validation(
                    2, number, _ROWS_WITH_LISTS, number, {"validate": "list", "source": list(column.choices)}
                )
        write_rows(sheet, table, example, first_row=2)


def guidance_rows(sheet: Sheet) -> pd.Series:
    """Which rows are a template's help, or its example left as it was."""
    first = sheet.table.columns[0]
    found = sheet.cells(first.name) == first.help
    for name, value in _example(sheet.table.name).items():
        if "Example" in str(value):
            found |= found.any() & (sheet.cells(name) == value)
    return found


@cache
def _example(table: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "templates.toml").read_text(encoding="utf-8")).get(table, {})
