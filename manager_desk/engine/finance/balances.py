"""What the club's bank accounts held, from its statements and from balances that were stated."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.finance.books import month_number

UNNAMED = "Bank account"
CLOSED_AFTER = pd.Timedelta(days=400)  # an account that nothing has mentioned for so long has been closed
IN_USE_WITHIN = pd.Timedelta(days=100)  # of the latest news of any account
OTHER_ACCOUNTS = 0.1  # a stated total this share above the accounts that are known includes some that are not
ALL_DATED_WITHIN = pd.Timedelta(days=7)  # statements that end this close together are taken to end together
MONTH_END_WITHIN = 3  # days


class Balance(NamedTuple):
    amount: float
    day: pd.Timestamp


@dataclass(frozen=True)
class BalanceHistory:
    """Each is indexed by the days on which anything is known."""

    accounts: pd.DataFrame  # a column for each account whose balance is known
    total: pd.Series
    is_fresh: pd.Series  # whether the total is news that day: stated, or moved by the account most in use
    runs_on: pd.Series  # whether transactions alone lead from the total to the next one
    latest: Balance | None  # of all accounts

    def month_ends(self) -> pd.Series:
        """The total by month number, for the months whose end is known.

        It is if there is news in the month's last days, or if the statements run on into the next month.
        """
        days = self.total.index.to_series()
        months = month_number(days)
        with_news = months[self.is_fresh]
        is_late = self.is_fresh & (days.dt.days_in_month - days.dt.day <= MONTH_END_WITHIN)
        is_last = ~months.duplicated(keep="last")
        is_carried = is_last & self.runs_on & months.isin(with_news) & (months + 1).isin(with_news)
        totals = self.total[is_last & months.isin(months[is_late | is_carried])]
        return totals.set_axis(month_number(totals.index))


def balance_history(transactions: pd.DataFrame, balances: pd.DataFrame) -> BalanceHistory:
    """From TRANSACTIONS and BALANCES rows. Between stated balances, an account moves by its transactions."""
    rows = transactions.fillna({"account": UNNAMED})
    is_total = balances.account.isna()
    totals = balances[is_total].groupby("date").balance.last()
    stated = (
        pd.concat([balances[~is_total], _closing_balances(rows)]).groupby(["date", "account"]).balance.last()
    )
    flows = rows.groupby(["date", "account"]).value.sum()
    news = stated.index.union(flows.index).to_frame(index=False)
    days = pd.DatetimeIndex(news.date.unique()).union(pd.DatetimeIndex(totals.index)).sort_values()
    names = news.account.unique()
    moved = flows.unstack().reindex(index=days, columns=names).fillna(0).cumsum()
    opening = (stated.unstack().reindex(index=days, columns=names) - moved).ffill().bfill()
    last_heard = news.groupby("account").date.max().reindex(names)
    accounts = (opening + moved).dropna(axis=1, how="all")
    for name in accounts.columns:
        accounts.loc[days > last_heard[name] + CLOSED_AFTER, name] = 0
    accounts.loc[days < news.date.min()] = float("nan")
    in_use = news[news.account.isin(last_heard.index[last_heard >= last_heard.max() - IN_USE_WITHIN])]
    main = in_use.groupby("account").date.agg(["size", "max"]).sort_values(["size", "max"]).index[-1:]
    is_fresh = pd.Series(days.isin(news.date[news.account.isin(main)]) | days.isin(totals.index), days)
    total = _total(accounts, moved.drop(columns=accounts.columns), totals.reindex(days), is_fresh).dropna()
    is_fresh = is_fresh[total.index]
    is_fresh |= not is_fresh.any()
    unexplained = (total - moved.sum(axis=1)[total.index]).diff(-1)
    runs_on = unexplained.round(2) == 0
    latest = _latest(total, is_fresh, rows)
    return BalanceHistory(accounts.round(2), total.round(2), is_fresh, runs_on, latest)


def _latest(total: pd.Series, is_fresh: pd.Series, transactions: pd.DataFrame) -> Balance | None:
    """Dated by the account most in use, and without what the others did long after its last day."""
    if total.empty:
        return None
    day = total.index[total.index <= total.index[is_fresh].max() + ALL_DATED_WITHIN].max()
    return Balance(round(float(total.iloc[-1] - transactions.value[transactions.date > day].sum()), 2), day)


def _total(
    accounts: pd.DataFrame, unanchored: pd.DataFrame, stated: pd.Series, is_fresh: pd.Series
) -> pd.Series:
    """The accounts added up, and what the latest stated total had beyond them.

    A small difference, such as a cheque not yet cleared, lasts only until the bank next says otherwise.
    `unanchored` has the movement of accounts whose balance no row gives.
    """
    known = accounts.sum(axis=1, min_count=1)
    parts = known.fillna(0) + unanchored.sum(axis=1)
    beyond = stated - parts
    is_lasting = (known.notna() & (beyond > OTHER_ACCOUNTS * stated.abs())) | (unanchored.shape[1] > 0)
    has_lapsed = ~is_lasting.where(stated.notna()).ffill().fillna(True).astype(bool) & known.notna()
    return (parts + beyond.mask(has_lapsed & is_fresh & stated.isna(), 0).ffill()).fillna(known)


def _closing_balances(transactions: pd.DataFrame) -> pd.DataFrame:
    """A day ends on the balance from which none of its transactions starts, in whatever order they came."""
    rows = transactions.dropna(subset="balance")

    def keyed(balances: pd.Series) -> pd.MultiIndex:
        return pd.MultiIndex.from_arrays([rows.account, rows.date, (balances * 100).round()])

    is_end = ~keyed(rows.balance).isin(keyed(rows.balance - rows.value))
    return rows.loc[is_end | (rows.value == 0), ["date", "account", "balance"]]
