"""The league matches that are still to come, with assumed opponents and days where none are listed."""

import pandas as pd

from manager_desk.engine.league.guessing.divisions import MOST_CLUBS
from manager_desk.engine.league.matches import is_called_off, matches_of
from manager_desk.engine.league.season import LeagueSeason

SEASON_SPAN = pd.Timedelta(weeks=38)  # from the first match to the last, in most leagues
SHORTEST_SEASON = pd.Timedelta(weeks=26)  # records that span less are taken to be part of a season
LONGEST_BREAK = pd.Timedelta(weeks=6)  # with no match for longer, and none listed, the season is over
LONGEST_WINTER_REST = pd.Timedelta(weeks=20)  # unless it has only been played for an autumn
SHORTEST_GAP = pd.Timedelta(days=4)


def league_length(season: LeagueSeason, earlier: pd.DataFrame, home_matches: int | None) -> int:
    """Each side's league matches: as stated, or else as is usual, and never fewer than are listed.

    `earlier` is the club's log of the seasons before.
    """
    listed = int(season.own.played) + len(matches_of(season.fixtures, [season.club]))
    rivals = len(season.table) - 1
    if season.is_split or season.will_split:
        return max(listed, int(season.split_lengths[season.club]))
    if season.rules.meetings and rivals and (season.rivals != "unknown" or not home_matches):
        return max(listed, season.rules.meetings * rivals)
    if home_matches:
        return max(listed, 2 * home_matches)
    return listed if rivals > MOST_CLUBS else max(listed, _usual_length(earlier, rivals))


def fixtures_to_come(
    season: LeagueSeason, length: int, begins: pd.Timestamp, today: pd.Timestamp
) -> pd.DataFrame:
    """The division's. Assumed matches have negative ids, and the club's own are spread over the season."""
    dates = season.matches.date if len(season.matches) else pd.Series([begins])
    if len(season.matches) and _has_stopped(dates.min(), dates.max(), today):
        return season.fixtures[~is_called_off(season.fixtures)]
    unlisted = season.unlisted(length)
    if unlisted.empty:
        return season.fixtures
    own = matches_of(unlisted, [season.club])
    by_ground = own.groupby(own.home == season.club).home
    turn = (by_ground.cumcount() + 1) / by_ground.transform("size")
    start = max(dates.max(), today)
    summer = pd.Timestamp(dates.min().year + 1, 6, 30)  # however late the season, or its record, began
    span = max(min(dates.min() + SEASON_SPAN, summer) - start, SHORTEST_GAP * len(own))
    unlisted["date"] = (start + span * turn).dt.normalize()
    return pd.concat([season.fixtures, unlisted.sort_values("date")])


def assumed_days(fixtures: pd.DataFrame, postponed: int, today: pd.Timestamp) -> pd.DatetimeIndex:
    """The days of the assumed ones among some `fixtures_to_come`, and of so many more spread among them."""
    days = list(fixtures.date[fixtures.index < 0])
    if postponed:
        last = max(fixtures.date.max(), today + SHORTEST_GAP * (postponed + 1))
        days += list(pd.date_range(today, last, periods=postponed + 2)[1:-1].normalize())
    return pd.DatetimeIndex(sorted(days), dtype="datetime64[us]")


def play_off_days(
    chances: dict[int, float], season: LeagueSeason, fixtures: pd.DataFrame, today: pd.Timestamp
) -> pd.DataFrame:
    """The `date` and `chance` of those match days of the play-offs, unless they must be long past."""
    pasted = [] if season.pasted is None else [season.pasted.date.max()]
    last = max(
        [*season.matches.date, *fixtures.reindex(columns=["date"]).date.dropna(), *pasted], default=today
    )
    rows = [
        (max(last + SHORTEST_GAP * (day + 1), today), chance)
        for day, chance in sorted(chances.items())
        if chance and today <= last + LONGEST_BREAK
    ]
    return pd.DataFrame(rows, columns=["date", "chance"]).astype({"date": "datetime64[us]", "chance": float})


def _has_stopped(first: pd.Timestamp, last: pd.Timestamp, today: pd.Timestamp) -> bool:
    is_resting = last - first < SHORTEST_SEASON and first.month >= 6 and last.month >= 11
    return last + (LONGEST_WINTER_REST if is_resting else LONGEST_BREAK) < today


def _usual_length(earlier: pd.DataFrame, rivals: int) -> int:
    """Home and away, or as many meetings as last season in a league of this size; and no longer than it."""
    league = earlier[earlier.outcome.notna() & (earlier.kind == "league")]
    last = league[league.year == league.year.max()]
    if last.empty or last.date.max() - last.date.min() < SHORTEST_SEASON:
        return 2 * rivals
    meetings = max(2, len(last) // rivals) if last.opponent.nunique() == rivals else 2
    return min(meetings * rivals, len(last))
