"""The Year end page: actual plus forecast against the budget."""

from dataclasses import dataclass
from functools import partial
from statistics import NormalDist

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.bars import gap_chart
from manager_desk.charts.finance.paths import year_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import cautions, line_names
from manager_desk.controllers.finance.wording import TOTALS, about, better_or_worse, likely, tone_of
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.projection import Projection
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import Calendar, calendar
from manager_desk.queries.finance.projection import financial_years, projection
from manager_desk.records.club import Club, remembered

LINES_CHARTED = 7
LARGEST_WITH_PENCE = 1e6  # five columns of more would not fit
_YARDSTICKS = {"budget": "budget", "last_year": "last year"}


@dataclass(frozen=True)
class YearEnd:
    headline: Headline
    charts: tuple[Chart, ...]
    sheet: Sheet
    year: int  # its first month
    income: float
    costs: float
    result: float
    low: float
    high: float
    deviation: float
    gap: float | None  # how much better than budget


def chance_of_profit(profit: float, deviation: float) -> float:
    return NormalDist().cdf(profit / deviation) if deviation > 0 else float(profit >= 0)


def year_end(club: Club, year: int | None = None) -> YearEnd:
    """By default, of the financial year that is under way in the books."""
    return _year_end(club, year if year in financial_years(club) else calendar(club).year)


@remembered
def _year_end(club: Club, year: int) -> YearEnd:
    projected, months = projection(club), calendar(club)
    weights, name = projected.weights("result"), months.name(year, 12)
    if not weights.any():
        raise NeedsData("No line is income or a cost yet. Say what each line is on the Books page.", "ledger")
    budget = projected.books.budget.reindex(columns=range(max(year, projected.books.first), year + 12))
    rows = _lines(projected, year, budget)
    against = "budget" if rows.budget.notna().any() else "last_year"
    yardsticks = rows[against].fillna(0) if rows[against].notna().any() else np.nan
    rows["gap"] = ((rows.year - yardsticks) * rows.sign).round(2) + 0.0  # never −0
    lines = rows.drop(list(TOTALS)).sort_values("gap", ascending=False, kind="stable", key=abs)
    path = _path(projected, months, year, budget)
    charts = [year_chart(f"Result so far through {name}", path)]
    if len(largest := lines[lines.gap.abs() > 0].head(LINES_CHARTED)):
        title = f"Better or worse than {_YARDSTICKS[against]}"
        gaps = gap_chart(title, largest.line.tolist(), largest.gap.to_numpy())
        charts = [*charts, gaps] if len(path) > 1 else [gaps]  # yearly accounts have no path to show
    deviation = float(projected.deviation(weights, projected.spans(year, year + 12))[0])
    notices = cautions(club) + _part_year(months, year, budget)
    return YearEnd(
        Headline(*_summary(months, year, rows, against, path.iloc[-1], deviation), notices),
        tuple(charts),
        Sheet(f"{name} line by line", _table(against, rows), pd.concat([rows.loc[list(TOTALS)], lines])),
        year,
        income=rows.year["income"],
        costs=rows.year["cost"],
        result=rows.year["result"],
        low=path.low.iloc[-1],
        high=path.high.iloc[-1],
        deviation=deviation,
        gap=rows.gap["result"] if against == "budget" else None,
    )


def _summary(
    months: Calendar, year: int, rows: pd.DataFrame, against: str, ending: pd.Series, deviation: float
) -> tuple[str, tuple[Figure, ...]]:
    formats, yardstick = months.formats, _YARDSTICKS[against]
    result, gap = rows.year["result"], rows.gap["result"]
    outcome = f"a {'profit' if result >= 0 else 'loss'} of {about(formats, abs(result))}"
    sentence = f"{months.name(year, 12)} {'should end' if ending.ahead else 'ended'} with {outcome}"
    figures = [
        Figure("Result", about(formats, result), likely(formats, ending.low, ending.high), tone_of(result))
    ]
    if pd.notna(gap):
        sentence += f", {better_or_worse(formats, gap)} than {yardstick}"
        was = f"{yardstick}: {about(formats, rows[against]['result'])}"
        figures.append(Figure(f"Against {yardstick}", about(formats, gap, signed=True), was))
    figures.append(
        Figure("Income", about(formats, rows.year["income"]), f"costs: {about(formats, rows.year['cost'])}")
    )
    if ending.ahead:
        figures.append(Figure("Chance of a profit", formats.chance(chance_of_profit(result, deviation))))
    return f"{sentence}.", tuple(figures)


def _part_year(months: Calendar, year: int, budget: pd.DataFrame) -> tuple[Notice, ...]:
    """`budget` has a column for each month of the year that the books reach."""
    if budget.columns[0] > year:
        first = months.month(budget.columns[0])
        return (Notice(f"The books begin in {first}, so this is only part of the year."),)
    if budget.notna().any().nunique() > 1:
        return (Notice("The budget covers only part of this year.", "warning", PageId.BOOKS),)
    return ()


def _path(projected: Projection, months: Calendar, year: int, budget: pd.DataFrame) -> pd.DataFrame:
    """The result and the budget from the start of the year to the end of each of its periods."""
    weights, ends = projected.weights("result"), budget.columns.to_numpy()[:: months.step] + months.step
    planned = (weights @ budget.fillna(0).to_numpy()).cumsum()[months.step - 1 :: months.step]
    return pd.DataFrame(projected.band(weights, projected.spans(year, ends))._asdict()).assign(
        name=[months.month(end - 1) for end in ends],
        ahead=ends > months.open_from,
        budget=planned if budget.notna().any(axis=None) else np.nan,
    )


def _lines(projected: Projection, year: int, budget: pd.DataFrame) -> pd.DataFrame:
    """The three totals, then each line that counts in the result. `sign` is 1 where more is better."""
    books, signs = projected.books, projected.weights("result")
    turn = np.clip(books.month_of(books.closed), year, year + 12)
    spans = projected.spans([year, turn, year - 12], [turn, year + 12, year])
    booked, to_come, before = (projected.amounts @ spans).T.round(2)
    entered = np.nan_to_num(books.values[:, : len(spans)])
    begun = entered @ spans[: entered.shape[1], 1]  # in periods that are not finished
    booked, to_come = booked + begun, to_come - begun
    figures = pd.DataFrame(
        {
            "booked": booked,
            "to_come": to_come,
            "year": booked + to_come,
            "last_year": before if year - 12 >= books.first else np.nan,
            "budget": budget.sum(axis=1, min_count=1).round(2),
        }
    )
    totals = pd.DataFrame({key: projected.weights(key) @ figures.fillna(0) for key in TOTALS}).T
    totals.loc[:, figures[signs != 0].isna().all()] = np.nan
    lines = figures.assign(line=line_names(books.lines), side=books.lines.side, sign=signs)
    lines = lines[(signs != 0) & figures.any(axis=1)].rename(index=str)
    return pd.concat([totals.assign(line=list(TOTALS.values()), sign=[1, -1, 1]), lines]).round(2)


def _table(against: str, rows: pd.DataFrame) -> Table:
    """Pence are shown for a small year that is over. The comparison needs a budget or a last year."""
    is_exact = not rows.to_come.any() and rows.year.abs().max() < LARGEST_WITH_PENCE
    money = partial(Column, kind=Kind.MONEY, decimals=None if is_exact else 0)
    table = Table(
        "year end",
        (
            Column("line"),
            Column("side", Kind.CHOICE),
            money("booked", label="In the books"),
            money("to_come", label="Still to come"),
            money("year", label="Whole year"),
            money(against),
            money("gap", label="Better by", help="Negative where it is worse"),
        ),
    )
    return table if rows.gap.notna().any() else table.only(*table.names[:-2])
