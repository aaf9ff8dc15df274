"""A promotion or relegation that the forecast has to allow for."""

from typing import NamedTuple

from manager_desk.engine.finance.books import month_number
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.league.movement import division_changes, season_years
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club, remembered

CLOSE_SEASON = 3  # months: after these, the books begin to show the new division's wages


class NewDivision(NamedTuple):
    move: int  # 1 for up and −1 for down
    since: int  # the month after the last match in the old one


@remembered
def new_division(club: Club) -> NewDivision | None:
    """The one in which the club is playing its first season, or is about to."""
    year = season_years(club).get(current_season(club) or "")
    if year is None:
        return None
    moves = division_changes(club)
    year = year + 1 if moves.get(year + 1) else year
    log = own_log(club)
    before = log.date[(log.year < year) & log.kind.isin(["league", "play-off"])]
    if not moves.get(year) or before.empty:
        return None
    return NewDivision(moves[year], month_number(before.max()) + 1)


def unbooked_division(club: Club) -> NewDivision | None:
    """The `new_division`, until the books reach its season.

    Where a financial year begins in the close season, it counts from then.
    """
    new = new_division(club)
    if new is None or calendar(club).open_from > new.since + CLOSE_SEASON:
        return None
    year = calendar(club).start_of(new.since + CLOSE_SEASON, 12)
    return new._replace(since=max(new.since, year))
