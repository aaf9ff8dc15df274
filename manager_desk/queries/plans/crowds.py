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
    PlanChange,
)
from manager_desk.engine.plans.costing import Circumstances, Payment, rises
from manager_desk.engine.plans.takings import Takings
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.league.calendar import remaining_fixtures
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club


def supposed_spectators(club: Club, change: PlanChange, takings: Takings, given: Circumstances) -> np.ndarray:
    """By match to come. A crowd stops at what the ground admits."""
    matches = takings.matches
    if not isinstance(change, Crowds | Division):
        return np.zeros(len(matches))
    room = (crowds(club).limit - matches.crowd).clip(lower=0)
    added = (matches.crowd * change.rise).clip(upper=room)
    return (added * matches.date.between(*given.span(change))).to_numpy()


def supposed_takings(
    changes: Changes, spectators: dict[int, np.ndarray], takings: Takings, given: Circumstances
) -> Iterator[Payment]:
    """A match-day line that the forecast does not tie to the matches simply moves by the same share."""
    for number, change in enumerate(changes):
        if isinstance(change, Crowds | Division):
            doubt = np.sign(change.rise) * RISE_DOUBT if isinstance(change, Division) else 0
            yield from takings.payments(takings.per_spectator * spectators[number], doubt, number)
            lines = (line for kind in ("gate", "match sales", "stock") for line in given.lines_in(kind))
            untied = [line for line in lines if line.line_id not in takings.lines.index]
            yield from (payment | {"change": number} for payment in rises(untied, change.rise, change, given))


def play_off_takings(club: Club, finish: Finish | None, takings: Takings) -> Iterator[Payment]:
    """What other chances of a home play-off match add. The forecast finds this by itself after adoption."""
    if finish is not None and takings.matches.chance.notna().any():
        days = play_off_days(finish.home_play_offs, this_season(club), remaining_fixtures(club), club.today)
        yield from takings.payments(takings.from_chances(days.groupby("date").chance.mean()))
