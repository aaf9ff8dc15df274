from datetime import date

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.attendance.why import why_view
from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.scenarios import form_shifts
from manager_desk.engine.league.standings import Results
from manager_desk.errors import BadValue
from manager_desk.queries.attendance import (
    coming_crowds,
    crowd_draws,
    match_crowd,
    next_home_match,
    play_off_crowd,
    season_crowd,
    usual_crowd,
)
from manager_desk.queries.attendance.forecasts import coming, features, features_in, forecaster, homes
from manager_desk.queries.attendance.track_record import track_record
from manager_desk.queries.league.chances import simulated_results
from manager_desk.records.attendance import KEPT_FORECASTS, set_crowd_sizes, set_method, set_own_figure
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.matches import MATCHES
from manager_desk.records.tickets import set_advance_sales

SCHOOLS_DAY = {"own": 2777, "reason": "Schools day"}


@pytest.fixture
def club(sample_desk):
    return Club(sample_desk)


@pytest.fixture
def next_id(club):
    return int(coming_crowds(club).index[0])


def test_the_tab_and_the_public_function_agree(club):
    public = forecast_attendance(club.matches, club.name, grounds=club.grounds, country=club.profile.country)
    pd.testing.assert_frame_equal(coming_crowds(club)[list(public)].reset_index(drop=True), public)


def test_sums_take_the_mean_of_the_possible_crowds(club):
    club.desk.apply(set_crowd_sizes({"limit": usual_crowd(club).expected}))
    drawn = crowd_draws(club, 40_000, 0).mean(axis=0)
    assert coming_crowds(club).mean_crowd.tolist() == pytest.approx(drawn, rel=0.003)


def test_a_past_match_without_a_result_is_not_coming(club):
    played = club.matches.query("home == @club.name and played").index[-1]
    club.desk.apply(
        RowEdits(MATCHES).edit({played: dict.fromkeys(["home_goals", "away_goals", "attendance"])})
    )
    assert coming_crowds(club).date.min() >= club.today


def test_the_seasons_range_allows_for_errors_moving_together(club):
    draws = crowd_draws(club, 4000, 1)
    total = season_crowd(club)
    assert draws.sum(axis=1).var() > 1.3 * draws.var(axis=0).sum()
    assert total.low < total.expected < total.high
    assert np.quantile(draws, 0.9, axis=0) == pytest.approx(coming_crowds(club).high, rel=0.02)
    assert (draws == crowd_draws(club, 4000, 1)).all()


def test_simulated_results_move_crowds_as_real_ones_would(club):
    seasons = simulated_results(club)
    one = Results(seasons.fixtures, seasons.home_goals[:1], seasons.away_goals[:1])
    model = forecaster(club).model
    ahead = coming(club).features
    played = club.matches.copy()
    played.loc[one.fixtures.index, ["home_goals", "away_goals"]] = np.vstack(
        [one.home_goals, one.away_goals]
    ).T
    real = features_in(club, played).among(pd.Index(ahead.match))
    expected = model.form_effect(real) - model.form_effect(ahead)
    assert form_shifts(model, ahead, club.matches, one)[0] == pytest.approx(expected, abs=1e-5)


def test_winning_seasons_draw_more(club):
    seasons = simulated_results(club)
    draws = crowd_draws(club, len(seasons.home_goals), 0, seasons)
    wins = (seasons.margins(club.name) > 0).sum(axis=1)
    assert np.corrcoef(wins, draws.sum(axis=1))[0, 1] > 0.15


def test_an_own_figure_needs_a_reason_and_moves_every_sum(club, next_id):
    modelled = coming_crowds(club).forecast[next_id]
    total = season_crowd(club).expected
    with pytest.raises(BadValue, match="reason"):
        set_own_figure(next_id, {"own": 2777, "reason": None}, club.desk.today)
    club.desk.apply(set_own_figure(next_id, SCHOOLS_DAY, club.desk.today))
    crowd = next_home_match(club).crowd
    assert crowd.low < crowd.expected == 2777 < crowd.high
    assert coming_crowds(club).modelled[next_id] == modelled
    assert season_crowd(club).expected == pytest.approx(total + 2777 - modelled, abs=100)
    assert np.median(crowd_draws(club, 2000, 0)[:, 0]) == pytest.approx(2777, rel=0.02)


def test_an_own_figure_is_known_from_the_day_on_which_it_was_given(club, next_id):
    club.desk.apply(set_own_figure(next_id, SCHOOLS_DAY, club.desk.today))
    club.desk.as_of = date(2026, 9, 1)
    assert coming_crowds(club).own.isna().all()
    club.desk.apply(set_own_figure(next_id, SCHOOLS_DAY, club.desk.today))
    assert coming_crowds(club).own[next_id] == 2777


@pytest.mark.parametrize("method", ["default", "last five"])
def test_a_past_match_has_the_forecast_that_was_shown_on_its_eve(club, method):
    club.desk.apply(set_method(method))
    record = track_record(club).iloc[[0, -1]]
    for match_id, row in record.iterrows():
        club.desk.as_of = (row.date - pd.Timedelta(days=1)).date()
        assert match_crowd(club, match_id) == next_home_match(club).crowd == (row.forecast, row.low, row.high)


def test_recording_a_crowd_does_not_move_its_own_forecast(club, next_id):
    before = match_crowd(club, next_id)
    club.desk.apply(RowEdits(MATCHES).edit({next_id: {"home_goals": 1, "away_goals": 0, "attendance": 3000}}))
    assert match_crowd(club, next_id) == before


def test_the_first_crowd_and_an_away_match_have_no_forecast(club):
    away = club.matches.index[club.matches.away == club.name][-1]
    assert match_crowd(club, homes(club).index[0]) is None
    assert match_crowd(club, away) is None


def test_a_forecast_that_the_file_saved_in_time_stands(club):
    match_id = features(club).counted.match[3]
    day = homes(club).date[match_id]
    saved = [
        {"match_id": match_id, "made_on": day + pd.Timedelta(days=days), "method": "default"}
        | {"forecast": crowd, "low": 1, "high": 999}
        for days, crowd in ((-7, 400), (0, 500), (1, 600))
    ]
    club.desk.apply(Edit("Add", lambda change: change.add(KEPT_FORECASTS, saved)))
    assert track_record(club).forecast[match_id] == 500


def test_a_play_off_counts_for_more_than_a_league_match(club):
    assert play_off_crowd(club) > 1.3 * usual_crowd(club).expected


def test_advance_sales_narrow_the_forecast_from_the_day_on_which_they_were_counted(club, next_id):
    today = club.today
    before = next_home_match(club)
    days_before = before.date - today
    for match in homes(club).dropna(subset="attendance").tail(10).itertuples():
        count = {"sold": match.attendance // 2, "counted_on": match.date - days_before}
        club.desk.apply(set_advance_sales(match.Index, count, today.date()))
    crowd = round(0.9 * before.crowd.expected)
    club.desk.apply(set_advance_sales(next_id, {"sold": crowd // 2, "counted_on": today}, today.date()))
    after = next_home_match(Club(club.desk)).crowd
    assert after.expected == pytest.approx(crowd, rel=0.02)
    assert after.high - after.low < (before.crowd.high - before.crowd.low) / 2
    steps = why_view(Club(club.desk), next_id).sheet.rows
    assert steps.step.tolist()[-2:] == ["Advance sales", "Forecast"]
    club.desk.as_of = (today - pd.Timedelta(days=1)).date()
    assert coming_crowds(Club(club.desk)).sold.isna().all()


def test_sales_are_not_counted_after_the_match(club):
    played = int(homes(club).index[0])
    with pytest.raises(BadValue, match="day of the match at the latest"):
        club.desk.apply(set_advance_sales(played, {"sold": 5, "counted_on": club.today}, club.today.date()))
