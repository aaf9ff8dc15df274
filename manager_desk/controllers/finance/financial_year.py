"""The financial year: actual plus forecast, against the budget."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.bars import gap_chart
from manager_desk.charts.finance.paths import year_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import cautions, line_names, line_trends
from manager_desk.controllers.finance.new_division import division_notices
from manager_desk.controllers.finance.wording import TOTALS, about, likely, tone_of
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.finance.books import first_day
from manager_desk.engine.finance.lines import SIDES
from manager_desk.engine.finance.year import YEAR_LINES, YearFigures, chance_of_profit
from manager_desk.queries.finance.books import Calendar, accounts, calendar
from manager_desk.queries.finance.on_budget import years_on_budget
from manager_desk.queries.finance.projection import financial_years, projection
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club

LINES_CHARTED = 7
LARGEST_WITH_PENCE = 1e6  # five columns of more would not fit
_YARDSTICKS = {"budget": "budget", "last_year": "last year"}


@dataclass(frozen=True)
class YearEnd:
    headline: Headline
    charts: tuple[Chart, ...]
    sheet: TitledTable
    year: int  # its first month
    years: dict[int, str]
    has_path: bool  # whether the first chart is of the result so far


def year_end(club: Club, year: int | None = None) -> YearEnd:
    """By default, of the financial year that is under way in the books."""
    found = year_figures(club, year)
    months = calendar(club)
    name = months.name(found.year, 12)
    against = "budget" if found.budgeted_months else "last_year"
    described = projection(club).books.lines
    lines = found.lines.assign(line=line_names(described), side=described.side, is_total=False)
    lines = lines.assign(indicator=described.indicator[described.index > 0], trend=line_trends(club))
    path = found.path.assign(name=found.path.index.map(months.month), month=found.path.index.map(first_day))
    charts = [year_chart(f"Result so far through {name}", path)]
    largest = lines[lines.gap.abs() > 0].sort_values("gap", ascending=False, key=abs).head(LINES_CHARTED)
    if len(largest):
        gaps = gap_chart(
            f"{name} against {_YARDSTICKS[against]}",
            largest.line.tolist(),
            largest.gap.to_numpy(),
            largest.indicator.tolist(),
        )
        charts = [*charts, gaps] if len(found.path) > 1 else [gaps]  # yearly accounts have no path to show
    return YearEnd(
        Headline(
            _sentence(months, found, against),
            _figures(months, found, against),
            cautions(club)
            + _part_year(club, found)
            + (division_notices(club, until=found.year + 12) or _budget_notices(club, found)),
        ),
        tuple(charts),
        TitledTable(f"{name} line by line", _table(found, against), _in_reading_order(lines, found.totals)),
        found.year,
        financial_years(club),
        has_path=len(found.path) > 1 or largest.empty,
    )


def _sentence(months: Calendar, found: YearFigures, against: str) -> str:
    result = found.result.expected
    gap = found.totals.gap["result"]
    verb = "should end" if found.path.ahead.iloc[-1] else "ended"
    outcome = f"{'profit' if result >= 0 else 'loss'} of {about(months.formats, abs(result))}"
    if pd.isna(gap):
        return f"{months.name(found.year, 12)} {verb} with a {outcome}."
    if against == "budget" and not found.has_begun:
        return f"Nothing is booked for {months.name(found.year, 12)} yet. It should end with a {outcome}."
    comparison = f"{about(months.formats, abs(gap))} {'better' if gap >= 0 else 'worse'}"
    return f"{months.name(found.year, 12)} {verb} with a {outcome}, {comparison} than {_YARDSTICKS[against]}."


def _figures(months: Calendar, found: YearFigures, against: str) -> tuple[Figure, ...]:
    formats = months.formats
    name = months.name(found.year, 12)
    result, low, high = found.result
    gap = found.totals.gap["result"]
    figures = [Figure(f"Result {name}", about(formats, result), likely(formats, low, high), tone_of(result))]
    if found.one_offs:
        one_offs = f"one-offs: {about(formats, found.one_offs, signed=True)}"
        figures.append(
            Figure("Underlying result", about(formats, found.underlying), one_offs, tone_of(found.underlying))
        )
    if against == "budget" and not found.has_begun:
        budgeted = found.totals.budget
        income = f"income: {about(formats, budgeted['income'])}"
        figures.append(Figure("Budgeted result", about(formats, budgeted["result"]), income))
    elif pd.notna(gap):
        was = f"{_YARDSTICKS[against]}: {about(formats, found.totals[against]['result'])}"
        figures.append(Figure(f"Against {_YARDSTICKS[against]}", about(formats, gap, signed=True), was))
    figures.append(
        Figure(f"Income {name}", about(formats, found.income), f"costs: {about(formats, found.costs)}")
    )
    if found.path.ahead.iloc[-1]:
        figures.append(
            Figure(
                "Chance of a profit", formats.chance(chance_of_profit(result, found.deviation)), f"in {name}"
            )
        )
    return tuple(figures[:4])


def _budget_notices(club: Club, found: YearFigures) -> tuple[Notice, ...]:
    if found.year not in years_on_budget(club):
        return ()
    text = "This takes your budget, except that ticket and match-day money follow the crowds and your prices."
    return (Notice(text, "plain", PageId.BUDGET),)


def _part_year(club: Club, found: YearFigures) -> tuple[Notice, ...]:
    first = accounts(club).first
    if first > found.year:
        return (
            Notice(f"The books begin in {calendar(club).month(first)}, so this is only part of the year."),
        )
    if 0 < found.budgeted_months < 12:
        return (Notice("The budget covers only part of this year.", "warning", PageId.BOOKS),)
    return ()


def _in_reading_order(lines: pd.DataFrame, totals: pd.DataFrame) -> pd.DataFrame:
    """Each side's lines above their total, then the result."""
    totals = totals.assign(line=totals.index.map(TOTALS), is_total=True)
    lines = lines.sort_values("year", ascending=False, kind="stable").rename(index=str)
    sides = [part for side in SIDES for part in (lines[lines.side == side], totals.loc[[side]])]
    return pd.concat([*sides, totals.loc[["result"]]])


def _table(found: YearFigures, against: str) -> Table:
    """Pence are shown for a small year that is over. The comparison needs a budget or a last year."""
    is_exact = not found.totals.to_come.any() and found.totals.year.abs().max() < LARGEST_WITH_PENCE
    names = ["booked", "to_come", "year", *([against, "gap"] if found.totals.gap.notna().any() else [])]
    money = (replace(YEAR_LINES[name], decimals=None if is_exact else 0) for name in names)
    return Table("year end", (Column("line"), *money))
