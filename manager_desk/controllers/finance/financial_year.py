"""The financial year: actual plus forecast, against the budget."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.bars import gap_chart
from manager_desk.charts.finance.paths import year_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import account_names, cautions, line_trends
from manager_desk.controllers.finance.new_division import division_notices
from manager_desk.controllers.finance.pence import without_pence
from manager_desk.controllers.finance.playing_budget import contracts_notices
from manager_desk.controllers.finance.wording import TOTALS, about, likely, tone_of
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.finance.books import first_day
from manager_desk.engine.finance.lines import SIDES
from manager_desk.engine.finance.year import YEAR_LINES, YearFigures, chance_of_profit
from manager_desk.engine.rounding import whole
from manager_desk.queries.finance.books import Calendar, accounts, calendar
from manager_desk.queries.finance.on_budget import years_on_budget
from manager_desk.queries.finance.projection import financial_years, projection
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club

LINES_CHARTED = 7
_YARDSTICKS = {"budget": "budget", "last_year": "last year"}


@dataclass(frozen=True)
class YearEnd:
    headline: Headline
    charts: tuple[Chart, ...]
    sheet: TitledTable
    year: int  # its first month
    years: dict[int, str]
    has_path: bool  # whether the first chart is of the result so far


class RoundedYear(NamedTuple):
    """The year's large figures, in whole units that add up."""

    result: float
    income: float
    one_offs: float
    yardstick: float  # the budget's result, or else last year's; blank with neither

    @classmethod
    def of(cls, found: YearFigures) -> "RoundedYear":
        yardstick = found.totals[_against(found)]["result"]
        return cls(*map(whole, (found.result.expected, found.income, found.one_offs, yardstick)))

    @property
    def costs(self) -> float:
        return self.income - self.result

    @property
    def underlying(self) -> float:
        return self.result - self.one_offs

    @property
    def gap(self) -> float:
        return self.result - self.yardstick


def year_end(club: Club, year: int | None = None) -> YearEnd:
    """By default, of the financial year that is under way in the books."""
    found = year_figures(club, year)
    months = calendar(club)
    name = months.name(found.year, 12)
    against = _against(found)
    described = projection(club).books.lines
    lines = found.lines.assign(line=account_names(club, described), side=described.side, is_total=False)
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
    sheet = TitledTable(f"{name} line by line", _table(found), _in_reading_order(lines, found.totals))
    return YearEnd(
        Headline(
            year_sentence(months, found),
            _figures(months, found),
            cautions(club)
            + _part_year(club, found)
            + (division_notices(club, until=found.year + 12) or _budget_notices(club, found))
            + contracts_notices(club, found.year),
        ),
        tuple(charts),
        without_pence(club.formats, sheet),
        found.year,
        financial_years(club),
        has_path=len(found.path) > 1 or largest.empty,
    )


def year_sentence(months: Calendar, found: YearFigures) -> str:
    """A forecast is given roughly, and a year that is over to the unit."""
    formats = months.formats
    name = months.name(found.year, 12)
    against = _against(found)
    sums = RoundedYear.of(found)
    is_ahead = found.path.ahead.iloc[-1]

    def size(amount: float) -> str:
        return f"about {about(formats, abs(amount))}" if is_ahead else formats.money(abs(amount))

    outcome = f"a {'profit' if sums.result >= 0 else 'loss'} of {size(sums.result)}"
    sentence = f"{name} {'should end' if is_ahead else 'ended'} with {outcome}"
    if pd.isna(sums.gap):
        return f"{sentence}."
    if against == "budget" and not found.has_begun:
        return f"Nothing is booked for {name} yet. It should end with {outcome}."
    if not sums.gap:
        return f"{sentence}, the same as {_YARDSTICKS[against]}."
    return (
        f"{sentence}, {size(sums.gap)} {'better' if sums.gap > 0 else 'worse'} than {_YARDSTICKS[against]}."
    )


def _against(found: YearFigures) -> str:
    """The column with which the year is compared."""
    return "budget" if found.budgeted_months else "last_year"


def _figures(months: Calendar, found: YearFigures) -> tuple[Figure, ...]:
    formats = months.formats
    money = formats.money
    name = months.name(found.year, 12)
    against = _against(found)
    result, low, high = found.result
    sums = RoundedYear.of(found)
    figures = [Figure(f"Result {name}", money(sums.result), likely(formats, low, high), tone_of(result))]
    if sums.one_offs:
        one_offs = f"one-offs: {money(sums.one_offs, signed=True)}"
        figures.append(
            Figure("Underlying result", money(sums.underlying), one_offs, tone_of(sums.underlying))
        )
    if against == "budget" and not found.has_begun:
        budgeted = found.totals.budget
        figures.append(
            Figure("Budgeted result", money(budgeted["result"]), f"income: {money(budgeted['income'])}")
        )
    elif pd.notna(sums.gap):
        was = f"{_YARDSTICKS[against]}: {money(sums.yardstick)}"
        figures.append(Figure(f"Against {_YARDSTICKS[against]}", money(sums.gap, signed=True), was))
    figures.append(Figure(f"Income {name}", money(sums.income), f"costs: {money(sums.costs)}"))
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


def _table(found: YearFigures) -> Table:
    """The comparison needs a budget or a last year."""
    compared = [_against(found), "gap"] if found.totals.gap.notna().any() else []
    return Table(
        "year end", (Column("line"), *YEAR_LINES.only("booked", "to_come", "year", *compared).columns)
    )
