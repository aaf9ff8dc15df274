"""The Fan mood tab."""

from manager_desk.ui.tabs.mood.accuracy import MoodAccuracyPage
from manager_desk.ui.tabs.mood.now import MoodNowPage
from manager_desk.ui.tabs.mood.seasons import MoodSeasonPage
from manager_desk.ui.tabs.mood.surveys import SurveysPage

PAGES = (MoodNowPage, MoodSeasonPage, SurveysPage, MoodAccuracyPage)
