"""The chances of a home win, a draw and an away win in every match of a list."""

import pandas as pd

from manager_desk.engine.league.goals import result_chances
from manager_desk.engine.league.line_ups import line_up_gaps, with_line_ups
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.standings import clubs_in
from manager_desk.engine.league.strengths import Strengths
from manager_desk.engine.tables import MATCHES

RESULTS = ["home_win", "draw", "away_win"]


def forecast_results(matches: pd.DataFrame, *, appearances: pd.DataFrame | None = None) -> pd.DataFrame:
    """`date`, `home`, `away`, `home_win`, `draw` and `away_win` for each match, played or not.

    Each rests on what was known at kick-off: the results and odds of earlier days, and the match's own odds.
    With `appearances`, it also rests on earlier minutes and on who starts, where eleven starters are named.
    The rows keep their order and index; one without a date or a side has no chances.
    """
    rows = matches.reset_index(drop=True)
    keys = MATCHES.only("date", "home", "away").conform(rows)
    return keys.join(match_chances(tidy_matches(rows), appearances)).set_axis(matches.index)


def match_chances(tidy: pd.DataFrame, appearances: pd.DataFrame | None = None) -> pd.DataFrame:
    """The `RESULTS` of tidy matches."""
    expected = Strengths(clubs_in(tidy)).foresee(tidy)
    if appearances is not None:
        expected = with_line_ups(expected, line_up_gaps(tidy, appearances))
    return pd.DataFrame(result_chances(expected.score_chances()), tidy.index, RESULTS)
