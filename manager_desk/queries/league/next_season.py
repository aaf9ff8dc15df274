"""What the next season will be like, if it is like this one."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.league.guessing.seasons import season_name
from manager_desk.queries.league.calendar import season_length
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club

SEASONS_APART = pd.Timedelta(weeks=52)


@dataclass(frozen=True)
class FollowingSeason:
    season: str
    begins: pd.Timestamp
    home_matches: int | None


def following_season(club: Club) -> FollowingSeason:
    name = current_season(club)
    league = this_season(club).matches
    began = league.date.min() if len(league) else season_settings(club, name).begins
    begins = began + SEASONS_APART if began else club.today
    follows_calendar = (name or "").isdecimal()
    return FollowingSeason(
        season_name(begins.year, calendar=follows_calendar), begins, (season_length(club) + 1) // 2 or None
    )
