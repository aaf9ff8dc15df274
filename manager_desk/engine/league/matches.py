"""The matches table made ready for the models, and one club's view of it."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from manager_desk.engine.tables import MATCHES

# A league plays through the summer if more of its matches than this fall from mid-June to the end of
# July, and more than in midwinter. Nordic leagues have about 12% there, autumn-to-spring ones under 2%.
SUMMER_LEAGUE_SHARE = 0.04


def tidy_matches(matches: pd.DataFrame) -> pd.DataFrame:
    """Every declared column, in an order that the given one does not affect, keeping the index.

    Blank `kind` and `season` are filled in, and two columns are added: `year`, in which the season
    began, and `played`. A postponed or abandoned match has no score.
    """
    tidy = MATCHES.conform(matches).dropna(subset=["date", "home", "away"])
    tidy["date"] = tidy.date.dt.normalize()
    tidy = tidy.sort_values(["date", "home", "away", "home_goals", "away_goals", "attendance"])
    tidy["kind"] = tidy.kind.fillna("league")
    tidy["played"] = tidy.home_goals.notna() & tidy.away_goals.notna() & ~is_called_off(tidy)
    tidy.loc[~tidy.played, ["home_goals", "away_goals"]] = np.nan
    tidy["season"], tidy["year"] = _seasons(tidy)
    return tidy


def is_called_off(matches: pd.DataFrame) -> pd.Series:
    return matches.status.isin(["postponed", "abandoned"])


def matches_of(matches: pd.DataFrame, clubs: Collection[str]) -> pd.DataFrame:
    """Those in which any of these clubs plays."""
    return matches[matches.home.isin(clubs) | matches.away.isin(clubs)]


def appearances(matches: pd.DataFrame, clubs: pd.Index) -> pd.Series:
    """In how many of the matches each club plays."""
    return pd.concat([matches.home, matches.away]).value_counts().reindex(clubs, fill_value=0)


def club_log(tidy: pd.DataFrame, club: str) -> pd.DataFrame:
    """The club's own matches, with `at_home`, `opponent`, `goals_for` and `goals_against` added."""
    log = matches_of(tidy, [club])
    at_home = log.home == club
    return log.assign(
        at_home=at_home,
        opponent=log.away.where(at_home, log.home),
        goals_for=log.home_goals.where(at_home, log.away_goals),
        goals_against=log.away_goals.where(at_home, log.home_goals),
    )


def fixtures_from(tidy: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The matches still to be played on that day or later. The first is the next match."""
    return tidy[~tidy.played & tidy.status.isna() & (tidy.date >= day)]


def without_results(tidy: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The matches that should have been played before that day."""
    return tidy[~tidy.played & tidy.status.isna() & (tidy.date < day)]


def season_name(year: int, *, calendar: bool) -> str:
    """Of the season that begins in that year: "2027" if it follows the calendar, or else "2027-28"."""
    return str(year) if calendar else f"{year}-{(year + 1) % 100:02}"


def _seasons(tidy: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each match's season and its first year. A blank takes the name that its neighbours were given."""
    calendar = _plays_through_summer(tidy.date[tidy.kind != "friendly"])
    year = tidy.date.dt.year.astype("int64") - (0 if calendar else tidy.date.dt.month < 7)
    season = tidy.season
    if season.isna().any():
        names = {each: season_name(each, calendar=calendar) for each in year.unique()}
        given = season.dropna()
        names |= dict(given.groupby(year[season.notna()].to_numpy()).agg(lambda s: s.mode().iloc[0]))
        season = season.where(season.notna(), year.map(names).to_numpy()).astype("str")
    return season, year.groupby(season.to_numpy()).transform("median").astype("int64")


def _plays_through_summer(dates: pd.Series) -> bool:
    day = dates.dt.day_of_year
    summer, winter = day.between(166, 212).sum(), (~day.between(32, 348)).sum()
    return bool(summer > max(winter, SUMMER_LEAGUE_SHARE * len(day)))
