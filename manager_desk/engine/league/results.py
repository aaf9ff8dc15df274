"""The chances of a home win, a draw and an away win in every match of a list."""

import pandas as pd

from manager_desk.engine.league.goals import result_chances
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.standings import clubs_in
from manager_desk.engine.league.strengths import Strengths
from manager_desk.engine.tables import MATCHES

RESULTS = ["home_win", "draw", "away_win"]


def forecast_results(matches: pd.DataFrame, *, appearances: pd.DataFrame | None = None) -> pd.DataFrame:
    """`date`, `home`, `away`, `home_win`, `draw` and `away_win` for each match, played or not.

    Each rests on what was known at kick-off: the results and odds of earlier days, and the match's own odds.
    The rows keep their order and index; one without a date or a side has no chances.
    `appearances` is accepted, but not yet used.
    """
    rows = matches.reset_index(drop=True)
    keys = MATCHES.only("date", "home", "away").conform(rows)
    return keys.join(match_chances(tidy_matches(rows))).set_axis(matches.index)


def match_chances(tidy: pd.DataFrame) -> pd.DataFrame:
    """The `RESULTS` of tidy matches."""
    expected = Strengths(clubs_in(tidy)).foresee(tidy)
    return pd.DataFrame(result_chances(expected.score_chances()), tidy.index, RESULTS)
