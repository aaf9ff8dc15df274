"""A club's matches as the mood models see them: who was the favourite, and how it went."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from manager_desk.engine.league.elo import home_edges
from manager_desk.engine.league.goals import bookmakers_chances
from manager_desk.engine.league.matches import club_log
from manager_desk.engine.league.standings import division

DECIDED_SHARE = 0.74  # about one league match in four is drawn, and bets on a draw are not recorded
# These edges stand in for the paper's leads of 40 and 60 bets.
FAVOURITE = 0.25
CLEAR_FAVOURITE = 0.40
ZONE_REACH = 3  # the paper counts a club within three points of a zone as in it
CLOSE_SEASON_DAYS = 50  # longer than a winter break, shorter than a summer
# By judgement: an international break calms nobody, and a summer takes away two thirds of the feeling.
FRESH_DAYS = 14
CALMING_HALF_LIFE = 45


def fans_log(tidy: pd.DataFrame, club: str, rivals: Collection[str] = ()) -> pd.DataFrame:
    """The club's `club_log`, with seven more columns.

    `day` is the date as a number, `edge` is P(win) − P(loss) beforehand, and `margin` is the goal
    difference. `through` is 1 or −1 where a cup tie was settled, and otherwise 0. `result` is 1, 0 or −1:
    the tie's outcome if there was one, or else the match's. `is_derby` marks a competitive match with one of
    the `rivals`, and `rounds_won` counts the earlier opponents in that season's run in the same cup.
    """
    tidy = _each_once(tidy).reset_index(names="id")
    log = club_log(tidy, club)
    edge = _edge_from_bets(log).fillna(edge_from_odds(log))
    if edge.isna().any():
        edge = edge.fillna(home_edges(tidy))
    margin = log.goals_for - log.goals_against
    through = (log.advanced == club).astype(int) - (log.advanced == log.opponent)
    cups = log.loc[log.kind == "cup", ["season", "competition", "opponent"]].fillna("")
    met = (~cups.duplicated()).groupby([cups.season, cups.competition]).cumsum()
    return log.assign(
        is_derby=log.opponent.isin(rivals) & (log.kind != "friendly"),
        rounds_won=(met - 1).reindex(log.index, fill_value=0),
        day=day_number(log.date),
        edge=edge.where(log.at_home, -edge),
        margin=margin,
        through=through,
        result=np.sign(margin).where(through == 0, through),
    ).set_index("id")


def day_number(dates: pd.Series | pd.Timestamp) -> np.ndarray:
    return np.asarray(dates, "datetime64[D]").astype(int)


def edge_from_odds(log: pd.DataFrame) -> pd.Series:
    odds = log[["odds_home", "odds_draw", "odds_away"]].to_numpy()
    home, _, away = bookmakers_chances(np.where(np.isfinite(odds) & (odds >= 1), odds, np.nan)).T
    return pd.Series(home - away, log.index)


def favouritism(edge: np.ndarray) -> np.ndarray:
    """The paper's five classes, from 2 for clear favourites to −2 for clear outsiders."""
    return (np.sign(edge) * np.digitize(np.abs(edge), [FAVOURITE, CLEAR_FAVOURITE])).astype(int)


def decay_after(days: np.ndarray | int) -> np.ndarray:
    """The share of a feeling that is left after so many days without a match."""
    return 0.5 ** (np.maximum(days - FRESH_DAYS, 0) / CALMING_HALF_LIFE)


def split_by_season(days: np.ndarray) -> list[np.ndarray]:
    """The positions of the matches, split at each close season."""
    return np.split(np.arange(len(days)), np.flatnonzero(np.diff(days) > CLOSE_SEASON_DAYS) + 1)


def league_zones(
    tidy: pd.DataFrame, club: str, days: np.ndarray, top: int, bottom: int, win: int
) -> np.ndarray:
    """On each day: 1 in or near the top zone, −1 in or near the bottom one, and 0 near both or neither.

    It is also 0 in the close season, and where the rivals' results are not loaded.
    """
    zones = np.zeros(len(days), int)
    league = _each_once(tidy[tidy.outcome.notna()]).sort_values("date", kind="stable")
    for season in club_log(league, club).season.unique():
        matches = division(league, club, season)
        if matches.empty:
            continue
        sides, clubs = pd.factorize(np.r_[matches.home, matches.away])
        outcomes = np.outer([1, -1], matches.outcome).ravel()
        dates = np.tile(day_number(matches.date), 2)
        during = (days >= dates[0]) & (days <= dates[-1] + CLOSE_SEASON_DAYS)
        known = (dates <= days[during, None]).astype(float)
        whose = np.eye(len(clubs))[sides]
        games = known @ whose
        points = known * (win * (outcomes > 0) + (outcomes == 0)) @ whose
        table = np.sort(points, axis=1)
        own_games = games[:, clubs == club].ravel()
        own_points = points[:, clubs == club].ravel()
        near_top = own_points + ZONE_REACH >= table[:, -top:].min(axis=1)
        near_bottom = own_points - ZONE_REACH <= table[:, :bottom].max(axis=1, initial=-np.inf)
        zones[during] = (near_top.astype(int) - near_bottom) * (np.median(games, axis=1) > own_games / 2)
    return zones


def _each_once(tidy: pd.DataFrame) -> pd.DataFrame:
    """Results first and fixtures after them, so that every fixture is judged on all the results."""
    ordered = tidy.sort_values("played", ascending=False, kind="stable")
    return ordered.drop_duplicates(["date", "home", "away"])


def _edge_from_bets(log: pd.DataFrame) -> pd.Series:
    """Each side starts with one bet, so that a handful of fans cannot make a certainty."""
    bets = log.bets_home + log.bets_away
    known = (bets > 0) & (log.bets_home >= 0) & (log.bets_away >= 0)
    return (DECIDED_SHARE * (log.bets_home - log.bets_away) / (bets + 2)).where(known)
