"""The ratios by which a club's finances are judged, for a financial year of actual and forecast amounts."""

from dataclasses import dataclass
from math import isnan

import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.ratios import StaffCosts, YearRatios, ratio_roles, staff_costs, year_ratios
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import balance_at
from manager_desk.queries.finance.projection import projected_matches, projection
from manager_desk.records.club import Club, remembered
from manager_desk.records.ratios import LINE_ROLES, SpendingLimit


@dataclass(frozen=True)
class StaffCostWorkings:
    lines: pd.DataFrame  # those of the result, each with its `amount` for the year and its `role`
    sums: StaffCosts


@remembered
def staff_cost_workings(club: Club, year: int) -> StaffCostWorkings:
    projected = projection(club)
    amounts = projected.amounts @ projected.spans(year, year + 12)[:, 0]
    lines = projected.books.lines.assign(amount=amounts.round(2))[projected.weights("result") != 0]
    chosen = club.table(LINE_ROLES).set_index("line_id").role
    lines = lines.assign(role=ratio_roles(lines, chosen))
    return StaffCostWorkings(lines, staff_costs(lines.amount, lines.role))


def wages_to_turnover(club: Club) -> float | None:
    """All staff costs over turnover, in the year under way."""
    share = staff_cost_workings(club, calendar(club).year).sums.total_ratio
    return None if isnan(share) else share


def headroom(club: Club, year: int) -> float | None:
    """Under the league's limit, if the club has given one and the books show the costs that it is on."""
    limit = club.document(SpendingLimit)
    if limit.share is None:
        return None
    sums = staff_cost_workings(club, year).sums
    if isnan(sums.total_ratio if limit.all_staff else sums.playing_ratio):
        return None
    return sums.headroom(limit.share, playing_only=not limit.all_staff)


@remembered
def ratios_of_year(club: Club, year: int) -> YearRatios:
    workings = staff_cost_workings(club, year)
    first = max(year, projection(club).books.first)
    home = projected_matches(club)
    spectators = (home.crowd * home.chance.fillna(1))[month_number(home.date).between(first, year + 11)].sum()
    (closing,) = balance_at(club, (year + 12,))
    return year_ratios(workings.lines, workings.sums, spectators, closing, year + 12 - first)
