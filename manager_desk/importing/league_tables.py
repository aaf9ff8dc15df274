"""A league table, which is stored whole, as it stands on the day of the import."""

import pandas as pd

from manager_desk.engine.league import pasted
from manager_desk.importing.comparison import NEW, Comparison, Offer, Terms, Withdrawal
from manager_desk.storage.stored import Stored, always

LEAGUE_TABLE = Stored.of(pasted.LEAGUE_TABLE, known=always)


def compare_league_table(offer: Offer, terms: Terms) -> Comparison:
    rows = terms.labels.respell(LEAGUE_TABLE, offer.rows).reset_index(drop=True)
    nothing = rows.iloc[:0]
    return Comparison(
        offer,
        rows,
        offer.rows.index.to_numpy(),
        pd.Series(NEW, rows.index),
        nothing,
        nothing,
        nothing.notna(),
        nothing.notna(),
        offer.doubts,
        (),
        Withdrawal(),
        pd.Series(False, rows.index),
    )
