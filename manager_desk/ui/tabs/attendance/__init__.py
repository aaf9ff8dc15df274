"""The Attendance tab."""

from manager_desk.ui.tabs.attendance.accuracy import CrowdAccuracyPage
from manager_desk.ui.tabs.attendance.coming import ComingMatchesPage
from manager_desk.ui.tabs.attendance.past import PastCrowdsPage

PAGES = (ComingMatchesPage, PastCrowdsPage, CrowdAccuracyPage)
