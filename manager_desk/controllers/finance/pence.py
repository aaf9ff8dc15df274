"""Tables of money in which the figures shown add up."""

from dataclasses import replace
from typing import TypeVar

from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Kind
from manager_desk.formats import Formats

LARGEST_WITH_PENCE = 1e6  # a row of larger amounts would not fit

Sheet = TypeVar("Sheet", bound=TitledTable)


def with_pence(formats: Formats, sheet: Sheet) -> Sheet:
    """In each column that has any. Where they would not fit, the title says that the amounts are rounded."""
    table = sheet.table
    names = [column.name for column in table.columns if column.kind is Kind.MONEY]
    amounts = sheet.rows[names].astype(float).abs().round(2)
    has_pence = (amounts % 1 > 0).any()
    fits = not (amounts >= LARGEST_WITH_PENCE).any(axis=None)
    columns = (
        replace(each, decimals=2 if fits and has_pence[each.name] else 0) if each.name in names else each
        for each in table.columns
    )
    title = (
        sheet.title if fits or not has_pence.any() else f"{sheet.title}, to the nearest {formats.money(1)}"
    )
    return replace(sheet, title=title, table=replace(table, columns=tuple(columns)))
