"""What the forecast has assumed about a promotion or relegation."""

from math import inf

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.pages import PageId
from manager_desk.formats import roughly
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.finance.new_division import unbooked_division
from manager_desk.records.club import Club

MOVES = {1: "Promotion", -1: "Relegation"}  # also the names of their scenarios


def division_notices(
    club: Club, page: PageId | None = PageId.SCENARIOS, until: float = inf
) -> tuple[Notice, ...]:
    """For figures that end before the month `until`. `page` is where to try other assumptions."""
    new = unbooked_division(club)
    if new is None or until <= new.since:
        return ()
    name = MOVES[new.move]
    if crowd := crowds(club).mean:
        people = club.formats.number(roughly(crowd))
        text = (
            f"{name} is counted in match-day money, at crowds of about {people}. "
            "Wages, sponsorship, prices and the rest assume the old division."
        )
    else:
        text = f"{name} is not in the forecast: every line assumes the old division."
    return (Notice(text, "warning", page),)
