"""What the next season will be like, if it is like this one."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.league.calendar import LONGEST_BREAK
from manager_desk.engine.league.guessing.seasons import season_name
from manager_desk.engine.league.movement import settled_move
from manager_desk.queries.league.calendar import league_is_over, season_length
from manager_desk.queries.league.finish import open_play_offs
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import this_season
from manager_desk.queries.own_log import coming_fixtures, own_log
from manager_desk.records.club import Club

SEASONS_APART = pd.Timedelta(weeks=52)


@dataclass(frozen=True)
class FollowingSeason:
    season: str
    begins: pd.Timestamp
    home_matches: int | None
    moved: int | None  # 1 for up, −1 for down, 0 for staying; None if the table and play-offs do not say


def following_season(club: Club) -> FollowingSeason:
    name = current_season(club)
    league = this_season(club).matches
    began = league.date.min() if len(league) else season_settings(club, name).begins
    begins = began + SEASONS_APART if began else club.today
    follows_calendar = (name or "").isdecimal()
    return FollowingSeason(
        season_name(begins.year, calendar=follows_calendar),
        begins,
        (season_length(club) + 1) // 2 or None,
        settled_move(this_season(club)) if season_is_over(club) else None,
    )


def season_is_over(club: Club) -> bool:
    """The club has no competitive match left in it, and no play-offs to wait for."""
    coming = coming_fixtures(club)
    is_listed = ((coming.season == current_season(club)) & (coming.kind != "friendly")).any()
    if is_listed or not league_is_over(club):
        return False
    is_recent = own_log(club).date.max() + LONGEST_BREAK >= club.today
    return not (is_recent and open_play_offs(club))
