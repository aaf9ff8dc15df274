import pytest

from manager_desk.engine.finance.break_even import (
    Adjustments,
    BreakEvenModel,
    SeasonCrowd,
    YearTotals,
    season_forecast,
)
from manager_desk.engine.finance.economics import MatchEconomics

MATCH = MatchEconomics(10, fixed_cost=1000)


def test_a_season_must_also_cover_the_rest_of_the_club():
    season = BreakEvenModel(MATCH, 800, 900, -1, 20, 50_000, 150_000)
    assert (season.break_even, season.margin_of_safety) == (600, 0.25)
    assert season.one_match(800)[1:5] == (8000, 1000, 7000, 100)
    assert next(iter(season.sensitivities(0.1))) == "crowd"
    assert season.adjusted(Adjustments(price=0.25)).crowd == 640
    assert season.adjusted(Adjustments(crowd=0.5)).crowd == 900


def test_the_seasons_expected_profit_is_the_years_result():
    year = YearTotals(income=200_000, costs=190_000, deviation=10_000, has_gate=True)
    season = season_forecast(BreakEvenModel(MATCH, 0, 900, 0), SeasonCrowd(20, 500, 40), year)
    assert (season.profit, season.model.break_even, season.low, season.high) == (10_000, 450, 460, 540)
    assert season.chance_of_profit == pytest.approx(0.8413, abs=1e-4)


def test_books_too_small_to_hold_the_takings_are_added_to_the_matches():
    year = YearTotals(income=5000, costs=60_000, deviation=0, has_gate=False)
    season = season_forecast(BreakEvenModel(MATCH, 0, 900, 0), SeasonCrowd(20, 500, 40), year)
    assert season.profit == 20 * 4000 + 5000 - 60_000
