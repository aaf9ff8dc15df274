"""The league table: from results, from a pasted table, or from both."""

import pandas as pd

from manager_desk.engine.league.season import LeagueSeason, season_so_far
from manager_desk.engine.league.standings import clubs_in, division
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.records.club import Club, remembered
from manager_desk.records.seasons.tables import DEDUCTIONS, PASTED_TABLES
from manager_desk.storage.stored import Stored


@remembered
def league_season(club: Club, season: str) -> LeagueSeason:
    pasted = _in_force(club, PASTED_TABLES, season)
    return season_so_far(
        division(club.matches, club.name, season),
        club.name,
        season_settings(club, season).rules,
        pasted[pasted.date == pasted.date.max()],
        _in_force(club, DEDUCTIONS, season),
    )


def this_season(club: Club) -> LeagueSeason:
    return league_season(club, current_season(club) or "")


def rows_of_season(club: Club, table: Stored, season: str) -> pd.DataFrame:
    """Its deductions, or its pasted tables."""
    rows = club.table(table)
    return rows[rows.season_id == season_settings(club, season).season_id]


def clubs_left_out(club: Club, season: str) -> list[str]:
    """Those whose matches or deductions the table cannot count, since it does not list them."""
    league = league_season(club, season)
    named = {*clubs_in(league.matches), *_in_force(club, DEDUCTIONS, season).club}
    return sorted(named - set(league.table.index))


def _in_force(club: Club, table: Stored, season: str) -> pd.DataFrame:
    rows = rows_of_season(club, table, season)
    return rows[~(rows.date > club.today)]
