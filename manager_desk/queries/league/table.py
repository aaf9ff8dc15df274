"""The league table: from results, from a pasted table, or from both."""

from dataclasses import replace
from itertools import pairwise
from typing import Literal

import pandas as pd

from manager_desk.engine.league.record import FORM_MATCHES
from manager_desk.engine.league.season import LeagueSeason, season_so_far
from manager_desk.engine.league.split import with_split_shown
from manager_desk.engine.league.standings import clubs_in, division, form_table, ground_table
from manager_desk.queries.league.seasons import current_season, season_settings, settings_by_season
from manager_desk.records.club import Club, remembered
from manager_desk.records.seasons.tables import DEDUCTIONS, PASTED_TABLES
from manager_desk.storage.stored import Stored

TableScope = Literal["overall", "home", "away", "form"]


@remembered
def league_season(club: Club, season: str) -> LeagueSeason:
    pasted = _in_force(club, PASTED_TABLES, season)
    settings = season_settings(club, season)
    matches = division(club.matches, club.name, season)
    before = {later: earlier for earlier, later in pairwise(settings_by_season(club))}.get(season, "")
    league = season_so_far(
        matches,
        club.name,
        with_split_shown(settings.rules, matches, division(club.matches, club.name, before)),
        pasted[pasted.date == pasted.date.max()],
        _in_force(club, DEDUCTIONS, season),
    )
    if not settings.has_rules and league.size:
        league = replace(league, rules=league.rules.scaled_to(league.size))
    play_offs = club.matches[(club.matches.kind == "play-off") & (club.matches.season == season)]
    league = league.with_play_offs(play_offs, rules_are_set=settings.has_rules)
    return replace(league, is_top_division=settings.tier == 1)


def this_season(club: Club) -> LeagueSeason:
    return league_season(club, current_season(club) or "")


@remembered
def table_view(club: Club, season: str, view: TableScope) -> pd.DataFrame:
    """Indexed by club. All but the overall table count only listed results, and no deductions."""
    league = league_season(club, season)
    if view == "overall":
        return league.table
    if view == "form":
        return form_table(league.matches, league.table.index, league.rules, FORM_MATCHES).set_index("club")
    table = ground_table(
        league.matches, league.table.index, league.rules, FORM_MATCHES, at_home=view == "home"
    )
    return table.set_index("club")


def rows_of_season(club: Club, table: Stored, season: str) -> pd.DataFrame:
    """Its deductions, or its pasted tables."""
    rows = club.table(table)
    return rows[rows.season_id == season_settings(club, season).season_id]


def points_deducted(club: Club, season: str) -> pd.Series:
    """By club, so far. Points that were given are negative."""
    return _in_force(club, DEDUCTIONS, season).groupby("club").points.sum()


def clubs_left_out(club: Club, season: str) -> list[str]:
    """Those whose matches or deductions the table cannot count, since it does not list them."""
    league = league_season(club, season)
    named = {*clubs_in(league.matches), *_in_force(club, DEDUCTIONS, season).club}
    return sorted(named - set(league.table.index))


def _in_force(club: Club, table: Stored, season: str) -> pd.DataFrame:
    rows = rows_of_season(club, table, season)
    return rows[~(rows.date > club.today)]
