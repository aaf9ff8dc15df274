"""The simulated seasons carried through to the year's result and the cash."""

from manager_desk.engine.interval import Interval
from manager_desk.engine.league.simulation import AssumedResults
from manager_desk.engine.outlook.shifts import shifted, shifted_lowest
from manager_desk.queries.finance.cash import MoneyDraws, cash_outlook, expected_balances, money_draws
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.league.chances import SEED
from manager_desk.queries.outlook.supporters import simulated_crowds
from manager_desk.records.club import Club, remembered


def year_end_result(club: Club, assumed: AssumedResults) -> Interval[float]:
    result = year_figures(club).result
    return shifted(result, _money(club, ()).result, _money(club, assumed).result) if assumed else result


def lowest_cash(club: Club, assumed: AssumedResults) -> Interval[float] | None:
    """Of now and the next twelve month-ends. None while the bank balance is unknown."""
    outlook = cash_outlook(club)
    if outlook.balance is None or outlook.lowest is None:
        return None
    if not assumed:
        return outlook.lowest
    before = _money(club, ()).balances
    after = _money(club, assumed).balances
    return shifted_lowest(outlook.lowest, expected_balances(club), before, after)


@remembered
def _money(club: Club, assumed: AssumedResults) -> MoneyDraws:
    return money_draws(club, simulated_crowds(club, assumed), SEED)
