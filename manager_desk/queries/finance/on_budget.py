"""The years whose forecast takes the budget, and the adopted plans that such a budget already holds."""

import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.lines import MATCH_DAY_KINDS
from manager_desk.engine.finance.projection import Projection, with_budget
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.management_accounts import has_budget, matched_budget
from manager_desk.records.budget import BudgetBasis
from manager_desk.records.club import Club

BUDGET_STANDS = 2  # months into a year: by then its books show the new season's wages


def years_on_budget(club: Club) -> list[int]:
    """Those that have a budget, and whose books have barely begun."""
    months = calendar(club)
    years = (months.year, months.year + 12, months.year + 24)
    return [year for year in years if months.open_from < year + BUDGET_STANDS and has_budget(club, year)]


def with_budgets(club: Club, projected: Projection) -> Projection:
    for year in years_on_budget(club):
        projected = with_budget(projected, matched_budget(club).reindex(columns=range(year, year + 12)))
    return projected


def is_budgeted(club: Club, payments: pd.DataFrame) -> pd.Series:
    """Which ADOPTED_PAYMENTS are in a budget that the forecast takes, as it was drafted after them.

    A draft leaves out one-offs, and the forecast does not take its ticket and match-day money.
    """
    is_held = pd.Series(False, payments.index)
    if payments.empty:
        return is_held
    months = month_number(payments.date)
    for year in years_on_budget(club):
        is_earlier = payments.index <= club.document(BudgetBasis, str(year)).last_adopted_payment
        is_held |= is_earlier & months.between(max(year, calendar(club).open_from), year + 11)
    is_outside = payments.kind.isin([*MATCH_DAY_KINDS, "stock", "season tickets", "cash only"])
    return is_held & ~(is_outside | payments.is_one_off)
