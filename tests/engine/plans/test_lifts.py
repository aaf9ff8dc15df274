import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.season import season_so_far
from manager_desk.engine.league.simulation import simulate, with_lead
from manager_desk.engine.league.standings import clubs_in
from manager_desk.engine.league.strengths import Strengths
from manager_desk.engine.plans.lifts import HALF_LEARNT, LIFTS, lead_draws
from tests.invented_league import FIRST_DAY, invented_league, up_to

US = "Club 0"
MATCHES = tidy_matches(up_to(invented_league(8, seasons=1), FIRST_DAY + np.timedelta64(30, "D")))


def seasons(**rules):
    season = season_so_far(MATCHES, US, LeagueRules(**rules))
    simulation = simulate(Strengths(clubs_in(MATCHES)), season, season.fixtures, 1, seasons=500)
    return season, simulation, len(simulation.results.of(US).fixtures) + 1


@pytest.mark.parametrize("rules", [{}, {"top_group": 4}])
def test_no_lead_replays_every_score(rules):
    season, before, rows = seasons(**rules)
    after = with_lead(before, season, np.zeros((rows, 1)))
    assert np.array_equal(after.results.home_goals, before.results.home_goals)
    finishes = [season.finish(each.results, each.group_matches) for each in (before, after)]
    assert np.array_equal(*finishes)


@pytest.mark.parametrize("lead", [0.001, 0.02, 0.3])
def test_a_better_side_does_no_worse_in_any_match_of_any_season_and_moves_no_other_match(lead):
    season, before, rows = seasons()
    after = with_lead(before, season, np.full((rows, 1), lead))
    gained = after.results.margins(US) - before.results.margins(US)
    assert gained.min() == 0 < gained.max()
    others = ~before.results.fixtures.index.isin(before.results.of(US).fixtures.index)
    assert np.array_equal(after.results.only(others).away_goals, before.results.only(others).away_goals)


def test_the_last_row_reaches_the_matches_after_a_split_and_the_play_offs():
    season, before, rows = seasons(top_group=4)
    after = with_lead(before, season, np.r_[np.zeros(rows - 1), 0.3][:, None])
    assert np.array_equal(after.results.home_goals, before.results.home_goals)
    assert after.group_matches.margins(US).mean() > before.group_matches.margins(US).mean() + 0.5
    assert (after.ratings.values - before.ratings.values).sum(axis=0) == pytest.approx(0.3)


def test_a_lift_holds_between_its_days_with_its_doubt_and_fades_as_results_show_it():
    lifts = LIFTS.conform(
        pd.DataFrame({"since": ["2027-01-02"], "until": "2027-12-31", "lead": 0.1, "doubt": 0.04})
    )
    days = pd.Series(pd.to_datetime(["2027-01-01", "2027-01-02", "2027-12-31", "2028-01-01"]))
    draws = lead_draws(lifts, days, 10_000)
    assert draws.mean(axis=1) == pytest.approx([0, 0.1, 0.1, 0], abs=1e-6)
    assert draws.std(axis=1) == pytest.approx([0, 0.04, 0.04, 0], rel=0.03)
    played = pd.Series(pd.date_range("2027-01-02", periods=HALF_LEARNT, freq="7D"))
    assert lead_draws(lifts, days[2:], 10_000, played).mean(axis=1) == pytest.approx([0.05, -0.05], abs=1e-6)
