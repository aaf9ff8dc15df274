"""The Overview tab."""

from manager_desk.ui.tabs.overview.outlook import AccuracyPage, OutlookPage
from manager_desk.ui.tabs.overview.plans import PlansPage
from manager_desk.ui.tabs.overview.week import WeekPage

PAGES = (WeekPage, OutlookPage, PlansPage, AccuracyPage)
