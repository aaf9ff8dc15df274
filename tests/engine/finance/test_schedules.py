import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine.finance.schedules import pay_days, recurring, repayments

DAY = pd.Timestamp
SEASON_ENDS = DAY("2027-04-24")


@given(st.integers(0, 400), st.integers(1, 150))
def test_a_wage_is_paid_once_for_each_of_its_weeks(start, weeks):
    since = DAY("2027-01-01") + pd.Timedelta(days=start)
    until = since + pd.Timedelta(weeks=weeks, days=-1)
    days = pay_days(since, until, None, SEASON_ENDS)
    assert len(days) == weeks
    assert (days.day_of_week == SEASON_ENDS.day_of_week).all()


def test_a_wage_for_forty_weeks_stops_for_the_summer():
    days = pay_days(DAY("2027-04-25"), DAY("2028-04-22"), 40, SEASON_ENDS)
    assert (len(days), days[0], days[-1]) == (40, DAY("2027-07-24"), DAY("2028-04-22"))


@pytest.mark.parametrize("since", ["2027-01-02", "2027-01-03", "2027-01-04", "2027-01-05"])
def test_a_newcomer_is_paid_on_the_club_s_fridays_up_to_its_last(since):
    days = pay_days(DAY(since), DAY("2027-06-30"), 40, DAY("2027-05-07"))
    assert (len(days), days[0], days[-1]) == (18, DAY("2027-01-08"), DAY("2027-05-07"))


def test_a_monthly_sum_on_the_31st_falls_on_each_month_s_last_day():
    assert recurring(DAY("2027-01-31"), DAY("2027-04-29"), "month").day.tolist() == [31, 28, 31]


def test_a_loan_is_repaid_as_a_spreadsheet_s_pmt_has_it():
    capital, interest = repayments(10_000, 0.08, 10)
    assert capital + interest == pytest.approx(1037.03, abs=0.02)
    assert interest[0] == 66.67


@given(st.integers(1, 10**9), st.floats(0, 1), st.integers(1, 480))
def test_the_capital_repaid_is_what_was_borrowed(pence, rate, months):
    assert repayments(pence / 100, rate, months)[0].sum() == pytest.approx(pence / 100, abs=0.001)
