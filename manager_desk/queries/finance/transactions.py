"""The days on which the books' money moved, where it was imported as transactions."""

import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.part_periods import starts_late, stops_short
from manager_desk.records.club import Club, remembered
from manager_desk.records.imports import PAYMENTS, KnownPayments
from manager_desk.records.ledger import LEDGER, LINES, line_labels
from manager_desk.storage.identities import LINE_NAMES, label_key

_NAME = list(LINE_NAMES.label_columns)
_PAYMENTS = PAYMENTS.only(*_NAME, "value", "day")


@remembered
def _stored_payments(club: Club) -> pd.DataFrame:
    """line_id, day and value, with `row`: the id of the amount in the ledger that holds each."""
    rows = club.document(KnownPayments).rows.rows(_PAYMENTS).dropna(subset=["day", "value"])
    lines, present, named = club.stored(LINES), club.names(LINE_NAMES), rows[_NAME].drop_duplicates()
    ids = dict(zip(line_labels(lines), lines.index, strict=True))
    named["line_id"] = [ids.get(present.get(label_key(label), ()), 0) for label in line_labels(named)]
    rows = rows.merge(named, on=_NAME).astype({"line_id": "int64"})
    ledger = club.stored(LEDGER).dropna(subset="value")
    cells = ledger[ledger.months == 1].reset_index(names="row")
    cells = cells.assign(month=month_number(cells.period))[["line_id", "month", "row"]]
    rows = rows.assign(month=month_number(rows.day)).merge(cells.drop_duplicates(["line_id", "month"]))
    return rows[["line_id", "day", "value", "row"]]


def payments(club: Club) -> pd.DataFrame:
    """line_id, day and value, without those that View > As of hides."""
    rows = _stored_payments(club)
    return rows[rows.day <= club.today] if club.desk.as_of else rows


def dated_amounts(club: Club) -> pd.Index:
    """The ids of the ledger's amounts that are sums of transactions."""
    return pd.Index(_stored_payments(club).row.unique())


@remembered
def ledger_so_far(club: Club) -> pd.DataFrame:
    """The ledger. As of a day within a month, it has that month's transactions up to the day."""
    ledger, stored, every = club.ledger, club.stored(LEDGER), _stored_payments(club)
    hidden = every[~every.row.isin(ledger.index[ledger.value.notna()])]
    if not (is_made := hidden.day <= club.today).any():
        return ledger
    made, whole = (each.groupby("row").value.sum() for each in (hidden[is_made], hidden))
    share = (made / whole.where(whole != 0)).dropna()
    begun = stored.loc[share.index].assign(value=(stored.value * share).round(2))
    return pd.concat([ledger.drop(begun.index, errors="ignore"), begun]).sort_index()


def written_up_to(club: Club) -> pd.Timestamp:
    """Today, or the last transaction's day if the books end with a statement that stops within its month."""
    rows, ledger = payments(club), ledger_so_far(club)
    ends_the_books = month_number(rows.day).max() == month_number(ledger.period[ledger.value.notna()]).max()
    if ends_the_books and stops_short(rows):
        return min(club.today, rows.day.max())
    return club.today


def begins_within(club: Club, month: int) -> bool:
    """Whether the first statement starts part of the way through that month."""
    rows = payments(club)
    return month_number(rows.day).min() == month and starts_late(rows)
