import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine import forecast_indicators
from manager_desk.engine.finance.books import tabulate
from manager_desk.engine.finance.methods import METHODS, backtest
from manager_desk.engine.finance.ranges import fit_forecaster
from manager_desk.engine.finance.tuning import SEARCHED, tune
from manager_desk.errors import NeedsData
from tests.invented_books import ledger, numbered, seasonal

AMOUNTS = st.sampled_from([np.nan, 0, 0, 1e-9, 0.01, 7, 120, 135, -40, 1e12, -1e12])


def test_seasonal_lines_beat_last_year_and_their_ranges_hold():
    values = seasonal(20, 60)
    answer = forecast_indicators(ledger(numbered(values[:, :48])), 12).set_index("indicator")
    forecast, low, high = (
        answer.loc[list(numbered(values)), c].to_numpy().reshape(20, 12) for c in ("forecast", "low", "high")
    )
    truth = values[:, 48:]
    assert np.abs(forecast - truth).sum() < 0.87 * np.abs(values[:, 36:48] - truth).sum()
    assert 0.7 < ((low <= truth) & (truth <= high)).mean() < 0.92


@pytest.mark.parametrize(("step", "second"), [(1, "2026-09-01"), (3, "2027-01-01"), (12, "2028-07-01")])
def test_months_quarters_and_years_are_told_apart(step, second):
    answer = forecast_indicators(ledger({"Dues": [10, 11, 12, 13, 14]}, "2026-07-01", step), 2)
    assert answer.period.iloc[1] == pd.Timestamp(second)
    assert answer.forecast.between(11, 18).all()


@given(
    st.lists(st.lists(AMOUNTS, min_size=1, max_size=30), min_size=1, max_size=3), st.sampled_from([1, 3, 12])
)
def test_any_books_give_finite_ranges_around_the_forecast_or_a_named_error(lines, step):
    books = ledger(numbered(lines), step=step)
    if books.value.isna().all():
        with pytest.raises(NeedsData):
            forecast_indicators(books, 3)
        return
    answer = forecast_indicators(books, 3)
    assert np.isfinite(answer[["forecast", "low", "high"]]).all(axis=None)
    assert ((answer.low <= answer.forecast) & (answer.forecast <= answer.high)).all()


def test_no_rows_is_a_named_error():
    with pytest.raises(NeedsData, match="books"):
        forecast_indicators(pd.DataFrame(), 12)


def test_row_order_and_repeated_rows_do_not_matter():
    books = ledger(numbered(seasonal(3, 30)))
    jumbled = pd.concat([books, books.head(20)]).sample(frac=1, random_state=0)
    pd.testing.assert_frame_equal(forecast_indicators(books, 6), forecast_indicators(jumbled, 6))


def test_one_value_is_repeated_with_a_wide_range():
    row = forecast_indicators(ledger({"Bar": [500]}), 1).iloc[0]
    assert row.forecast == 500
    assert row.low < 400 < 600 < row.high


def test_a_rent_stays_put_and_a_yearly_bill_keeps_its_month():
    books = ledger({"Rent": [900] * 30 + [950] * 6, "Insurance": ([0] * 5 + [1200] + [0] * 6) * 3})
    answer = forecast_indicators(books, 12).groupby("indicator").forecast.agg(list)
    assert answer["Rent"] == [950] * 12
    assert answer["Insurance"] == pytest.approx([0] * 5 + [1200] + [0] * 6)


def test_a_windfall_is_not_repeated_and_negative_lines_stay_negative():
    values = seasonal(2, 36, noise=0.05)
    windfall = values[0] + 1e6 * (np.arange(36) == 28)
    answer = forecast_indicators(ledger({"Gifts": windfall, "Wages": -values[1]}), 12).set_index("indicator")
    assert answer.forecast["Gifts"].max() < 2 * values[0].max()
    assert (answer.high["Wages"] < 0).all()


def test_a_missing_month_is_unknown_but_a_blank_cell_is_zero():
    books = tabulate(ledger({"Bar": [5, np.nan, np.nan, 7], "Shop": [1, np.nan, 2, 3]}))
    np.testing.assert_array_equal(books.values, [[5, np.nan, 0, 7], [1, np.nan, 2, 3]])


def test_a_half_entered_month_is_not_a_slump():
    values = 1000 + np.random.default_rng(0).normal(0, 20, (4, 24))
    values[:, -1] *= 0.3
    answer = forecast_indicators(ledger(numbered(values)), 12)
    assert answer.period.min() == pd.Timestamp("2027-01-01")
    assert answer.forecast.between(930, 1070).all()


def test_a_month_is_open_until_its_last_day():
    books = ledger({"Bar": [5, 6, 7]})
    assert [tabulate(books, pd.Timestamp(day)).closed for day in ("2026-12-30", "2026-12-31")] == [2, 3]


def test_a_years_figure_beside_its_months_is_not_counted_twice():
    both = [ledger({"Bar": [10] * 12}, months=1), ledger({"Bar": [120]}, "2026-01-01", months=12)]
    assert tabulate(pd.concat(both)).values.sum() == 120


def test_totals_equal_their_lines_and_namesakes_stay_apart():
    income, costs = seasonal(2, 30), seasonal(1, 30, seed=1)[0]
    books = pd.concat(
        [
            ledger({"Bar": income[0], "Shop": income[1]}, side="income"),
            ledger({"Bar": costs}, side="cost"),
            ledger({"Profit": income.sum(axis=0) - costs}, side="other", is_total=True),
        ]
    )
    sums = forecast_indicators(books, 4).groupby(["side", "period"]).forecast.sum()
    assert sums["other"].to_numpy() == pytest.approx((sums["income"] - sums["cost"]).to_numpy())


def test_a_backtest_never_sees_what_it_forecasts():
    history = seasonal(3, 40)
    altered = history * np.where(np.arange(40) >= 28, 3, 1)
    first, second = backtest(history, 12), backtest(altered, 12)
    for method in METHODS:
        np.testing.assert_array_equal(first.forecasts[method][:, :12], second.forecasts[method][:, :12])


def test_the_ensemble_is_the_mean_of_two_different_learners():
    answers = fit_forecaster(seasonal(4, 40), 12, 6).answers
    assert not np.allclose(answers["lightgbm"], answers["network"])
    assert answers["ensemble"] == pytest.approx((answers["lightgbm"] + answers["network"]) / 2)


def test_a_lumpy_lines_mean_adds_up_where_its_middle_does_not():
    random = np.random.default_rng(0)
    history = 100 + 1500.0 * (random.random((12, 60)) < 0.2)
    forecast = fit_forecaster(history, 12, 12).forecast()
    assert forecast.middle.mean() < 0.7 * history.mean()
    assert forecast.mean.mean() == pytest.approx(history.mean(), rel=0.2)


def test_tuning_searches_on_earlier_periods_only():
    history = seasonal(2, 30)
    first, second = tune(history, 12), tune(history * np.where(np.arange(30) >= 24, 2, 1), 12)
    assert first.settings == second.settings
    assert first.later_error != second.later_error
    assert all(low <= getattr(first.settings, name) <= high for name, (low, high) in SEARCHED.items())
    with pytest.raises(NeedsData, match="too short"):
        tune(history[:, :14], 12)


def held(history, truth):
    forecast = fit_forecaster(history, 12, 12).forecast()
    return ((forecast.low <= truth) & (truth <= forecast.high)).mean()


def test_ranges_hold_after_a_single_year_of_books():
    values = np.vstack([seasonal(20, 24, noise=0.2), np.random.default_rng(0).lognormal(7, 0.2, (20, 24))])
    assert 0.7 < held(values[:, :12], values[:, 12:]) < 0.92


def test_a_month_left_empty_by_chance_has_a_range_but_a_close_season_has_none():
    now_and_then = np.isin(np.arange(36), [1, 4, 9, 14, 17, 22, 27, 31, 35]) * 300.0
    playing = seasonal(1, 36)[0] * ~np.isin(np.arange(36) % 12, [5, 6])
    forecast = fit_forecaster(np.array([now_and_then, playing]), 12, 12).forecast()
    assert (forecast.high[0] > 100).all()
    assert np.flatnonzero(forecast.high[1] == 0).tolist() == [5, 6]


def test_ranges_hold_for_lines_that_are_seldom_used():
    random = np.random.default_rng(0)
    values = random.lognormal(5, 1, (60, 36)) * (random.random((60, 36)) < 0.4)
    assert 0.77 < held(values[:, :24], values[:, 24:]) < 0.92


def test_a_line_unused_for_two_years_is_not_expected_again():
    camp = np.isin(np.arange(36), [6, 7]) * 3000.0
    forecast = fit_forecaster(np.array([camp, seasonal(1, 36)[0]]), 12, 12).forecast()
    assert not forecast.mean[0].round().any()
