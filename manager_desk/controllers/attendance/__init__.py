"""The Attendance tab. These names are what the Overview and the reports ask of it."""

import pandas as pd

from manager_desk.controllers.attendance.notices import attention
from manager_desk.controllers.attendance.plan import match_day_plan
from manager_desk.controllers.attendance.season import section
from manager_desk.queries.attendance import (
    coming_crowds,
    crowd_draws,
    match_crowd,
    season_crowd,
    usual_crowd,
    usual_mean,
)
from manager_desk.records.club import Club

__all__ = ["attention", "match_day_plan", "section"]

# The rest goes when the Overview asks queries.attendance.
__all__ += ["coming_crowds", "crowd_draws", "season_crowd", "usual_crowd", "usual_mean"]


def keep_forecasts(club: Club) -> None:
    return None


def kept_forecast(club: Club, match_id: int) -> pd.Series | None:
    crowd = match_crowd(club, match_id)
    return None if crowd is None else pd.Series(crowd, ["forecast", "low", "high"])
