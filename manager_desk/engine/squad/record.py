"""One club's record made whole from its sources, which overlap and must never be added together."""

import pandas as pd

from manager_desk.engine.appearances import FULL_MATCH
from manager_desk.engine.columns import map_distinct
from manager_desk.engine.league.guessing.seasons import season_name

EXTRA_MINUTES = 30
FIRST_MONTH = 7  # of a season that the club's fixtures do not list
SCORER_COLUMNS = ["date", "match_id", "season", "competition", "kind", "player_id", "player", "goals"]


def player_keys(rows: pd.DataFrame) -> pd.Series:
    """What tells one player's rows from another's: the id, or the name of someone who has none."""
    return rows.player_id.astype("Int64").astype("str").fillna("named " + rows.player)


def fullest_scorers(line_ups: pd.DataFrame, listed: pd.DataFrame) -> pd.DataFrame:
    """Each day's scorers, from the line-up or the list of scorers, whichever accounts for more goals.

    The opponents' own goals, which have no `player`, are only ever in the list. They come last.
    """
    is_own_goal = listed.player.isna()
    in_line_ups = line_ups.groupby("date").goals.sum()
    in_list = listed[~is_own_goal].groupby("date").goals.sum()
    listed_days = in_list.index[in_list > in_line_ups.reindex(in_list.index, fill_value=0)]
    sources = [
        line_ups[(line_ups.goals > 0) & ~line_ups.date.isin(listed_days)],
        listed[listed.date.isin(listed_days) & ~is_own_goal],
    ]
    named = pd.concat([rows[SCORER_COLUMNS] for rows in sources])
    named = named.sort_values("goals", ascending=False, kind="stable")
    every = pd.concat([named, listed.loc[is_own_goal, SCORER_COLUMNS]], ignore_index=True)
    return every.sort_values("date", kind="stable")


def with_goals(line_ups: pd.DataFrame, scorers: pd.DataFrame) -> pd.DataFrame:
    """The line-ups, with the goals of `fullest_scorers` on each day that has any."""
    goals = scorers.goals.groupby([scorers.date, player_keys(scorers)]).sum()
    scored = goals.reindex(pd.MultiIndex.from_arrays([line_ups.date, player_keys(line_ups)]), fill_value=0)
    return line_ups.assign(goals=line_ups.goals.mask(line_ups.date.isin(scorers.date), scored.to_numpy()))


def with_dismissals(line_ups: pd.DataFrame) -> pd.DataFrame:
    """Two yellow cards are a red one, whether or not the sheet says so."""
    return line_ups.assign(red=line_ups.red.mask(line_ups.yellow == 2, 1))


def with_extra_time(line_ups: pd.DataFrame, extended: pd.Index) -> pd.DataFrame:
    """Where the line-up of an `extended` match stops at ninety minutes, those still on play thirty more.

    For a side that usually plays under ninety, such a line-up has its extra time already.
    """
    lengths = line_ups.groupby("match_id").minutes.max()
    if lengths.mode().max() != FULL_MATCH:
        return line_ups
    is_cut_short = line_ups.match_id.isin(lengths.index[lengths == FULL_MATCH].intersection(extended))
    entered = line_ups.came_on.fillna(FULL_MATCH - line_ups.minutes).where(line_ups.started == 0, 0)
    was_still_on = (entered + line_ups.minutes == FULL_MATCH) & line_ups.played & (line_ups.red != 1)
    return line_ups.assign(minutes=line_ups.minutes + EXTRA_MINUTES * (is_cut_short & was_still_on))


def seasons_of_days(days: pd.Series, seasons: pd.DataFrame) -> pd.Series:
    """The name of the season in which each day lies. Outside those that are listed, they run from July."""

    spans = list(zip(seasons.name, seasons.begins, seasons.ends, strict=True))

    def season_of(day: pd.Timestamp) -> str:
        year = day.year - (day.month < FIRST_MONTH)
        listed = (name for name, begins, ends in spans if begins <= day <= ends)
        return next(listed, season_name(year, calendar=False))

    return pd.Series(map_distinct(days, season_of, None), days.index, "str")
