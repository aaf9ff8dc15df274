"""The simulated seasons carried through the table, the crowds, the books and the mood.

Crowd and money start from the figures on their own tabs, so that every tab agrees. A supposition moves each
figure, and each end of its range, by as much as it moves them in the simulated seasons, which share their
luck with the ones that suppose nothing.
"""

import numpy as np

from manager_desk.controllers import finance, mood
from manager_desk.controllers.answers import Figure
from manager_desk.controllers.finance.cash_flow import MoneyDraws, expected_balances
from manager_desk.engine.interval import Interval
from manager_desk.engine.league.simulation import SEASONS, AssumedResults
from manager_desk.engine.outlook.shifts import shifted, shifted_lowest
from manager_desk.errors import NeedsData
from manager_desk.queries import attendance
from manager_desk.queries.league.chances import SEED, listed_only
from manager_desk.queries.league.finish import seasons_assuming
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.club import Club, remembered


def total_crowd(club: Club, assumed: AssumedResults) -> Interval:
    total = attendance.season_crowd(club)
    if not assumed:
        return total
    in_season = (attendance.coming_crowds(club).season == current_season(club)).to_numpy()
    before, after = (_crowds(club, each)[:, in_season].sum(axis=1) for each in ((), assumed))
    return shifted(total, before, after)


def year_end_result(club: Club, assumed: AssumedResults) -> Interval:
    year = finance.year_end(club)
    result = Interval(year.result, year.low, year.high)
    return shifted(result, _money(club, ()).result, _money(club, assumed).result) if assumed else result


def lowest_cash(club: Club, assumed: AssumedResults) -> Interval:
    if (band := finance.cash(club).lowest) is None:
        raise NeedsData("Enter the bank balance, to see whether the cash lasts.")
    lowest = Interval(*map(float, band))
    if not assumed:
        return lowest
    before, after = _money(club, ()).balances, _money(club, assumed).balances
    return shifted_lowest(lowest, expected_balances(club), before, after)


@remembered
def mood_after(club: Club, assumed: AssumedResults, match_id: int) -> Figure:
    """After that listed fixture."""
    own = listed_only(seasons_assuming(club, assumed).of(club.name))
    count = own.fixtures.index.get_loc(match_id) + 1
    chances = mood.mood_draws(club, own.fixtures.index[:count], own.margins(club.name)[:, :count])
    label = "Fan mood" if mood.mood_now(club).from_votes else "Estimated mood"
    return mood.mood_figure(club, label, chances[-1])


@remembered
def _crowds(club: Club, assumed: AssumedResults) -> np.ndarray:
    try:
        return attendance.crowd_draws(club, SEASONS, SEED, listed_only(seasons_assuming(club, assumed)))
    except NeedsData:
        return np.zeros((SEASONS, 0))


@remembered
def _money(club: Club, assumed: AssumedResults) -> MoneyDraws:
    return finance.money_draws(club, _crowds(club, assumed), SEED)
