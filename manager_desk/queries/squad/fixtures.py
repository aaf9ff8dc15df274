"""The club's matches, as the squad's questions need them. The league's questions build on these."""

import pandas as pd

from manager_desk.engine.league.matches import club_log, fixtures_from
from manager_desk.records.club import Club, remembered


@remembered
def club_fixtures(club: Club) -> pd.DataFrame:
    """The club's `club_log`, which may be empty."""
    return club_log(club.matches, club.name)


@remembered
def coming_fixtures(club: Club) -> pd.DataFrame:
    return fixtures_from(club_fixtures(club), club.today)


def is_to_come(club: Club, match_id: int | None) -> bool:
    """None stands for today's team, at a club with no fixture."""
    return match_id is None or match_id in coming_fixtures(club).index


def next_fixture(club: Club) -> int | None:
    """Its id."""
    return next(iter(coming_fixtures(club).index.tolist()), None)
