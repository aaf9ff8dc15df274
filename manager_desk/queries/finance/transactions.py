"""The days on which the books' money moved, where it was imported as transactions."""

import pandas as pd

from manager_desk.queries.finance.books import books_ledger, statement_coverage, transactions
from manager_desk.records.club import Club

ledger_so_far = books_ledger


def payments(club: Club) -> pd.DataFrame:
    return transactions(club).rename(columns={"date": "day"})


def dated_amounts(club: Club) -> pd.Index:
    return pd.Index([])


def begins_within(club: Club, month: int) -> bool:
    covered = statement_coverage(club)
    return covered is not None and covered.first == month + 1 and club.ledger.empty
