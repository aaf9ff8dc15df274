"""The club's own matches, picked out of the league's once for every tab."""

import pandas as pd

from manager_desk.engine.league.matches import club_log, fixtures_from
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club, remembered


@remembered
def own_log(club: Club) -> pd.DataFrame:
    """The club's `club_log`, which may be empty."""
    return club_log(club.matches, club.name)


def own_matches(club: Club) -> pd.DataFrame:
    """The club's `club_log`, or NeedsData if it has no matches."""
    log = own_log(club)
    if len(log):
        return log
    if len(club.matches):
        name = club.name or "your club"
        raise NeedsData(f"None of the matches is {name}'s. Choose your club's name in Edit > Club details.")
    raise NeedsData("Bring in your fixtures and results, with crowds if you have them.", "matches")


@remembered
def coming_fixtures(club: Club) -> pd.DataFrame:
    return fixtures_from(own_log(club), club.today)


def is_to_come(club: Club, match_id: int | None) -> bool:
    """None stands for today's team, at a club with no fixture."""
    return match_id is None or match_id in coming_fixtures(club).index


def next_match_id(club: Club) -> int | None:
    return next(iter(coming_fixtures(club).index.tolist()), None)


def next_match(club: Club) -> pd.Series | None:
    """The club's first fixture from today, as a row of its `club_log`. The row's name is the match's id."""
    coming = coming_fixtures(club)
    return coming.iloc[0] if len(coming) else None
