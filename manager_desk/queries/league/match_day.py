"""One match of the club's: its chances, and whether its result is still to be entered."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.fitting import recent_matches
from manager_desk.engine.league.goals import result_chances
from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.league.results import match_chances
from manager_desk.queries.league.chances import score_chances
from manager_desk.queries.league.seasons import current_season, overdue_matches
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club, remembered

MOST_OF_A_KIND = 5  # of the matches on offer; for more, the Matches tab is quicker


def own_chances(club: Club, match_id: int) -> np.ndarray:
    """Of a win, a draw and a defeat, in whole percentages that still add up to a hundred."""
    return _for_the_club(club, match_id, result_chances(score_chances(club, match_id)))


def chances_at_kickoff(club: Club, match_id: int) -> np.ndarray:
    """The same of a match that has been played, from the results and odds that were known before it."""
    chances = _chances_through(club, own_log(club).season[match_id])
    return _for_the_club(club, match_id, chances.loc[[match_id]].to_numpy()[0])


@remembered
def _chances_through(club: Club, season: str) -> pd.DataFrame:
    return match_chances(recent_matches(club.matches, club.name, season))


def _for_the_club(club: Club, match_id: int, chances: np.ndarray) -> np.ndarray:
    ours_first = chances[:: 1 if own_log(club).at_home[match_id] else -1]
    return np.diff(ours_first.cumsum().round(2), prepend=0)


def matches_awaiting_entry(club: Club) -> pd.DataFrame:
    """As a `club_log`. The likeliest to be wanted comes first, and one whose day has not come last."""
    log = own_log(club)
    past = log[(log.date <= club.today) & (log.season == current_season(club))]
    coming = fixtures_from(log, club.today)
    kinds = (
        overdue_matches(club),
        coming[coming.date == club.today],
        past[past.played & past.at_home & past.attendance.isna() & past.special.isna()][::-1],
        log[log.played].tail(1),
        past[past.status == "postponed"],
        # As of an earlier day, a later match's real result is only hidden, and would be overwritten.
        coming.head(0 if club.desk.as_of else 1),
    )
    return log.loc[list(dict.fromkeys(number for kind in kinds for number in kind.index[:MOST_OF_A_KIND]))]
