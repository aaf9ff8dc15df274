"""The rows behind a figure of the management accounts."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.finance.management_accounts import MEASURE_TITLES, period_names
from manager_desk.controllers.finance.statement import statement_rows
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import month_number
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.management_accounts import management_accounts
from manager_desk.queries.finance.sources import rows_behind
from manager_desk.records.club import Club

SOURCES = Table(
    "rows behind a figure",
    (
        Column("when"),
        Column("line"),
        Column("description"),
        Column("actual", Kind.MONEY),
        Column("budget", Kind.MONEY),
        Column("variance", Kind.MONEY),
        Column("source", label="From"),
    ),
)


@dataclass(frozen=True)
class Sources:
    sentence: str
    sheet: TitledTable


def sources(club: Club, month: int, key: str, column: str) -> Sources:
    """Behind the figure in that row and column."""
    found = management_accounts(club, month)
    row = next(row for row in found.rows if row.key == key)
    rows = rows_behind(club, found, row, column)
    rows = rows.assign(when=_when(club, rows), source=_source(rows))
    table = SOURCES.only(*(name for name in SOURCES.names if name in rows and rows[name].notna().any()))
    periods = period_names(club, found.months_behind(column)[:: found.step])
    measure = MEASURE_TITLES[column.removeprefix("period_").removeprefix("to_date_")].lower()
    figure = club.formats.money(found.figures[column][key], exact=True)
    sentence = f"{statement_rows(found.rows).line[key]}, {periods}, {measure}: {figure}"
    return Sources(sentence, TitledTable("The rows behind it", table if len(rows) else SOURCES, rows))


def _when(club: Club, rows: pd.DataFrame) -> list[str]:
    months = calendar(club)
    return [
        club.formats.day(day) if is_transaction else months.name(month_number(day), months.step)
        for day, is_transaction in zip(rows.date, rows.is_transaction, strict=True)
    ]


def _source(rows: pd.DataFrame) -> list[str]:
    return [
        "The books" if pd.isna(sheet) else sheet if pd.isna(row) else f"Row {row:.0f} of {sheet}"
        for sheet, row in zip(rows.sheet, rows.sheet_row, strict=True)
    ]
