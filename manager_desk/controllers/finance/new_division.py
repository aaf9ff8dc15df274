"""What the forecast has assumed about a promotion or relegation, and where it takes the budget."""

from math import inf

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.attendance.view import DIVISION_CHANGES
from manager_desk.controllers.pages import PageId
from manager_desk.engine.finance.divisions import division_rises
from manager_desk.formats import listed, roughly
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.finance.new_division import unbooked_division
from manager_desk.queries.finance.on_budget import years_on_budget
from manager_desk.records.club import Club

MOST_NAMED = 4  # lines


def division_notices(
    club: Club, page: PageId | None = PageId.BUDGET, until: float = inf, *, takes_budget: bool = True
) -> tuple[Notice, ...]:
    """For figures that end before the month `until`. `page` is where to put the club's own figures."""
    new = unbooked_division(club)
    if new is None or until <= new.since:
        return ()
    formats = club.formats
    name = DIVISION_CHANGES[new.move]
    crowd = crowds(club).mean
    text = f"{name} is counted."
    if crowd:
        text = f"{name} is counted, with crowds of about {formats.number(roughly(crowd))}."
    if takes_budget and calendar(club).start_of(new.since + 1, 12) in years_on_budget(club):
        return (Notice(f"{text} Wages, sponsorship and the rest are as budgeted."),)
    lines = accounts(club).lines
    rises = division_rises(lines, new.move).sort_values(ascending=False, key=abs, kind="stable")
    moved = zip(lines.indicator[rises.index], rises, strict=True)
    named = [f"{line} {formats.percent(rise, signed=True)}" for line, rise in moved]
    if named:
        text += f" Until you budget for it, lines move as at other clubs: {listed(named, MOST_NAMED)}."
    return (Notice(text, "warning", page),)
