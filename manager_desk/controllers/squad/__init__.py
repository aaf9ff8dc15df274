"""The Squad tab. These names are what the Overview and the reports ask of it."""

from manager_desk.controllers.squad.notices import attention
from manager_desk.controllers.squad.report import section
from manager_desk.controllers.squad.team import TeamSheet, next_team_sheet, team_news, team_sheet

__all__ = ["TeamSheet", "attention", "next_team_sheet", "section", "team_news", "team_sheet"]
