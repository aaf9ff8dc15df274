"""The club's own matches, picked out of the league's once for every tab."""

import pandas as pd

from manager_desk.controllers.club import Club, remembered
from manager_desk.engine.league.matches import club_log


@remembered
def own_log(club: Club) -> pd.DataFrame:
    """The club's `club_log`, which may be empty."""
    return club_log(club.matches, club.name)
