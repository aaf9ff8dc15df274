"""The Matches tab."""

from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.pages import PageId
from manager_desk.ui.tabs.matches.cups import CupsView
from manager_desk.ui.tabs.matches.fixtures import FixturesPage
from manager_desk.ui.tabs.matches.grounds import GroundsView
from manager_desk.ui.tabs.matches.match import MatchPage
from manager_desk.ui.tabs.matches.names import NamesView
from manager_desk.ui.tabs.matches.seasons import SeasonsView
from manager_desk.ui.tabs.matches.standings import StandingsView
from manager_desk.ui.tabs.matches.views import PageOfViews


class TablePage(PageOfViews):
    id = PageId.LEAGUE_TABLE
    kinds = (StandingsView, CupsView)


class ClubsPage(PageOfViews):
    id = PageId.GROUNDS
    kinds = (GroundsView, NamesView, SeasonsView)
    enters = ("grounds",)

    def start_typing(self, table: str) -> None:
        self.show_subject(Topic.GROUNDS)


PAGES = (FixturesPage, MatchPage, TablePage, ClubsPage)
