"""One division stays one, though a gate log calls it "League" and a web site "NPL Midlands"."""

import pandas as pd

# Around the first stored match of a division, the days that are surely of the same season.
BEFORE_ITS_START = pd.Timedelta(days=45)
AFTER_ITS_START = pd.Timedelta(days=300)


def with_stored_divisions(rows: pd.DataFrame, ids: pd.Series, stored: pd.DataFrame) -> pd.DataFrame:
    """The sheet's matches, with the stored name for any division that it knows by another.

    `ids` are those of the matches that are stored already. A sheet that has every one of a division's
    matches may rename it, and one that uses both names means two competitions.
    """
    shared = stored.loc[ids].set_axis(ids.index).assign(given=rows.competition, given_kind=rows.kind)
    shared = shared[(shared.kind == "league") & (shared.given_kind.fillna("league") == "league")]
    renamed = shared[
        shared.given.notna() & shared.competition.notna() & ~shared.competition.isin(rows.competition)
    ]
    names = rows.competition
    for (given, division), matches in renamed.groupby(["given", "competition_id"]):
        whole = stored.date[stored.competition_id == division]
        if len(matches) < len(whole):
            in_season = rows.date.between(whole.min() - BEFORE_ITS_START, whole.min() + AFTER_ITS_START)
            is_meant = (rows.competition == given) & (
                rows.index.isin(matches.index) | in_season & ~rows.index.isin(ids.index)
            )
            names = names.mask(is_meant, matches.competition.iloc[0])
    return rows.assign(competition=names)
