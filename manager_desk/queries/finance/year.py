"""How a financial year will end, and the one-offs and gaps that its forecast allows for."""

from contextlib import suppress

import numpy as np
import pandas as pd

from manager_desk.engine.finance.year import YearFigures, sum_up_year
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import bank_history
from manager_desk.queries.finance.management_accounts import matched_budget
from manager_desk.queries.finance.projection import financial_years, history, projection
from manager_desk.records.club import Club, remembered


def year_figures(club: Club, year: int | None = None) -> YearFigures:
    """By default, of the financial year that is under way in the books."""
    return _year_figures(club, year if year in financial_years(club) else calendar(club).year)


@remembered
def adjustments(club: Club) -> pd.DataFrame:
    """ADJUSTMENTS, latest first, with `only_in_bank` for a one-off that the books do not have."""
    rows = history(club).adjustments.assign(only_in_bank=False)
    if bank := bank_history(club):
        banked = bank.adjustments[~bank.adjustments.in_accounts & (bank.adjustments.finding == "one-off")]
        rows = pd.concat([rows, banked.assign(only_in_bank=True)]).drop_duplicates(["line_id", "month"])
    return rows.sort_values("month", ascending=False, kind="stable", ignore_index=True)


def coming_one_offs(club: Club) -> pd.DataFrame:
    """The line_id, month and flow of those in the forecast result, such as an adopted plan's fee."""
    projected = projection(club)
    books = projected.books
    flows = (projected.weights("result")[:, None] * projected.one_offs)[:, books.closed :].round(2)
    rows, periods = np.nonzero(flows)
    months = books.month_of(books.closed + periods)
    return pd.DataFrame({"line_id": books.lines.index[rows], "month": months, "flow": flows[rows, periods]})


def missing_payroll(club: Club) -> dict[int, float]:
    """By month, the payroll that the books lack, as estimated."""
    with suppress(NeedsData):
        rows = history(club).adjustments
        sums = rows[rows.applied & (rows.finding == "missing payroll")].groupby("month").amount.sum()
        return dict(zip(sums.index.tolist(), sums, strict=True))
    return {}


@remembered
def _year_figures(club: Club, year: int) -> YearFigures:
    projected = projection(club)
    if not projected.weights("result").any():
        raise NeedsData("No line is income or a cost yet. Say what each line is on the Books page.", "ledger")
    return sum_up_year(projected, year, matched_budget(club))
