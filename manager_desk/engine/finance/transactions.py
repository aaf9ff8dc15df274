"""What bank transactions say about the books: transfers, the months that they cover, and monthly sums.

Frames are TRANSACTIONS, with each row's `line_id`.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import month_number, period_length
from manager_desk.engine.finance.line_words import plain_words, says
from manager_desk.engine.tables import LEDGER

DAYS_IN_TRANSIT = 4  # a transfer between two banks may take a long weekend
ACCOUNT_DIGITS = 8  # a shorter number could be an invoice's
INITIALS = 3  # letters at most, as in "AFC"
BUSY = 1 / 3  # of the busiest account's transactions in a month: such an account is in everyday use
HABIT = 3  # months that show on which days a line is paid
QUIET_DAYS = 7  # at one end of a lone month; more, and the statement was cut there
REPRESENTATIVE = 0.4  # of the accounts' money: statements with less are of a side account only


class Coverage(NamedTuple):
    """The first and last month that the statements cover whole, and the last day that they reach."""

    first: int
    last: int
    until: pd.Timestamp


def match_transfers(transactions: pd.DataFrame, club: str = "") -> pd.Series:
    """Which rows move money between the club's accounts: the same sum, out of one and into another.

    On different days that could be chance, so one of the two must then be described as a transfer,
    or both must name the club itself.
    """
    rows = transactions[["date", "value", "account", "description"]].dropna(subset="account")
    rows = rows.assign(pence=(rows.value.abs() * 100).round()).reset_index(names="row")
    rows = rows[rows.groupby("pence").account.transform("nunique") > 1]
    sent = rows[rows.value < 0]
    received = rows[rows.value > 0]
    matched: set[int] = set()
    for days in (0, -1, *range(1, DAYS_IN_TRANSIT + 1)):
        pairs = sent.assign(date=sent.date + pd.Timedelta(days=days)).merge(received, on=["date", "pence"])
        pairs = pairs[pairs.account_x != pairs.account_y]
        if days and len(pairs):
            descriptions = pairs[["description_x", "description_y"]].fillna("")
            is_moved = descriptions.map(plain_words).apply(lambda words: says(words, "moved")).any(axis=1)
            pairs = pairs[is_moved | descriptions.map(lambda text: _names_club(text, club)).all(axis=1)]
        for pair in zip(pairs.row_x, pairs.row_y, strict=True):
            if matched.isdisjoint(pair):
                matched.update(pair)
    return _names_another_account(transactions) | transactions.index.isin(matched)


def _names_club(description: str, club: str) -> bool:
    """Banks cut names short, so its first two words are enough. "FC" and the like are not counted."""
    words = [word for word in plain_words(club).split() if len(word) > INITIALS][:2]
    return bool(words) and set(words) <= set(plain_words(description).split())


def _names_another_account(transactions: pd.DataFrame) -> pd.Series:
    """By its number, which shows a transfer even where that account's statement does not reach the day."""
    found = pd.Series(False, transactions.index)
    for account in transactions.account.dropna().unique():
        if account.isdigit() and len(account) >= ACCOUNT_DIGITS:
            found |= (transactions.account != account) & transactions.description.str.contains(
                rf"\b{account}\b"
            )
    return found


def coverage(transactions: pd.DataFrame, today: pd.Timestamp) -> Coverage:
    """It goes by the accounts in everyday use: a month's interest on savings is not that month's money."""
    month = month_number(transactions.date)
    by_account = month.groupby(transactions.account.fillna(""))
    pace = by_account.transform("size") / (by_account.transform("max") - by_account.transform("min") + 1)
    rows = transactions[pace >= BUSY * pace.max()]
    start = rows.date.min()
    end = rows.date.max()
    starts_late = _is_cut(rows, start, rows.date.dt.day < start.day, start.day - 1)
    stops_short = _is_cut(rows, end, rows.date.dt.day > end.day, end.days_in_month - end.day)
    until = min(today, end if stops_short else end + pd.offsets.MonthEnd(0))
    return Coverage(month_number(start) + starts_late, month_number(until + pd.Timedelta(days=1)) - 1, until)


def _is_cut(rows: pd.DataFrame, edge: pd.Timestamp, is_beyond: pd.Series, days_beyond: int) -> bool:
    """Whether that month lacks a payment that its neighbours all have on a day beyond the edge."""
    rows = rows.assign(away=(month_number(rows.date) - month_number(edge)).abs(), beyond=is_beyond)
    by_month = rows[rows.away <= HABIT].groupby(["line_id", "away"]).beyond
    counts = by_month.size().unstack(fill_value=0)
    if counts.shape[1] == 1:
        return days_beyond > QUIET_DAYS
    is_habit = (by_month.sum().unstack(fill_value=0).drop(columns=0) > 0).all(axis=1)
    return bool((is_habit & (counts[0] < counts.drop(columns=0).min(axis=1))).any())


def monthly_sums(transactions: pd.DataFrame, lines: pd.DataFrame) -> pd.DataFrame:
    """LEDGER rows with `line_id` and `from_statements`, costs positive. `lines` are described, by id."""
    period = transactions.date.to_numpy().astype("datetime64[M]").astype("datetime64[us]")
    sums = transactions.assign(period=period).groupby(["line_id", "period"]).value.sum().reset_index()
    sums = sums.join(lines, on="line_id")
    sums["value"] = sums.value.where(sums.side != "cost", -sums.value).round(2) + 0.0  # never −0
    return LEDGER.conform(sums).assign(months=1.0, line_id=sums.line_id, from_statements=True)


def with_statements(
    ledger: pd.DataFrame, sums: pd.DataFrame, covered: Coverage, money_lines: pd.Index
) -> pd.DataFrame:
    """The ledger, and the statements' sums for whole months that it does not cover.

    The two describe the same money, so no month has both. With no accounts, part months count too.
    """
    valued = ledger.dropna(subset="value")
    ledger = ledger.assign(from_statements=False)
    accounts = _money_rows(ledger, money_lines)
    if len(accounts):
        starts = month_number(accounts.period)
        spans = set(zip(starts, (starts + accounts.months).astype(int), strict=True))
        held = [month for start, end in spans for month in range(start, end)]
        month = month_number(sums.period)
        is_wanted = month.between(covered.first, covered.last) & ~month.isin(held)
        sums = sums[is_wanted & is_representative(sums, ledger, money_lines)]
    if sums.empty:
        return ledger
    if len(valued):  # the gaps between dates will no longer tell how long a period is
        ledger = ledger.fillna({"months": period_length(valued)})
    return pd.concat([ledger, sums.set_axis(-1 - np.arange(len(sums)))])


def is_representative(sums: pd.DataFrame, ledger: pd.DataFrame, money_lines: pd.Index) -> bool:
    """Whether the statements carry most of the club's money, going by a month's turnover in each."""
    accounts = _money_rows(ledger, money_lines)
    if accounts.empty or sums.empty:
        return not sums.empty
    by_month = (accounts.value.abs() / accounts.months).groupby([accounts.period, accounts.months]).sum()
    banked = sums.value.abs().groupby(sums.period).sum()
    return bool(banked.tail(12).mean() >= REPRESENTATIVE * by_month.tail(12).median())


def _money_rows(ledger: pd.DataFrame, money_lines: pd.Index) -> pd.DataFrame:
    """Those with an amount, each with its length. A report prints zeros for months that are not entered."""
    rows = ledger[ledger.line_id.isin(money_lines)].dropna(subset="value")
    return rows.fillna({"months": period_length(rows)})[rows.value != 0] if len(rows) else rows
