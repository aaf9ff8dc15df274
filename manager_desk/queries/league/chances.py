"""The chances of each score, and the rest of the season played many times."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import appearances, club_log, matches_of
from manager_desk.engine.league.simulation import play
from manager_desk.engine.league.standings import Results, clubs_in
from manager_desk.engine.league.strengths import Strengths
from manager_desk.queries.league.calendar import remaining_fixtures
from manager_desk.queries.league.own_log import own_log
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club, remembered

SEED = 1
YEARS_REMEMBERED = 6  # older results no longer move the strengths


@remembered
def telling_matches(club: Club) -> pd.DataFrame:
    """The recent matches of the club and of every side that it meets."""
    log = own_log(club)
    years = log.year[log.season == current_season(club)]
    year = years.max() if len(years) else log.year.max()
    recent = club.matches[club.matches.year.between(year - YEARS_REMEMBERED, year)]
    return matches_of(recent, clubs_in(club_log(recent, club.name)))


@remembered
def strengths(club: Club) -> Strengths:
    matches, name = telling_matches(club), current_season(club) or ""
    season = league_season(club, name)
    fitted = Strengths(clubs_in(matches) | (set() if season.pasted is None else set(season.pasted.index)))
    fitted.follow(matches, club.today)
    if season.pasted is not None:
        seen = season.matches[season.matches.played & (season.matches.date <= season.pasted.date.max())]
        unseen = season.pasted.played - appearances(seen, season.pasted.index)
        fitted.read_table(season.pasted, unseen.clip(lower=0))
    log = club_log(matches[matches.kind == "league"], club.name)
    latest = log[log.year == log.year.max()]
    risen = latest.tier.median() - (season_settings(club, name).tier or np.nan)
    fitted.liken_strangers(latest.opponent, np.nan_to_num(risen))
    return fitted


@remembered
def score_chances(club: Club, match_id: int) -> np.ndarray:
    """The chances of home goals × away goals in a coming match, whatever is known about the two sides."""
    return strengths(club).expected(club.matches.loc[[match_id]]).score_chances()[0]


@remembered
def simulated_seasons(club: Club) -> Results:
    """All that is left of the league season, including matches that are not listed yet."""
    return play(strengths(club), remaining_fixtures(club), SEED)


@remembered
def simulated_results(club: Club) -> Results:
    """The listed fixtures of those seasons, in order of date."""
    return listed_only(simulated_seasons(club))


def listed_only(results: Results) -> Results:
    return results.only(results.fixtures.index >= 0)
