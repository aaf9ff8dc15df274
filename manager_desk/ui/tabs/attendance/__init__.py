"""The Attendance tab."""

from manager_desk.ui.tabs.attendance.accuracy import CrowdAccuracyPage
from manager_desk.ui.tabs.attendance.coming import ComingMatchesPage
from manager_desk.ui.tabs.attendance.one_match import CrowdReasonsPage, MatchDayPlanPage, WhatIfPage
from manager_desk.ui.tabs.attendance.past import PastCrowdsPage

PAGES = (ComingMatchesPage, CrowdReasonsPage, WhatIfPage, MatchDayPlanPage, PastCrowdsPage, CrowdAccuracyPage)
