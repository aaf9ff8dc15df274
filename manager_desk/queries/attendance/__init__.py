"""Questions about crowds. These names are what the other areas ask."""

from manager_desk.queries.attendance.forecasts import (
    coming_crowds,
    crowd_draws,
    ground_limit,
    next_home_match,
    play_off_crowd,
    season_crowd,
    usual_crowd,
    usual_mean,
)
from manager_desk.queries.attendance.track_record import match_crowd

__all__ = [
    "coming_crowds",
    "crowd_draws",
    "ground_limit",
    "match_crowd",
    "next_home_match",
    "play_off_crowd",
    "season_crowd",
    "usual_crowd",
    "usual_mean",
]
