"""What a scoreboard says of one of the club's matches."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from manager_desk.controllers.league.wording import (
    beyond_the_score,
    competition_name,
    form_of,
    place_in_words,
)
from manager_desk.queries.league.opponent import opponent
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club


class BannerSide(NamedTuple):
    name: str
    form: str  # as it went into the match
    place: str  # in the league, until the match is played
    scorers: str = ""


@dataclass(frozen=True)
class Banner:
    match_id: int
    caption: str
    home: BannerSide
    away: BannerSide
    score: str
    note: str


def banner(club: Club, match_id: int, scorers: str = "") -> Banner:
    """`scorers` are the club's own."""
    found = opponent(club, match_id)
    match = found.match
    ours = BannerSide(club.name, form_of(found.our_results), _place(club, match, club.name), scorers)
    theirs = BannerSide(match.opponent, form_of(found.results), _place(club, match, match.opponent))
    home, away = (ours, theirs) if match.at_home else (theirs, ours)
    score = f"{match.home_goals:.0f} – {match.away_goals:.0f}" if match.played else "v"
    return Banner(match_id, _caption(club, match), home, away, score, beyond_the_score(match))


def _caption(club: Club, match: pd.Series) -> str:
    competition = "Friendly" if match.kind == "friendly" else competition_name(match)
    stage = match["round"] if match.kind != "league" else None
    day = club.formats.day(match.date, weekday=True)
    return "  ·  ".join(
        str(part) for part in (competition, stage, day, match.kickoff, match.venue) if pd.notna(part)
    )


def _place(club: Club, match: pd.Series, side: str) -> str:
    league = league_season(club, match.season)
    is_placed = league.rivals == "known" and league.table.played.get(side, 0) > 0
    return place_in_words(league.table.loc[[side]].iloc[0]) if is_placed and pd.isna(match.outcome) else ""
