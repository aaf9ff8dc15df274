"""A financial year: what is in the books, what is still to come, and how it compares."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.interval import Interval

TOTALS = ("income", "cost", "result")
YEAR_LINES = Table(
    "year",
    (
        Column("booked", Kind.MONEY, "In the books"),
        Column("to_come", Kind.MONEY, "Still to come"),
        Column("year", Kind.MONEY, "Whole year"),
        Column("one_offs", Kind.MONEY),
        Column("last_year", Kind.MONEY),
        Column("budget", Kind.MONEY),
        Column("gap", Kind.MONEY, "Better by", "Negative where it is worse"),
    ),
)


@dataclass(frozen=True)
class YearFigures:
    year: int  # its first month
    lines: pd.DataFrame  # YEAR_LINES by line id, with costs positive
    totals: pd.DataFrame  # the same by TOTALS
    path: pd.DataFrame  # by each period's last month: the result so far (expected, low, high), ahead, budget
    deviation: float  # of the result
    budgeted_months: int

    @property
    def has_begun(self) -> bool:
        """Whether anything is booked."""
        return bool(self.lines.booked.any())

    @property
    def income_so_far(self) -> float:
        return float(self.totals.booked["income"])

    @property
    def result_so_far(self) -> float:
        return float(self.totals.booked["result"])

    @property
    def income(self) -> float:
        return float(self.totals.year["income"])

    @property
    def costs(self) -> float:
        return float(self.totals.year["cost"])

    @property
    def result(self) -> Interval[float]:
        ending = self.path.iloc[-1]
        return Interval(float(self.totals.year["result"]), float(ending.low), float(ending.high))

    @property
    def one_offs(self) -> float:
        """What they add to the result."""
        return float(self.totals.one_offs["result"])

    @property
    def underlying(self) -> float:
        return round(self.result.expected - self.one_offs, 2)

    @property
    def gap(self) -> float | None:
        """How much better than budget the result is, once the year has begun.

        Without a budget, the `gap` columns are against last year.
        """
        return float(self.totals.gap["result"]) if self.budgeted_months and self.has_begun else None


def sum_up_year(projection: Projection, year: int, budget: pd.DataFrame) -> YearFigures:
    """`budget` is line ids × month numbers."""
    books = projection.books
    signs = projection.weights("result")
    budget = budget.reindex(index=books.lines.index, columns=range(max(year, books.first), year + 12))
    spans = projection.spans([year, year - 12], [year + 12, year])
    whole, before = (projection.amounts @ spans).T
    entered = np.nan_to_num(books.values[:, : len(spans)])
    booked = entered @ spans[: entered.shape[1], 0]
    columns = {
        "booked": booked,
        "to_come": whole - booked,
        "year": whole,
        "one_offs": projection.one_offs @ spans[:, 0],
        "last_year": before if year - 12 >= books.first else np.nan,
        "budget": budget.sum(axis=1, min_count=1),
    }
    lines = pd.DataFrame(columns, books.lines.index).round(2)
    totals = pd.DataFrame({key: projection.weights(key) @ lines.fillna(0) for key in TOTALS}).T.round(2)
    totals.loc[:, lines[signs != 0].isna().all()] = np.nan
    against = "budget" if totals.budget.notna().any() else "last_year"
    for rows, sign in ((lines, signs), (totals, np.array([1, -1, 1]))):
        gaps = (rows.year - rows[against].fillna(0)) * sign
        rows["gap"] = gaps.round(2) + 0.0 if totals[against].notna().any() else np.nan  # never −0
    ends = budget.columns.to_numpy()[:: books.step] + books.step
    planned = (signs @ budget.fillna(0).to_numpy()).cumsum()[books.step - 1 :: books.step]
    path = pd.DataFrame(projection.interval(signs, projection.spans(year, ends))._asdict(), ends - 1)
    return YearFigures(
        year,
        lines[(signs != 0) & lines.any(axis=1)] + 0.0,
        totals + 0.0,
        path.assign(
            ahead=ends > books.month_of(books.closed), budget=planned if against == "budget" else np.nan
        ),
        float(projection.deviation(signs, spans[:, :1])[0]),
        int(budget[signs != 0].notna().any().sum()),
    )


def chance_of_profit(profit: float, deviation: float) -> float:
    return NormalDist().cdf(profit / deviation) if deviation > 0 else float(profit >= 0)
