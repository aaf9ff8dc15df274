"""What is in the bank, and what was."""

import pandas as pd

from manager_desk.engine.finance.balances import Balance, BalanceHistory, balance_history
from manager_desk.engine.finance.books import month_ends, month_number, period_length
from manager_desk.engine.finance.lines import closing_balances
from manager_desk.queries.finance.books import described_lines
from manager_desk.queries.finance.by_value import ByValue
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.club import Club, remembered


@remembered
def bank_balances(club: Club) -> BalanceHistory:
    """Nothing dated after today counts."""
    booked = BALANCES.conform(pd.DataFrame(_booked_balances(club), columns=["date", "balance"]))
    return _history(club, ByValue(booked))


def latest_balance(club: Club) -> Balance | None:
    """Of all accounts together."""
    return bank_balances(club).latest


def _booked_balances(club: Club) -> list[tuple[pd.Timestamp, float]]:
    """From a line of the books such as Cash at bank."""
    rows = club.ledger.dropna(subset="value")
    rows = rows[rows.line_id.isin(closing_balances(described_lines(club)))]
    if rows.empty:
        return []
    rows = rows.assign(end=month_number(rows.period) + rows.months.fillna(period_length(rows)))
    sums = rows.drop_duplicates(["end", "value"]).groupby("end").value.sum()  # one account may have two names
    return list(zip(month_ends(sums.index.to_numpy()), sums, strict=True))


@remembered
def _history(club: Club, booked: ByValue[pd.DataFrame]) -> BalanceHistory:
    balances = pd.concat([booked.value, club.table(BALANCES)[BALANCES.names]])
    rows = club.table(TRANSACTIONS)
    return balance_history(rows[rows.date <= club.today], balances[balances.date <= club.today])
