"""The takings of crowds that a plan supposes, and of play-offs that it makes more or less likely."""

from collections.abc import Iterator

import numpy as np

from manager_desk.engine.finance.divisions import RISE_DOUBT
from manager_desk.engine.league.calendar import play_off_days
from manager_desk.engine.outlook.finish import Finish
from manager_desk.engine.plans.changes import (
    Changes,
    Crowds,
    Division,
)
from manager_desk.engine.plans.costing import Circumstances, Payment, rises
from manager_desk.engine.plans.spectators import AddedCrowds
from manager_desk.engine.plans.takings import Takings
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.league.calendar import remaining_fixtures
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club


def supposed_crowds(
    club: Club, changes: Changes, takings: Takings, given: Circumstances
) -> dict[int, AddedCrowds]:
    """By the place of each change that supposes any. A crowd stops at what the ground admits."""
    matches = takings.matches
    room = (crowds(club).limit - matches.crowd).clip(lower=0)
    supposed = {}
    for number, change in enumerate(changes):
        if isinstance(change, Crowds | Division):
            added = (matches.crowd * change.rise).clip(upper=room) * matches.date.between(*given.span(change))
            doubt = np.sign(change.rise) * RISE_DOUBT if isinstance(change, Division) else 0
            supposed[number] = AddedCrowds.of(matches.date, added.to_numpy(), doubt, is_supposed=True)
    return supposed


def supposed_takings(
    changes: Changes, supposed: dict[int, AddedCrowds], takings: Takings, given: Circumstances
) -> Iterator[Payment]:
    """A match-day line that the forecast does not tie to the matches simply moves by the same share."""
    for number, change in enumerate(changes):
        if isinstance(change, Crowds | Division):
            yield from takings.from_crowds(supposed[number], number)
            lines = (line for kind in ("gate", "match sales", "stock") for line in given.lines_in(kind))
            untied = [line for line in lines if line.line_id not in takings.lines.index]
            yield from (payment | {"change": number} for payment in rises(untied, change.rise, change, given))


def with_play_offs_of(club: Club, finish: Finish | None, takings: Takings) -> Takings:
    """At that finish's chances of a home play-off match."""
    if finish is None or takings.matches.chance.isna().all():
        return takings
    days = play_off_days(finish.home_play_offs, this_season(club), remaining_fixtures(club), club.today)
    return takings.with_chances(days.groupby("date").chance.mean())
