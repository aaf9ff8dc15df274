"""The Attendance tab. These names are what the Overview and the reports ask of it."""

from manager_desk.controllers.attendance.notices import attention
from manager_desk.controllers.attendance.plan import match_day_plan
from manager_desk.controllers.attendance.season import section

__all__ = ["attention", "match_day_plan", "section"]
