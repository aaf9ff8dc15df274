"""Adopted plans, as the forecasts of the result, the cash and the break-even take them in."""

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.cash import CashFlow
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.plans.payments import (
    cash_with_payments,
    share_learnt,
    still_apart,
    with_payments,
    without_payments,
)
from manager_desk.queries.finance.books import accounts, present_day
from manager_desk.queries.finance.on_budget import is_budgeted
from manager_desk.records.club import Club
from manager_desk.records.plans import ADOPTED_PAYMENTS, Plan


def without_adopted(
    club: Club, books: Books, history: np.ndarray, *, is_bank: bool
) -> tuple[np.ndarray, np.ndarray]:
    """What the forecast learns from, less what adopted plans have put into it; and the one-offs in that."""
    payments = _adopted(club, books)
    regular = without_payments(books, history, payments[payments.is_one_off], is_bank=is_bank)
    unplanned = without_payments(books, regular, payments[~payments.is_one_off], is_bank=is_bank)
    return unplanned, np.nan_to_num(history - regular)


def with_adopted(club: Club, projection: Projection, *, has_budgets: bool = True) -> Projection:
    """A budget that was drafted after a plan was adopted holds its payments already."""
    payments = (_unbudgeted if has_budgets else _adopted)(club, projection.books)
    return with_payments(projection, payments, present_day(club))


def cash_with_adopted(club: Club, flow: CashFlow) -> CashFlow:
    """For a flow whose projection has not been through `with_adopted`."""
    return cash_with_payments(flow, _unbudgeted(club, flow.projection.books))


def with_adopted_crowds(club: Club, home: pd.DataFrame) -> pd.DataFrame:
    """HOME_MATCHES with the spectators whose money `with_adopted` adds. They go to the nearest match."""
    promised = pd.DataFrame(
        [
            (name, pd.Timestamp(day), added)
            for name, plan in club.documents(Plan).items()
            if plan.adopted_on and pd.Timestamp(plan.adopted_on) <= club.today
            for day, added in plan.spectators
        ],
        columns=["plan", "date", "added"],
    )
    days = home.date[(home.coming | home.assumed) & home.chance.isna()].dropna()
    if promised.empty or days.empty:
        return home
    learnt = share_learnt(promised.groupby("plan").date.transform("min"), present_day(club))
    ahead = promised.assign(added=promised.added * (1 - learnt))[promised.date >= club.today]
    nearest = [(days - day).abs().idxmin() for day in ahead.date]
    added = ahead.added.groupby(np.array(nearest)).sum()
    return home.assign(crowd=home.crowd + added.reindex(home.index, fill_value=0))


def _unbudgeted(club: Club, books: Books) -> pd.DataFrame:
    """The forecast takes a budget only for lines that the books have."""
    payments = _adopted(club, books)
    if payments.empty:
        return payments
    lines = accounts(club).lines
    has_a_line = payments.line_id.isin(lines.index) | payments.name.isin(lines.indicator)
    return payments[~(is_budgeted(club, payments) & has_a_line)]


def _adopted(club: Club, books: Books) -> pd.DataFrame:
    return still_apart(club.table(ADOPTED_PAYMENTS), books, present_day(club))
