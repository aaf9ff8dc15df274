"""The mood season by season."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.queries.mood.polls import poll_rows
from manager_desk.queries.mood.tracking import played_moods
from manager_desk.records.club import Club, remembered
from manager_desk.records.mood import NOTES

SUMMER = pd.Timedelta(days=120)  # how long before its first match a note still belongs to a season
POLL_WEEK = pd.Timedelta(weeks=1)


@dataclass(frozen=True)
class SeasonEvents:
    polls: pd.DataFrame  # as POLLS
    notes: pd.DataFrame  # as NOTES


@remembered
def moods_by_season(club: Club) -> dict[str, pd.DataFrame]:
    """Each season's `played_moods`, the latest season first."""
    moods = played_moods(club)
    return {season: moods[moods.season == season] for season in moods.season[::-1].unique()}


def season_events(club: Club, season: str) -> SeasonEvents:
    """The polls and notes that belong on its timeline."""
    seasons = moods_by_season(club)
    first, last = seasons[season].date.iloc[[0, -1]]
    dates = played_moods(club).date
    begin = max([first - SUMMER, *dates[dates < first].tail(1)])
    end = club.today if season == next(iter(seasons)) else last
    polls = poll_rows(club)
    notes = club.table(NOTES).sort_values("date")
    return SeasonEvents(
        polls[polls.date.between(first, last + POLL_WEEK)], notes[(notes.date > begin) & (notes.date <= end)]
    )
