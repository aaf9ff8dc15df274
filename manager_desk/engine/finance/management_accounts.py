"""One period and the year to date, against the budget and against the year before."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.budget_matching import BudgetMatch, with_matched_budget
from manager_desk.engine.finance.lines import weights
from manager_desk.engine.finance.statement import AccountsRow, RowRole, add_up, lay_out

SPANS = ("period", "to_date")
MEASURES = ("actual", "budget", "variance", "last_year")
# A variance is material once it passes both shares. They are customary, not fitted.
MATERIAL_SHARE_OF_BUDGET = 0.05
MATERIAL_SHARE_OF_INCOME = 0.01

STATEMENT_FIGURES = Table(
    "management accounts",
    tuple(Column(f"{span}_{measure}", Kind.MONEY) for span in SPANS for measure in MEASURES),
)


@dataclass(frozen=True)
class ManagementAccounts:
    """A variance is positive where the club is better off: more income, or less cost."""

    month: int  # in which the period starts
    year: int  # the month in which its financial year starts
    step: int
    rows: list[AccountsRow]
    figures: pd.DataFrame  # STATEMENT_FIGURES, by the rows' keys
    missing_months: tuple[int, ...]  # periods of the year to date that the books lack
    unbudgeted_months: tuple[int, ...]  # periods of the year to date that a partial budget lacks

    @property
    def result(self) -> pd.Series:
        """The figures of the last row."""
        return self.figures.iloc[-1]

    def months_behind(self, column: str) -> range:
        """The months that a column of `figures` adds up."""
        start = self.year if column.startswith("to_date") else self.month
        back = 12 if column.endswith("last_year") else 0
        return range(start - back, self.month + self.step - back)

    def material(self, span: str) -> list[str]:
        """The keys of the lines whose variance over that one of SPANS needs explaining, the largest first."""
        figures = self.figures.loc[[row.key for row in self.rows if row.role in (RowRole.LINE, RowRole.POOL)]]
        size = figures[f"{span}_variance"].abs()
        income = self.figures[f"{span}_actual"].get("income", 0)
        threshold = np.maximum(
            MATERIAL_SHARE_OF_BUDGET * figures[f"{span}_budget"].abs(), MATERIAL_SHARE_OF_INCOME * income
        )
        return size[size > threshold].sort_values(ascending=False, kind="stable").index.tolist()


def management_accounts(
    books: Books, year: int, month: int, matches: Sequence[BudgetMatch] = ()
) -> ManagementAccounts:
    """Of the lines in the result. Those with nothing in any column are left out, unless that is all of them.

    The budget to date covers only the periods that the books have, so that like is compared with like.
    """
    books = with_matched_budget(books, year, matches)
    in_result = weights(books.lines, "result") != 0
    periods = np.arange(year, month + 1, books.step)
    actual = amounts_by_period(books, periods)[in_result]
    budget = budget_by_period(books, periods)[in_result]
    before = amounts_by_period(books, periods - 12)[in_result].set_axis(periods, axis=1)
    if month - 12 in books.month_of(np.flatnonzero(books.apportioned)):
        before[month] = np.nan  # an even share of a yearly figure is nothing to compare with
    booked = periods[actual.notna().any()]
    spans = {"period": periods[-1:], "to_date": booked}
    by_line = pd.concat(
        [
            _sums(actual[months], budget[months], before[months]).add_prefix(f"{span}_")
            for span, months in spans.items()
        ],
        axis=1,
    )
    pooled = [match for match in matches if len(match.lines) > 1]
    is_pooled = by_line.index.isin([line for match in pooled for line in match.lines])
    is_used = by_line.fillna(0).any(axis=1) | is_pooled
    lines = books.lines[in_result][is_used | (not is_used.any())]
    pools = {
        " + ".join(books.lines.indicator[list(match.budget_lines)]): [
            line for line in match.lines if line in lines.index
        ]
        for match in pooled
    }
    rows = lay_out(lines, pools)
    figures = _with_variances(rows, add_up(rows, lines, by_line), list(pools.values()))
    has_budget = budget[booked].notna().any().to_numpy()
    return ManagementAccounts(
        month,
        year,
        books.step,
        rows,
        STATEMENT_FIGURES.conform(figures),
        missing_months=tuple(np.setdiff1d(periods, booked).tolist()),
        unbudgeted_months=tuple(booked[~has_budget].tolist()) if has_budget.any() else (),
    )


def own_periods(books: Books) -> np.ndarray:
    """The month in which each period with amounts of its own starts."""
    has_own = ~np.isnan(books.values).all(axis=0) & ~books.apportioned
    return np.asarray(books.month_of(np.flatnonzero(has_own)))


def amounts_by_period(books: Books, starts: np.ndarray) -> pd.DataFrame:
    """Lines × the periods that start in those months. Blank outside the books."""
    months = books.month_of(np.arange(books.values.shape[1]))
    return pd.DataFrame(books.values, books.lines.index, months).reindex(columns=starts)


def budget_by_period(books: Books, starts: np.ndarray) -> pd.DataFrame:
    """Lines × the periods that start in those months. Blank where there is no budget."""
    months = (starts[:, None] + np.arange(books.step)).ravel()
    budget = books.budget.reindex(columns=months).to_numpy(float)
    by_month = budget.reshape(len(books.lines), len(starts), books.step)
    sums = np.where(np.isnan(by_month).all(axis=2), np.nan, np.nansum(by_month, axis=2))
    return pd.DataFrame(sums, books.lines.index, starts)


def side_totals(lines: pd.DataFrame, amounts: pd.DataFrame) -> pd.DataFrame:
    """Income, cost and result × the columns of `amounts`. Blank where no line has a figure."""
    totals = {total: weights(lines, total) @ amounts.fillna(0) for total in ("income", "cost", "result")}
    return pd.DataFrame(totals).round(2).where(amounts.notna().any(), axis=0).T


def _sums(actual: pd.DataFrame, budget: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """A line with no budget is budgeted at nothing, if others have one. Last year counts only if whole."""
    return pd.DataFrame(
        {
            "actual": actual.sum(axis=1, min_count=1),
            "budget": budget.sum(axis=1) if budget.notna().any(axis=None) else np.nan,
            "last_year": before.sum(axis=1) if before.notna().any().all() else np.nan,
        }
    )


def _with_variances(
    rows: Sequence[AccountsRow], figures: pd.DataFrame, pools: Sequence[Sequence[int]]
) -> pd.DataFrame:
    """A row that holds only part of a pool has no budget of its own."""
    splits_pool = np.array(
        [any(0 < len(set(pool) & set(row.lines)) < len(pool) for pool in pools) for row in rows]
    )
    signs = np.array([-1 if row.side == "cost" else 1 for row in rows])
    for span in SPANS:
        budget = figures[f"{span}_budget"].mask(splits_pool)
        figures[f"{span}_budget"] = budget
        figures[f"{span}_variance"] = (signs * (figures[f"{span}_actual"] - budget)).round(2) + 0.0
    return figures
