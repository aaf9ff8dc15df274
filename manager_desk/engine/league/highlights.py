"""The best of a run of results, each a row of a `club_log`."""

import pandas as pd

from manager_desk.engine.league.tallies import outcomes


def biggest_win(log: pd.DataFrame) -> pd.Series | None:
    """By margin, then by goals scored, then the earliest."""
    wins = log.assign(margin=log.goals_for - log.goals_against).loc[lambda rows: rows.margin > 0]
    return wins.sort_values(["margin", "goals_for"], ascending=False).iloc[0] if len(wins) else None


def longest_unbeaten_run(log: pd.DataFrame) -> pd.DataFrame:
    """Its matches. Of equal runs, the earliest."""
    is_defeat = outcomes(log) < 0
    runs = is_defeat.cumsum()[~is_defeat]
    return log.loc[runs.index[runs == runs.mode().min()]]
