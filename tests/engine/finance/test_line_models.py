import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.finance.instalments import forecast_instalments
from manager_desk.engine.finance.match_days import HOME_MATCHES, with_repeated_matches
from manager_desk.engine.finance.one_offs import find_one_offs
from manager_desk.engine.finance.payroll import forecast_payroll, missing_payroll, pay_day_shares

SEASON = np.array([0.5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0.5, 0])  # July to June


def new_years(months_gone):
    return (months_gone + np.arange(12)) // 12


def pay(*rates, months):
    return np.concatenate([rate * SEASON for rate in rates])[None, :months]


@pytest.mark.parametrize("rate", [700, 1000, 1400])
@pytest.mark.parametrize("months_gone", [1, 3, 6, 9])
@pytest.mark.parametrize("earlier", [[1000], [900, 1000]])
def test_payroll_runs_at_its_present_rate_on_the_clubs_calendar(rate, months_gone, earlier):
    history = pay(*earlier, rate, months=12 * len(earlier) + months_gone)
    mean = forecast_payroll(history, new_years(months_gone)).mean[0]
    assert mean[: 12 - months_gone] == pytest.approx(rate * SEASON[months_gone:], rel=0.05)


def test_a_rise_within_the_only_year_is_a_rate_and_a_single_bonus_is_not():
    history = np.array([[100] * 7 + [130] * 5, [100] * 11 + [100]], float)
    assert forecast_payroll(history, new_years(0)).mean.tolist() == [[130] * 12, [100] * 12]
    bonus = np.array([[100] * 17 + [180] + [100] * 6], float)
    assert set(forecast_payroll(bonus, new_years(0)).mean[0]) == {100}


def test_weekly_pay_follows_the_fridays():
    fridays = (
        pd.Series(1, pd.date_range("2025-01-01", "2026-12-31", freq="W-FRI")).resample("MS").sum().to_numpy()
    )
    shares = pay_day_shares(np.array([fridays[:18] * 500.0, [2000] * 18]), 2025 * 12, 24)
    assert shares[0] / shares[0, 0] == pytest.approx(fridays / fridays[0])
    assert (shares[1] == 1).all()


def test_a_missing_payroll_is_estimated_but_a_close_season_and_a_late_one_are_not():
    history = pay(1000, 1200, months=24)
    assert not missing_payroll(history).any()
    history[0, 17] = 0
    assert missing_payroll(history)[0].tolist() == [0] * 17 + [1200] + [0] * 6
    history[0, 18] = 2400
    assert not missing_payroll(history).any()


def instalments(paid, months, months_gone):
    history = np.zeros((1, months))
    history[0, list(paid)] = list(paid.values())
    found = forecast_instalments(history, 12, new_years(months_gone))
    assert found.fits[0]
    return {month: round(amount) for month, amount in enumerate(found.mean[0]) if round(amount)}


def test_an_instalment_is_at_this_seasons_level():
    assert instalments({0: 1000, 6: 1000, 12: 1200}, 15, 3) == {3: 1200, 9: 1248}


def test_an_instalment_that_came_late_is_expected_on_time_and_an_overdue_one_at_once():
    assert instalments({2: 1000, 15: 1000}, 24, 0) == {2: 1000}
    assert instalments({2: 1000, 14: 1000}, 27, 3) == {0: 1000, 11: 1000}


@pytest.mark.parametrize("wobble", [0, 0.04])
@pytest.mark.parametrize("trips", [[0, 2, 1, 1, 2, 2], [0, 2, 2], [0, 1]])
def test_more_trips_in_a_month_or_two_are_not_a_new_price(trips, wobble):
    last_year = [0, 2, 1, 1, 1, 1, 2, 1, 2, 2, 0, 0]
    paid = 550 * np.array(last_year + trips) * np.random.default_rng(0).normal(1, wobble, 12 + len(trips))
    ahead = forecast_instalments(paid[None], 12, new_years(len(trips))).mean
    assert ahead.sum() == pytest.approx(550 * sum(last_year), rel=0.2)


@pytest.mark.parametrize("months_gone", [3, 5, 7, 9])
def test_one_month_without_a_trip_does_not_end_a_seasonal_line(months_gone):
    last_year = [0, 0, 420, 840, 420, 840, 420, 420, 420, 420, 420, 0]
    paid = np.array([last_year + last_year[: months_gone - 1] + [0]], float)
    ahead = forecast_instalments(paid, 12, new_years(months_gone)).mean[0]
    assert ahead[: 12 - months_gone] == pytest.approx(last_year[months_gone:], rel=0.05)


def test_a_rent_that_doubles_is_believed_at_once():
    rent = dict.fromkeys(range(16), 500) | {16: 1000, 17: 1000}
    assert instalments(rent, 18, 6)[0] == pytest.approx(1000, rel=0.01)


def test_a_loan_that_is_repaid_stays_repaid():
    assert instalments(dict.fromkeys(range(22), 500), 24, 0) == {}


def one_offs(name, side, sums, months=30, usual=0):
    lines = pd.DataFrame({"indicator": ["Takings", name], "side": ["income", side], "kind": "ordinary"})
    lines = lines.assign(is_total=False, unit=None, group=pd.Series(dtype="str"))
    history = np.array([[10_000.0] * months, [usual] * months])
    history[1, list(sums)] += list(sums.values())
    found, _ = find_one_offs(lines, history, 12, np.zeros(history.shape, bool))
    return {int(month): found[1, month] for month in np.flatnonzero(found[1])}


@pytest.mark.parametrize(
    ("name", "side", "sums", "options", "is_one_off"),
    [
        ("Widgets", "income", {20: 9000}, {}, True),
        ("Fees", "cost", {20: 9000}, {"usual": 50}, True),
        ("Cup prize money", "income", {10: 300, 22: 400}, {}, True),
        ("Widgets", "income", {8: 9000, 21: 8000}, {}, False),
        ("Repairs", "cost", {3: 2000, 11: 3000, 20: 2400, 27: 1900}, {}, False),
        ("New tenant", "income", {28: 3000, 29: 3000}, {}, False),
        ("Acorn Homes", "income", {5: 30_000}, {"months": 12}, False),
        ("Insurance", "cost", {5: 9000}, {"months": 12}, False),
        ("Highwork", "cost", {5: 9000}, {"months": 12}, True),
        ("Water", "cost", {29: -500}, {"usual": 300}, True),
        ("Water", "cost", {7: -500}, {"usual": 300, "months": 9}, True),
        ("Water", "cost", {28: -240}, {"usual": 300}, True),
        ("Water", "cost", {29: -240}, {"usual": 300}, False),  # perhaps a new price
        ("Water", "cost", {16: -500, 28: -450}, {"usual": 300}, False),  # a yearly rebate
        ("Water", "cost", {27: 500, 28: -500}, {"usual": 300}, False),  # a mistake put right
    ],
)
def test_a_one_off_is_told_from_what_recurs(name, side, sums, options, is_one_off):
    assert one_offs(name, side, sums, **options) == (sums if is_one_off else {})


def season(name, first, count, **flags):
    days = pd.date_range(first, periods=count, freq="14D")
    return HOME_MATCHES.conform(pd.DataFrame({"date": days, "season": name, "crowd": 500.0, **flags}))


@pytest.mark.parametrize(
    "later",
    [
        [],
        [season("next", "2027-11-13", 1, friendly=True, coming=True)],
        [season("next", "2027-08-14", 1, coming=True)],
        [season("next", "2027-08-07", 17, coming=True)],
    ],
)
def test_next_season_has_as_many_league_matches_however_few_are_listed(later):
    home = pd.concat([season("last", "2025-08-30", 17), season("this", "2026-08-08", 17), *later])
    found = with_repeated_matches(home, pd.Timestamp("2028-06-30"))
    assert (found.date[~found.friendly] > "2026-07-01").sum() == 2 * 17


@pytest.mark.parametrize(
    ("second_year", "is_contract", "fits"),
    [([], True, True), ([], False, False), ([100, 900], False, True), ([400], True, False)],
)
def test_a_first_years_lumps_are_a_calendar_if_agreed_or_seen_again(second_year, is_contract, fits):
    history = np.array([[100, 900, 400, *[100] * 9, *second_year]], float)
    assert forecast_instalments(history, 12, new_years(len(second_year)), is_contract).fits[0] == fits


@pytest.mark.parametrize(("first", "count"), [("2026-08-08", 9), ("2027-01-09", 20)])
def test_only_a_season_whose_record_began_late_is_filled_out(first, count):
    found = with_repeated_matches(season("this", first, 9), pd.Timestamp("2028-06-30"))
    later = found.date[found.date > "2027-06-01"]
    assert len(later) == count
    assert not later.dt.month.isin([6, 7]).any()
