"""What a club can load next, and what each step unlocks."""

from dataclasses import dataclass

from manager_desk.controllers.pages import PageId
from manager_desk.queries.league.own_log import own_log
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club


@dataclass(frozen=True)
class Step:
    """It is taken by importing or typing `table`, or else at `page`."""

    title: str
    unlocks: str
    done: bool
    table: str = ""
    page: PageId | None = None


def checklist(club: Club) -> tuple[Step, ...]:
    log = own_log(club)
    home, rivals = log[log.at_home], league_season(club, current_season(club) or "").rivals
    return (
        Step(
            "Fixtures and results",
            "The next match, your likely points, and the fans' mood",
            len(log) > 0,
            "matches",
        ),
        Step(
            "Home crowds",
            "A forecast of every crowd, and a match-day plan",
            bool(home.attendance.gt(0).any()),
            "matches",
        ),
        Step(
            "Players and their marks", "Ratings, the best XI and a team sheet", len(club.squad) > 0, "players"
        ),
        Step(
            "Match takings and costs",
            "Each match's profit, and the crowd that breaks even",
            bool(home.revenue.count()),
            "matches",
        ),
        Step("The monthly books", "The year-end result and the cash ahead", len(club.ledger) > 0, "ledger"),
        Step(
            "The league table",
            "Your chances of promotion and relegation",
            rivals != "unknown",
            page=PageId.LEAGUE_TABLE,
        ),
        Step(
            "Fans' votes",
            "The mood as the fans themselves tell it",
            club.name in set(club.votes.club),
            "votes",
        ),
    )
