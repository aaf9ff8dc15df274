"""The Seasons page: how the matches were sorted, for the user to correct."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, listed
from manager_desk.queries.league.matches import competition_members
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.records.club import Club
from manager_desk.records.seasons.tables import COMPETITIONS, SEASONS

MOST_NAMED = 3
_MATCHES = Column("matches", Kind.INTEGER)
SEASON_LIST = Table("seasons", (*SEASONS.only("name", "begins", "ends").columns, _MATCHES), "season")
COMPETITION_LIST = Table(
    "competitions",
    (*COMPETITIONS.only("name", "kind", "tier").columns, _MATCHES, Column("members", label="Clubs")),
    "competition",
)


@dataclass(frozen=True)
class SeasonList:
    headline: Headline
    seasons: pd.DataFrame  # the latest first
    competitions: pd.DataFrame  # of all of them, with `season_id`; the club's own first
    current: int


def list_seasons(club: Club) -> SeasonList:
    seasons = club.stored(SEASONS).sort_values("begins", ascending=False)
    if seasons.empty:
        raise NeedsData("Seasons and competitions appear here once there are matches.", "matches")
    competitions = club.stored(COMPETITIONS).join(competition_members(club))
    members = [clubs if isinstance(clubs, list) else [] for clubs in competitions.clubs]
    competitions = competitions.assign(
        members=[_members(clubs, club.name) for clubs in members],
        is_ours=[club.name in clubs for clubs in members],
    ).sort_values(["is_ours", "matches"], ascending=False)
    seasons = seasons.assign(matches=competitions.groupby("season_id").matches.sum())
    sentence = f"Your matches fall into {counted(len(seasons), 'season')}. Type over anything that is wrong."
    current = season_settings(club, current_season(club)).season_id
    is_unnamed = competitions.is_ours & competitions.name.isna() & (competitions.season_id == current)
    hint = Notice("A competition of yours has no name yet. You can type one in its blank cell.")
    return SeasonList(
        Headline(sentence, (), (hint,) if is_unnamed.any() else ()), seasons, competitions, current
    )


def _members(clubs: list[str], own: str) -> str:
    """Such as "Eastby, Ashby and 18 more", with the club itself first."""
    return listed(sorted(clubs, key=lambda name: name != own), MOST_NAMED) or "No fixtures yet"
