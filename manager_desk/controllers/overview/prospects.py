"""The simulated seasons carried through to the year's result and the cash."""

from manager_desk.controllers import finance
from manager_desk.controllers.finance.cash_flow import MoneyDraws, expected_balances
from manager_desk.engine.interval import Interval
from manager_desk.engine.league.simulation import AssumedResults
from manager_desk.engine.outlook.shifts import shifted, shifted_lowest
from manager_desk.errors import NeedsData
from manager_desk.queries.league.chances import SEED
from manager_desk.queries.outlook.supporters import simulated_crowds
from manager_desk.records.club import Club, remembered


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
    before = _money(club, ()).balances
    after = _money(club, assumed).balances
    return shifted_lowest(lowest, expected_balances(club), before, after)


@remembered
def _money(club: Club, assumed: AssumedResults) -> MoneyDraws:
    return finance.money_draws(club, simulated_crowds(club, assumed), SEED)
