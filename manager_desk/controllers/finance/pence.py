"""Tables of money in which the figures shown add up, or which say why they may not."""

from dataclasses import replace
from typing import TypeVar

import pandas as pd

from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Kind
from manager_desk.formats import Formats

LARGEST_WITH_PENCE = 1e6  # a row of larger amounts would not fit

Sheet = TypeVar("Sheet", bound=TitledTable)


def with_pence(formats: Formats, sheet: Sheet) -> Sheet:
    """In each column that has any, if they fit."""
    amounts = _amounts(sheet)
    if (amounts >= LARGEST_WITH_PENCE).any(axis=None):
        return without_pence(formats, sheet)
    return _with_decimals(sheet, 2 * (amounts % 1 > 0).any())


def without_pence(formats: Formats, sheet: Sheet) -> Sheet:
    """For a table that holds a forecast. If any amount is rounded, the title says so."""
    amounts = _amounts(sheet)
    if (amounts % 1 > 0).any(axis=None):
        sheet = replace(sheet, title=f"{sheet.title}, to the nearest {formats.money(1)}")
    return _with_decimals(sheet, pd.Series(0, amounts.columns))


def _amounts(sheet: TitledTable) -> pd.DataFrame:
    names = [column.name for column in sheet.table.columns if column.kind is Kind.MONEY]
    return sheet.rows[names].astype(float).abs().round(2)


def _with_decimals(sheet: Sheet, decimals: pd.Series) -> Sheet:
    columns = (
        replace(each, decimals=int(decimals[each.name])) if each.name in decimals else each
        for each in sheet.table.columns
    )
    return replace(sheet, table=replace(sheet.table, columns=tuple(columns)))
