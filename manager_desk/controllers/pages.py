"""The tabs and their pages. Code addresses them by member; the titles are only ever shown."""

from collections.abc import Hashable
from enum import Enum
from typing import NamedTuple


class TabId(Enum):
    OVERVIEW = "Overview"
    SQUAD = "Squad"
    ATTENDANCE = "Attendance"
    FINANCE = "Finance"
    MOOD = "Fan mood"
    MATCHES = "Matches"

    @property
    def title(self) -> str:
        return self.value

    @property
    def first_page(self) -> "PageId":
        return next(page for page in PageId if page.tab is self)


class PageId(Enum):
    THIS_WEEK = TabId.OVERVIEW, "This week"
    OUTLOOK = TabId.OVERVIEW, "Season"
    PLANS = TabId.OVERVIEW, "Plans"
    OUTLOOK_ACCURACY = TabId.OVERVIEW, "How good is this?"

    TEAM_SHEET = TabId.SQUAD, "Team sheet"
    PLAYERS = TabId.SQUAD, "Players"
    PLAYER = TabId.SQUAD, "Player"
    AVAILABILITY = TabId.SQUAD, "Availability"
    PLANNING = TabId.SQUAD, "Planning"
    SCOUTING = TabId.SQUAD, "Scouting"
    SQUAD_ACCURACY = TabId.SQUAD, "How good is this?"

    COMING_MATCHES = TabId.ATTENDANCE, "Coming matches"
    PAST_CROWDS = TabId.ATTENDANCE, "Past crowds"
    ATTENDANCE_ACCURACY = TabId.ATTENDANCE, "How good is this?"

    MONTH = TabId.FINANCE, "The month"
    YEAR_END = TabId.FINANCE, "Year and forecast"
    CASH = TabId.FINANCE, "Cash"
    BREAK_EVEN = TabId.FINANCE, "Break-even"
    BUDGET = TabId.FINANCE, "Budget"
    BOOKS = TabId.FINANCE, "Books"
    DECISIONS = TabId.FINANCE, "Decisions"
    FINANCE_ACCURACY = TabId.FINANCE, "How good is this?"

    MOOD_NOW = TabId.MOOD, "Now"
    MOOD_SEASON = TabId.MOOD, "Season"
    SURVEYS = TabId.MOOD, "Surveys"
    MOOD_ACCURACY = TabId.MOOD, "How good is this?"

    FIXTURES = TabId.MATCHES, "Fixtures"
    MATCH = TabId.MATCHES, "Match"
    LEAGUE_TABLE = TabId.MATCHES, "Table"
    GROUNDS = TabId.MATCHES, "Clubs and grounds"

    def __init__(self, tab: TabId, title: str) -> None:
        self.tab = tab
        self.title = title


class Link(NamedTuple):
    """A place in the window: a page, and the match, player, month or line that it should show."""

    page: PageId
    subject: Hashable = None
