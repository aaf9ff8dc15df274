"""The four ratios by which a club's finances are usually judged."""

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import month_number
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.projection import financial_years, projected_matches, projection
from manager_desk.records.club import Club, remembered

RATIOS = Table(
    "ratios",
    (
        Column("year"),
        Column("wages", Kind.SHARE, "Wages to turnover", "Mark a line as Wages to see it"),
        Column("margin", Kind.SHARE, "Operating margin", "It needs income in the books", decimals=1),
        Column("per_spectator", Kind.MONEY, "Income per spectator", "It needs the year's home crowds"),
        Column("months", Kind.NUMBER, "Months of cash at year end", "It needs a bank balance", decimals=1),
    ),
)


@remembered
def ratios(club: Club) -> Sheet:
    """By financial year. Months of cash are the closing balance ÷ the year's mean monthly payments."""
    projected, names, home = projection(club), financial_years(club), projected_matches(club)
    years, balance, since = np.array(list(names)), bank(club).balance, bank(club).since
    spans, flows = projected.spans(years, years + 12), projected.weights("cash")

    def positive(amounts: np.ndarray | pd.Series) -> np.ndarray:
        return np.where(amounts > 0, amounts, np.nan)

    income, wages, result = (
        projected.expected(projected.weights(key), spans) for key in ("income", "wages", "result")
    )
    payments = projected.expected((-flows).clip(0), spans) / (spans.sum(axis=0) * projected.books.step)
    played = month_number(home.date).where(lambda month: month >= projected.books.first)
    spectators = home.crowd.groupby(calendar(club).start_of(played, 12)).sum().reindex(years)
    turn = projected.books.month_of(projected.books.period_of(bank(club).day) + 1)  # the end of its period
    at_turn = (balance or 0) + flows_since_balance(club).expected(flows, projected.spans(since, turn))
    closing = at_turn + projected.expected(flows, projected.spans(turn, years + 12))
    near_balance = (years + 24 > since) & (balance is not None)  # it is not traced back more than a year
    rows = {
        "year": names.values(),
        "wages": positive(wages) / positive(income),
        "margin": result / positive(income),
        "per_spectator": (positive(income) / positive(spectators)).round(2),
        "months": np.where(near_balance, closing, np.nan) / positive(payments),
    }
    return Sheet("Ratios by year", RATIOS, pd.DataFrame(rows, years))


def ratio_figures(club: Club, year: int) -> tuple[Figure, ...]:
    rows, formats = ratios(club).rows.reindex([year, year - 12]), club.formats
    figures = []
    for column in RATIOS.columns[1:]:
        now, before = (formats.cell(column, value) for value in rows[column.name])
        note = column.help if not now else f"{before} the year before" if before else ""
        figures.append(Figure(column.title, now or "–", note))
    return tuple(figures)
