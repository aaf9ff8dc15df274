import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import poisson

from manager_desk.engine import forecast_results
from manager_desk.engine.league.backtest import half_way_ranges, past_chances
from manager_desk.engine.league.goals import (
    bookmakers_chances,
    ranked_probability_score,
    result_chances,
    score_grid,
)
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.results import RESULTS
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.standings import clubs_in
from manager_desk.engine.league.strengths import STRENGTH_DRIFT, Strengths
from tests.invented_league import FIRST_DAY, invented_league, results, up_to


def fitted(matches):
    tidy = tidy_matches(matches)
    strengths = Strengths(clubs_in(tidy))
    strengths.follow(tidy, tidy.date.max() if len(tidy) else FIRST_DAY)
    return strengths


def chances(strengths, home, away, **odds):
    fixture = pd.DataFrame([{"home": home, "away": away, **odds}])
    return result_chances(strengths.expected(fixture).score_chances())[0]


def test_scores_are_poisson():
    grid = score_grid(np.log(np.array(1.6)), np.log(np.array(1.1)))
    assert grid[2, 1] == pytest.approx(poisson.pmf(2, 1.6) * poisson.pmf(1, 1.1))


def test_the_ranked_probability_score_matches_a_worked_example():
    errors = ranked_probability_score(np.array([[0.5, 0.25, 0.25], [0, 0, 1]]), np.array([2, 1]))
    assert errors == pytest.approx([(0.5**2 + 0.25**2) / 2, 1])


def test_true_strengths_are_recovered():
    strengths = fitted(invented_league(seasons=4))
    found = strengths.leads.means[strengths.clubs.get_indexer([f"Club {n}" for n in range(12)])]
    assert np.corrcoef(found, np.linspace(1, -1, 12))[0, 1] > 0.85


def test_recent_results_count_for_more():
    wins, losses = [("A", 3, 0, "B")] * 15, [("A", 0, 3, "B")] * 15
    improving, fading = (fitted(results(*lines)) for lines in (losses + wins, wins + losses))
    assert chances(improving, "A", "B")[0] > chances(fading, "A", "B")[0] + 0.03


def test_a_fixtures_odds_set_its_chances():
    odds = {"odds_home": 5.0, "odds_draw": 4.0, "odds_away": 1.6}
    ours = chances(fitted(invented_league()), "Club 0", "Club 11", **odds)
    assert ours == pytest.approx(bookmakers_chances(np.array([*odds.values()])), abs=0.03)


def test_past_odds_teach_more_than_past_scores():
    draws = results(*[("A", 1, 1, "B")] * 3)
    priced = draws.assign(odds_home=1.3, odds_draw=5.5, odds_away=10.0)
    assert chances(fitted(draws), "A", "B")[0] < 0.45 < 0.6 < chances(fitted(priced), "A", "B")[0]


def test_a_newcomer_is_taken_to_be_like_the_side_that_it_replaces():
    matches = invented_league(seasons=3)
    last = matches.season == "2022-23"
    matches[last] = matches[last].replace("Club 11", "Newcomer")
    strengths = fitted(up_to(matches, matches.date[~last].max()))
    assert chances(strengths, "Club 5", "Newcomer")[0] > chances(strengths, "Club 5", "Stranger")[0]


def test_friendlies_and_awarded_matches_teach_nothing():
    routs = results(("A", 9, 0, "B"), ("A", 3, 0, "B")).assign(
        kind=["friendly", None], status=[None, "awarded"]
    )
    strengths = fitted(routs)
    assert chances(strengths, "A", "B") == pytest.approx(chances(strengths, "B", "A"))


GOALS = st.sampled_from([None, 0, 1, 2, 199])
ROWS = st.tuples(
    st.integers(0, 900), st.permutations("ABCD"), GOALS, GOALS, st.sampled_from([None, 1, 2, 1e4])
)


@given(st.lists(ROWS, max_size=25, unique_by=lambda row: row[0]), st.integers(1, 2))
def test_any_results_give_the_same_sound_chances_in_any_order(rows, copies):
    matches = pd.DataFrame(
        [
            (FIRST_DAY + pd.Timedelta(days=d), *sides[:2], h, a, odds, 3, 2)
            for d, sides, h, a, odds in rows * copies
        ],
        columns=["date", "home", "away", "home_goals", "away_goals", "odds_home", "odds_draw", "odds_away"],
    )
    found = chances(fitted(matches), "A", "B")
    assert found.min() > 0 and found.sum() == pytest.approx(1)
    assert chances(fitted(matches[::-1]), "A", "B") == pytest.approx(found)


def test_the_backtest_sees_neither_odds_nor_later_results():
    matches = invented_league()
    day = matches.date.iloc[60]
    altered = matches.assign(home_goals=matches.home_goals.where(matches.date < day, 7))
    altered = altered.assign(odds_home=1.1, odds_draw=9.0, odds_away=20.0)
    before, after = (past_chances(tidy_matches(each))[RESULTS].sort_index() for each in (matches, altered))
    assert np.allclose(before[matches.date <= day], after[matches.date <= day])
    assert not np.allclose(before, after)


def test_the_chances_beat_knowing_nothing_and_their_ranges_hold():
    tidy = tidy_matches(invented_league(clubs=20, seasons=6))
    past = past_chances(tidy)
    assert past.error.mean() < 0.98 * past.usual_error.mean()
    ranges = pd.concat(half_way_ranges(tidy, each, LeagueRules(), 1000) for _, each in tidy.groupby("year"))
    assert 0.72 < ranges.points.between(ranges.low, ranges.high).mean() < 0.93


def league_with(spread):
    """Two seasons of twelve sides, whose strengths run evenly from `spread` to minus that."""
    matches = invented_league(seasons=2)
    strength = dict(zip((f"Club {n}" for n in range(12)), np.linspace(spread, -spread, 12), strict=True))
    lead = 0.14 + matches.home.map(strength) - matches.away.map(strength)
    goals = np.random.default_rng(0).poisson(np.exp([0.25 + lead, 0.25 - lead]))
    return matches.assign(home_goals=goals[0], away_goals=goals[1])


def test_how_far_the_sides_differ_is_learnt_for_each_league():
    assert fitted(league_with(0.03)).drift < 0.7 * STRENGTH_DRIFT
    assert fitted(league_with(0.9)).drift > 1.8 * STRENGTH_DRIFT


def test_a_lopsided_table_alone_shows_a_lopsided_league():
    table = pd.DataFrame({"played": 10, "points": 15, "difference": np.linspace(45, -45, 8)}, [*"ABCDEFGH"])
    strengths = Strengths(table.index)
    strengths.read_table(table, table.played)
    assert strengths.drift > 2 * STRENGTH_DRIFT
    assert chances(strengths, "H", "A")[2] > 0.99


def test_every_match_is_forecast_in_the_order_given():
    matches = up_to(invented_league(), FIRST_DAY + pd.Timedelta(weeks=9)).sample(frac=1, random_state=0)
    matches = matches.assign(kind="league", status=None).set_axis([7] * len(matches))
    matches.iloc[0, matches.columns.get_loc("kind")] = "friendly"
    matches.iloc[1, matches.columns.get_loc("status")] = "postponed"
    found = forecast_results(matches, appearances=None)
    assert list(found) == ["date", "home", "away", *RESULTS]
    assert found.home.tolist() == matches.home.tolist()
    assert np.allclose(found[RESULTS].sum(axis=1), 1)
    assert forecast_results(matches[:0]).empty


def test_a_forecast_is_the_same_before_the_match_and_after_it():
    matches = invented_league()
    day = matches.date.iloc[60]
    before = forecast_results(up_to(matches, day - pd.Timedelta(days=1)))
    after = forecast_results(matches)
    assert np.allclose(before[RESULTS][matches.date <= day], after[RESULTS][matches.date <= day])


def test_the_public_forecast_is_what_the_pages_fit():
    day = invented_league().date.iloc[60]
    matches = up_to(invented_league(), day - pd.Timedelta(days=1))
    coming = forecast_results(matches).iloc[60]
    tidy = tidy_matches(matches)
    strengths = Strengths(clubs_in(tidy))
    strengths.follow(tidy, day)
    assert chances(strengths, coming.home, coming.away) == pytest.approx(coming[RESULTS].tolist(), abs=1e-4)
