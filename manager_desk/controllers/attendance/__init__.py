"""The Attendance tab, and the crowds that the other tabs build on."""

from manager_desk.controllers.attendance.notices import attention
from manager_desk.controllers.attendance.plan import match_day_plan
from manager_desk.controllers.attendance.season import season_crowd, section
from manager_desk.queries.attendance.forecasts import (
    coming_crowds,
    crowd_draws,
    ground_limit,
    usual_crowd,
    usual_mean,
)
from manager_desk.queries.attendance.kept import keep_forecasts, kept_forecast

__all__ = [
    "attention",
    "coming_crowds",
    "crowd_draws",
    "ground_limit",
    "keep_forecasts",
    "kept_forecast",
    "match_day_plan",
    "season_crowd",
    "section",
    "usual_crowd",
    "usual_mean",
]
