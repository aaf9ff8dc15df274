"""What a club can load next, and what each step unlocks."""

from dataclasses import dataclass

from manager_desk.controllers.league.columns import MONEY
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.pages import Link, PageId
from manager_desk.queries.finance.books import has_books
from manager_desk.queries.league.table import this_season
from manager_desk.queries.mood import latest_poll
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club


@dataclass(frozen=True)
class SetupStep:
    """It is taken by importing or typing `table`, at `link` if that is not the table's usual place."""

    title: str
    unlocks: str
    done: bool
    table: str = ""
    link: Link | None = None


def checklist(club: Club) -> tuple[SetupStep, ...]:
    log = own_log(club)
    home = log[log.at_home]
    return (
        SetupStep(
            "Fixtures and results",
            "The next match, your likely points, and the fans' mood",
            len(log) > 0,
            "matches",
        ),
        SetupStep(
            "Home crowds",
            "A forecast of every crowd, and a match-day plan",
            bool(home.attendance.gt(0).any()),
            "matches",
        ),
        SetupStep(
            "The squad", "A team sheet, who is out, and each player's record", len(club.squad) > 0, "players"
        ),
        SetupStep(
            "Match takings and costs",
            "Each match's profit, and the crowd that breaks even",
            bool(home.revenue.count()),
            "matches",
            Link(PageId.FIXTURES, MONEY),
        ),
        SetupStep("The monthly books", "The year-end result and the cash ahead", has_books(club), "ledger"),
        SetupStep(
            "The league table",
            "Your chances of promotion and relegation",
            this_season(club).rivals != "unknown",
            link=Link(PageId.LEAGUE_TABLE, Topic.LEAGUE),
        ),
        SetupStep(
            "Fans' survey or poll",
            "The mood as the fans themselves tell it",
            latest_poll(club) is not None,
            "votes",
        ),
    )
