"""Saved what-ifs, compared with the forecast as it stands."""

import pandas as pd

from manager_desk.engine.finance.scenarios import ScenarioOutcomes, compare_scenarios, scenario_effect
from manager_desk.queries.finance.books import calendar, present_day
from manager_desk.queries.finance.break_even import match_economics
from manager_desk.queries.finance.cash import cash_flow
from manager_desk.queries.finance.home_matches import SEED, crowds, price_elasticity
from manager_desk.queries.finance.projection import projection
from manager_desk.records.club import Club, remembered
from manager_desk.records.forecasting import SCENARIOS

AS_THINGS_STAND = 0  # the id of the row that changes nothing


@remembered
def scenario_outcomes(club: Club) -> ScenarioOutcomes:
    projected = projection(club)
    expected = crowds(club)
    unchanged = SCENARIOS.conform(pd.DataFrame({"name": [""]}, [AS_THINGS_STAND]))
    terms = present_day(club), match_economics(club), expected.mean, expected.limit, price_elasticity(club)
    rows = pd.concat([unchanged, club.table(SCENARIOS)])
    effects = {row_id: scenario_effect(projected, row, *terms) for row_id, row in rows.iterrows()}
    return compare_scenarios(projected, cash_flow(club), effects, calendar(club).year, SEED)
