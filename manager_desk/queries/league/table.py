"""The league table: from results, from a pasted table, or from both."""

import pandas as pd

from manager_desk.engine.league.season import Season, season_so_far
from manager_desk.engine.league.standings import division
from manager_desk.queries.league.seasons import league_rules
from manager_desk.records.club import Club, remembered
from manager_desk.records.league import DEDUCTIONS, PASTED_TABLES
from manager_desk.storage.stored import Stored


@remembered
def league_season(club: Club, season: str) -> Season:
    pasted = _of_season(club, PASTED_TABLES, season)
    matches, latest = division(club.matches, club.name, season), pasted[pasted.date == pasted.date.max()]
    deductions = _of_season(club, DEDUCTIONS, season)
    return season_so_far(matches, club.name, league_rules(club, season), latest, deductions)


def _of_season(club: Club, table: Stored, season: str) -> pd.DataFrame:
    rows = club.stored(table)
    return rows[(rows.season == season) & ~(rows.date > club.today)]
