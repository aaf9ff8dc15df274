"""The Squad tab."""

from manager_desk.ui.tabs.squad.accuracy import RatingAccuracyPage
from manager_desk.ui.tabs.squad.availability import AvailabilityPage
from manager_desk.ui.tabs.squad.planning import PlanningPage
from manager_desk.ui.tabs.squad.player import PlayerPage
from manager_desk.ui.tabs.squad.players import PlayersPage
from manager_desk.ui.tabs.squad.scouting import ScoutingPage
from manager_desk.ui.tabs.squad.team import TeamSheetPage

PAGES = (
    TeamSheetPage,
    PlayersPage,
    PlayerPage,
    AvailabilityPage,
    PlanningPage,
    ScoutingPage,
    RatingAccuracyPage,
)
