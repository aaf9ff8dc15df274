"""The Matches tab."""

from manager_desk.ui.tabs.matches.cups import CupsPage
from manager_desk.ui.tabs.matches.fixtures import FixturesPage
from manager_desk.ui.tabs.matches.grounds import GroundsPage
from manager_desk.ui.tabs.matches.names import NamesPage
from manager_desk.ui.tabs.matches.opponent import OpponentPage
from manager_desk.ui.tabs.matches.seasons import SeasonsPage
from manager_desk.ui.tabs.matches.standings import StandingsPage

PAGES = (FixturesPage, OpponentPage, StandingsPage, CupsPage, SeasonsPage, GroundsPage, NamesPage)
