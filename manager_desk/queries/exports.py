"""A table as it is exported."""

import pandas as pd

from manager_desk.queries.finance.books import books_ledger
from manager_desk.queries.mood.votes import votes_by_day
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.mood import VOTES
from manager_desk.storage.stored import Stored


def exported_rows(club: Club, table: Stored) -> pd.DataFrame:
    """Every row, whatever As of says. With statements and no accounts, the ledger is their monthly sums."""
    if table is VOTES:
        return votes_by_day(club)
    rows = club.stored(table)
    return books_ledger(club) if table is LEDGER and rows.value.isna().all() else rows
