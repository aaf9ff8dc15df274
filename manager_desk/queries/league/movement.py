"""The club's promotions and relegations. A move is 1 for up, −1 for down and 0 for staying."""

from itertools import pairwise

import pandas as pd

from manager_desk.engine.league.matches import has_changed_division
from manager_desk.engine.league.movement import likely_direction, settled_move, tiers_by_year
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.seasons import (
    current_season,
    season_settings,
    seasons_without_fixtures,
)
from manager_desk.queries.league.table import league_season
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club, remembered


@remembered
def season_years(club: Club) -> dict[str, int]:
    """The year in which each of the club's seasons began, the earliest first."""
    years = {
        str(name): int(year) for name, year in own_log(club).groupby("season", sort=False).year.min().items()
    }
    for name in seasons_without_fixtures(club):
        years.setdefault(name, (season_settings(club, name).begins or club.today).year)
    return years


@remembered
def division_changes(club: Club) -> dict[int, int]:
    """By a season's first year, the move that led into it, where that is known."""
    years = season_years(club)
    moves = {years[after]: _move_between(club, before, after) for before, after in pairwise(years)}
    for name, year in years.items():
        if (confirmed := season_settings(club, name).moved) is not None:
            moves[year] = confirmed
    last = next(reversed(years), None)
    if last and last == current_season(club) and league_is_over(club):
        moves[years[last] + 1] = _sure_move(club, last)
    return {year: move for year, move in moves.items() if move is not None}


@remembered
def club_tiers(club: Club) -> dict[int, int]:
    """By a season's first year. Where none is stated, only the differences mean anything."""
    stated = {year: season_settings(club, name).tier for name, year in season_years(club).items()}
    moves = division_changes(club)
    if not any(moves.values()):
        return {year: tier for year, tier in stated.items() if tier}
    tiers = tiers_by_year(pd.Series(stated, dtype=float), moves)
    return dict(zip(stated, tiers.astype(int).tolist(), strict=True))


def _move_between(club: Club, before: str, after: str) -> int | None:
    """By the tiers, or else by the opponents and how the earlier season ended."""
    old = season_settings(club, before).tier
    new = season_settings(club, after).tier
    if old and new:
        return (old > new) - (old < new)
    league = own_log(club)[own_log(club).kind == "league"]
    has_changed = has_changed_division(
        *(set(league.opponent[league.season == name]) for name in (before, after))
    )
    if has_changed is None:
        return _sure_move(club, before)
    if not has_changed:
        return 0
    season = league_season(club, before)
    return settled_move(season) or likely_direction(season)


def _sure_move(club: Club, name: str) -> int | None:
    """The `settled_move`, unless results are missing or it rests on rules that are only assumed."""
    season = league_season(club, name)
    if season.own_ties or (
        season_settings(club, name).has_rules and season.own.played and season.fixtures.empty
    ):
        return settled_move(season)
    return None
