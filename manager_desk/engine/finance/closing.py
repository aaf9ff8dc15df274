"""What a treasurer checks before signing a month: that the bank adds up, and that the past has not moved."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.balances import UNNAMED, BalanceHistory
from manager_desk.engine.finance.books import HALF_A_PENNY, Books, first_day
from manager_desk.engine.finance.statement import line_keys

DAYS_OF_HABIT = 60  # an account's latest days with a transaction, which show how long it can be quiet
SELDOM = pd.Timedelta(days=60)  # an account that moves less often than this, on average, may always be quiet

AMOUNTS_IN_RESULT = Table(
    "amounts in the result",
    (
        Column("line", required=True),  # as `line_keys` gives it
        Column("name", required=True),
        Column("period", Kind.DATE, required=True),
        Column("effect", Kind.MONEY, required=True),  # on the result, so a cost is negative
    ),
)
RESTATEMENTS = Table(
    "restatements",
    (
        Column("period", Kind.DATE),
        Column("name"),
        Column("before", Kind.MONEY),
        Column("after", Kind.MONEY),
        Column("change", Kind.MONEY),
    ),
)


@dataclass(frozen=True)
class AccountPeriod:
    """One bank account through one period. Balances are NaN where the statement gives none."""

    account: str
    opening: float
    money_in: float
    money_out: float
    closing: float
    last_day: pd.Timestamp  # of the account's transactions and stated balances
    reaches_end: bool
    uncounted: float  # its last balance, if it has been silent so long that the total no longer has it

    @property
    def unexplained(self) -> float:
        """The part of the balance's movement for which there is no transaction."""
        return round(self.closing - self.opening - self.money_in + self.money_out, 2)


def amounts_in_result(books: Books, signs: np.ndarray, until: int) -> pd.DataFrame:
    """AMOUNTS_IN_RESULT of the periods that start before `until`. `signs` weigh the lines in the result."""
    months = books.month_of(np.arange(books.values.shape[1]))
    effects = (signs[:, None] * np.nan_to_num(books.values[:, months < until])).round(2)
    rows, periods = np.nonzero(effects)
    amounts = {
        "line": line_keys(books.lines).to_numpy()[rows],
        "name": books.lines.indicator.to_numpy()[rows],
        "period": pd.DatetimeIndex([first_day(month) for month in months])[periods],
        "effect": effects[rows, periods],
    }
    return AMOUNTS_IN_RESULT.conform(pd.DataFrame(amounts))


def restatements(signed: pd.DataFrame, present: pd.DataFrame) -> pd.DataFrame:
    """RESTATEMENTS: where two sets of AMOUNTS_IN_RESULT differ, the latest period first."""
    both = pd.concat(
        [present.assign(before=0.0, after=present.effect), signed.assign(before=signed.effect, after=0.0)]
    )
    cells = both.groupby(["period", "line"], as_index=False).agg(
        {"name": "first", "before": "sum", "after": "sum"}
    )
    cells["change"] = (cells.after - cells.before).round(2)
    changed = cells[cells.change.abs() > HALF_A_PENNY]
    return RESTATEMENTS.conform(changed.sort_values(["period", "change"], ascending=False, ignore_index=True))


def account_periods(
    transactions: pd.DataFrame,
    stated: pd.DataFrame,
    history: BalanceHistory,
    start: pd.Timestamp,
    end: pd.Timestamp,
) -> list[AccountPeriod]:
    """Each account from `start` to `end` inclusive, unless it was opened later or emptied earlier.

    `stated` holds BALANCES, which show how far a statement reaches beyond its last transaction.
    """
    periods = []
    span = end - transactions.date.min()
    for account, rows in transactions.fillna({"account": UNNAMED}).groupby("account"):
        if rows.date.min() > end:
            continue
        balances = history.accounts.reindex(columns=[account])[account].dropna()
        within = rows.value[rows.date.between(start, end)]
        opening = _last(balances[balances.index < start])
        closing = _last(balances[balances.index <= end])
        last_day = max([rows.date.max(), *stated.date[stated.account == account]])
        is_gone = last_day < start and closing == 0
        uncounted = _last(balances[balances.index <= last_day]) if is_gone else 0.0
        if is_gone and not uncounted:
            continue
        is_seldom_used = rows.date.nunique() * SELDOM < span
        period = AccountPeriod(
            str(account),
            opening=round(closing - within.sum(), 2) if np.isnan(opening) else opening,
            money_in=round(within[within > 0].sum(), 2),
            money_out=round(abs(within[within < 0].sum()), 2),
            closing=closing,
            last_day=last_day,
            reaches_end=last_day >= end or is_seldom_used or _is_usual_silence(rows.date, end),
            uncounted=uncounted,
        )
        periods.append(period)
    return periods


def unreconciled(history: BalanceHistory, day: pd.Timestamp) -> float:
    """How far a total stated for that day, as by the accounts, exceeds the bank's. Zero without both."""
    banked = history.accounts.reindex([day]).sum(axis=1, min_count=1)
    return round((history.total.reindex([day]) - banked).sum(), 2)


def _last(balances: pd.Series) -> float:
    return float(balances.iloc[-1]) if len(balances) else np.nan


def _is_usual_silence(days: pd.Series, end: pd.Timestamp) -> bool:
    """Whether the account has lately gone as long without a transaction as from its last one to `end`."""
    recent = days.drop_duplicates().sort_values().tail(DAYS_OF_HABIT)
    return len(recent) > 1 and end - recent.iloc[-1] < recent.diff().max()
