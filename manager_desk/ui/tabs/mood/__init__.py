"""The Fan mood tab."""

from manager_desk.ui.tabs.mood.accuracy import MoodAccuracyPage
from manager_desk.ui.tabs.mood.ahead import MoodAheadPage
from manager_desk.ui.tabs.mood.now import MoodNowPage
from manager_desk.ui.tabs.mood.seasons import CompareSeasonsPage, MoodSeasonPage
from manager_desk.ui.tabs.mood.votes import VotesPage

PAGES = (MoodNowPage, MoodAheadPage, MoodSeasonPage, CompareSeasonsPage, VotesPage, MoodAccuracyPage)
