"""Each cup's own terms, for the forecasts of money."""

import pandas as pd

from manager_desk.records.club import Club, remembered
from manager_desk.records.cups import CUP_TERMS


@remembered
def cup_terms(club: Club) -> pd.DataFrame:
    """`gate_share` and `after_a_draw`, by competition id, of the cups for which either has been given."""
    return club.table(CUP_TERMS).astype({"competition_id": "int64"}).set_index("competition_id")


def gate_shares(club: Club) -> pd.Series:
    """The share of a home tie's gate that is paid away, by competition id, where a cup has its own."""
    return cup_terms(club).gate_share.dropna()
