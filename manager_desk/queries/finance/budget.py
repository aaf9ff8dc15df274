"""The budget being drafted for a financial year: the underlying forecast with the treasurer's changes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.budget_draft import changed_budget
from manager_desk.engine.finance.lines import weights
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import accounts, calendar, stated_books
from manager_desk.queries.finance.management_accounts import matched_budget
from manager_desk.queries.finance.projection import projection, unbudgeted_projection, underlying_amounts
from manager_desk.records.budget import BUDGET_CHANGES
from manager_desk.records.club import Club, remembered


@dataclass(frozen=True)
class BudgetDraft:
    """Of the lines in the result. Costs are positive."""

    year: int
    lines: pd.DataFrame
    amounts: pd.DataFrame  # lines × the months in which the year's periods start
    figures: pd.DataFrame  # each line's year: year_before, forecast, budget and saved
    changes: pd.DataFrame  # share and amount, for the lines that have either

    @property
    def is_saved(self) -> bool:
        return bool(np.allclose(self.figures.budget, self.figures.saved.fillna(0), rtol=0, atol=0.01))


@remembered
def budget_draft(club: Club, year: int) -> BudgetDraft:
    lines = budget_lines(club)
    forecast = underlying_amounts(club, year).loc[lines.index]
    stored = club.table(BUDGET_CHANGES).astype({"line_id": int})
    changes = stored[stored.year == first_day(year)].set_index("line_id")[["share", "amount"]]
    amounts = changed_budget(forecast, changes.share, changes.amount)
    projected = projection(club)
    year_before = projected.amounts @ projected.spans(year - 12, year)[:, 0]
    saved = matched_budget(club).reindex(columns=range(year, year + 12)).sum(axis=1, min_count=1)
    figures = pd.DataFrame(
        {
            "year_before": pd.Series(year_before, projected.books.lines.index),
            "forecast": changed_budget(forecast).sum(axis=1),
            "budget": amounts.sum(axis=1),
            "saved": [
                saved.reindex(covers or [line]).sum(min_count=1) for line, covers in lines.covers.items()
            ],
        },
        lines.index,
    )
    if year - 12 < projected.books.first:
        figures["year_before"] = np.nan
    return BudgetDraft(year, lines, amounts, figures, changes)


@remembered
def budget_lines(club: Club) -> pd.DataFrame:
    """The forecast's lines in the result that are in use. Its pool of small payees `covers` their lines."""
    projected = unbudgeted_projection(club)
    books = projected.books
    is_active = projected.amounts[:, max(0, books.closed - 2 * books.season) :].any(axis=1)
    is_budgeted = matched_budget(club).reindex(books.lines.index).fillna(0).any(axis=1)
    lines = books.lines[(projected.weights("result") != 0) & np.logical_or(is_budgeted, is_active)]
    if lines.empty:
        raise NeedsData("No line is income or a cost yet. Say what each line is on the Books page.", "ledger")
    booked = accounts(club).lines
    pooled = booked[(weights(booked, "result") != 0) & ~booked.index.isin(books.lines.index)]
    covers: list[list[int]] = [
        [] if line in booked.index else pooled.index[pooled.side == side].tolist()
        for line, side in lines.side.items()
    ]
    return lines.assign(covers=pd.Series(covers, lines.index))


def budget_with_rises(club: Club, since: pd.Timestamp, income_rise: float, cost_rise: float) -> pd.DataFrame:
    """The twelve months from then as the underlying twelve before, with those rises."""
    months = calendar(club)
    lines = budget_lines(club)
    before = underlying_amounts(club, months.start_of(month_number(since), months.step) - 12).loc[lines.index]
    rises = lines.side.map({"income": income_rise, "cost": cost_rise})
    return changed_budget(before, rises).rename(columns=lambda month: month + 12)


def signed_as_stored(club: Club, amounts: pd.DataFrame) -> pd.DataFrame:
    """With costs negative, if the budgets that are already stored have them so."""
    booked = accounts(club).lines
    if np.nansum(stated_books(club).budget.reindex(booked.index[booked.side == "cost"])) >= 0:
        return amounts
    return amounts.mul(np.where(budget_lines(club).side[amounts.index] == "cost", -1, 1), axis=0)
