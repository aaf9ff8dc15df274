"""What the club has in the bank, by the running balances on its statements."""

from typing import NamedTuple

import pandas as pd


class Balance(NamedTuple):
    amount: float
    day: pd.Timestamp
    accounts: int


class _Run(NamedTuple):
    """Overlapping statements of one account."""

    first: pd.Timestamp
    last: pd.Timestamp
    opening: float
    closing: float
    account: str  # blank if they give no number


def bank_balance(payments: pd.DataFrame) -> Balance | None:
    """The last balance of each account, added up."""
    runs = sorted(_run(rows) for _, rows in payments.dropna(subset="balance").groupby("run"))
    latest: list[_Run] = []
    for run in runs:
        if earlier := [each for each in latest if _may_follow(run, each)]:
            latest.remove(min(earlier, key=lambda each: abs(each.closing - run.opening)))
        latest.append(run)
    if not latest:
        return None
    return Balance(round(sum(run.closing for run in latest), 2), max(run.last for run in latest), len(latest))


def _may_follow(run: _Run, earlier: _Run) -> bool:
    """Without account numbers, statements are of two accounts only if they cover the same days."""
    if run.account and earlier.account:
        return run.account == earlier.account
    return earlier.last < run.first or (earlier.last == run.first and earlier.closing == run.opening)


def _run(rows: pd.DataFrame) -> _Run:
    """A day may be listed in either order, but it ends on the balance that no transaction starts from."""
    after = rows.balance.round(2)
    before = (after - rows.value.where(rows.side != "cost", -rows.value)).round(2)

    def loose_end(day: pd.Timestamp, ends: pd.Series, others: pd.Series) -> float:
        ends = ends[rows.day == day]
        return float(next(iter(ends[~ends.isin(others[ends.index])]), ends.iloc[-1]))

    first, last, account = rows.day.min(), rows.day.max(), next(iter(rows.account.dropna()), "")
    return _Run(first, last, loose_end(first, before, after), loose_end(last, after, before), account)
