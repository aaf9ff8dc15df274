"""Adopted plans, as the forecasts of the result, the cash and the break-even take them in."""

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.cash import CashFlow
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.plans.payments import (
    cash_with_payments,
    still_apart,
    with_payments,
    without_payments,
)
from manager_desk.queries.finance.books import accounts, present_day
from manager_desk.queries.finance.on_budget import is_budgeted
from manager_desk.records.club import Club
from manager_desk.records.plans import ADOPTED_PAYMENTS


def without_adopted(
    club: Club, books: Books, history: np.ndarray, *, is_bank: bool
) -> tuple[np.ndarray, np.ndarray]:
    """What the forecast learns from, less what adopted plans have put into it; and the one-offs in that."""
    payments = _adopted(club, books)
    regular = without_payments(books, history, payments[payments.is_one_off], is_bank=is_bank)
    unplanned = without_payments(books, regular, payments[~payments.is_one_off], is_bank=is_bank)
    return unplanned, np.nan_to_num(history - regular)


def with_adopted(
    club: Club, projection: Projection, takings: pd.DataFrame, *, has_budgets: bool = True
) -> Projection:
    """`takings` are the PAYMENTS of their crowds. A budget drafted after a plan holds its others already."""
    payments = (_unbudgeted if has_budgets else _adopted)(club, projection.books)
    return with_payments(projection, pd.concat([payments, takings], ignore_index=True), present_day(club))


def cash_with_adopted(club: Club, flow: CashFlow, takings: pd.DataFrame) -> CashFlow:
    """For a flow whose projection has not been through `with_adopted`."""
    payments = _unbudgeted(club, flow.projection.books)
    return cash_with_payments(flow, pd.concat([payments, takings], ignore_index=True))


def _unbudgeted(club: Club, books: Books) -> pd.DataFrame:
    """The forecast takes a budget only for lines that the books have."""
    payments = _adopted(club, books)
    if payments.empty:
        return payments
    lines = accounts(club).lines
    has_a_line = payments.line_id.isin(lines.index) | payments.name.isin(lines.indicator)
    return payments[~(is_budgeted(club, payments) & has_a_line)]


def _adopted(club: Club, books: Books) -> pd.DataFrame:
    return still_apart(club.table(ADOPTED_PAYMENTS), books)
