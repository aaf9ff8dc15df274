"""The simulated seasons carried through to the crowds and the fans' mood."""

import numpy as np

from manager_desk.engine.interval import Interval
from manager_desk.engine.league.simulation import SEASONS, AssumedResults
from manager_desk.engine.outlook.shifts import shifted
from manager_desk.errors import NeedsData
from manager_desk.queries.attendance import coming_crowds, crowd_draws, season_crowd
from manager_desk.queries.league.chances import SEED, listed_only
from manager_desk.queries.league.finish import seasons_assuming
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.mood import mood_draws
from manager_desk.records.club import Club, remembered


def total_crowd(club: Club, assumed: AssumedResults) -> Interval[float]:
    total = season_crowd(club)
    if not assumed:
        return total
    in_season = (coming_crowds(club).season == current_season(club)).to_numpy()
    before, after = (simulated_crowds(club, each)[:, in_season].sum(axis=1) for each in ((), assumed))
    return shifted(total, before, after)


@remembered
def simulated_crowds(club: Club, assumed: AssumedResults) -> np.ndarray:
    """Seasons × coming home matches."""
    try:
        return crowd_draws(club, SEASONS, SEED, listed_only(seasons_assuming(club, assumed)))
    except NeedsData:
        return np.zeros((SEASONS, 0))


@remembered
def mood_after(club: Club, assumed: AssumedResults, match_id: int) -> np.ndarray:
    """The chance of each mood after that listed fixture."""
    own = listed_only(seasons_assuming(club, assumed).of(club.name))
    count = own.fixtures.index.tolist().index(match_id) + 1
    return mood_draws(club, own.fixtures.index[:count], own.margins(club.name)[:, :count])[-1]
