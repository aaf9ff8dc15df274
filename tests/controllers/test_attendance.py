from datetime import date

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers import attendance
from manager_desk.controllers.attendance.accuracy import record_view
from manager_desk.controllers.attendance.past import past_view
from manager_desk.controllers.attendance.plan import plan_view
from manager_desk.controllers.attendance.season import season_view
from manager_desk.controllers.attendance.what_if import what_if_view
from manager_desk.controllers.attendance.why import why_view
from manager_desk.controllers.pages import PageId
from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.scenarios import form_shifts
from manager_desk.engine.league.standings import Results
from manager_desk.errors import BadValue, DeskError, NeedsData
from manager_desk.queries.attendance.forecasts import coming, forecaster, occasions_in
from manager_desk.queries.league.chances import simulated_results
from manager_desk.records.attendance import (
    mark_special,
    set_crowd_sizes,
    set_method,
    set_own_figure,
    set_plan,
)
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.matches import MATCHES


@pytest.fixture
def club(sample_desk):
    return Club(sample_desk)


@pytest.fixture
def next_id(club):
    return int(attendance.coming_crowds(club).index[0])


def test_the_tab_and_the_public_function_agree(club):
    public = forecast_attendance(club.matches, club.name, grounds=club.grounds, country=club.profile.country)
    pd.testing.assert_frame_equal(attendance.coming_crowds(club)[list(public)].reset_index(drop=True), public)


def test_the_least_cautious_plan_is_for_the_expected_crowd(club):
    club.desk.apply(set_plan("caution", 50))
    rows = attendance.match_day_plan(club).rows
    assert rows.order.tolist() == rows.expected.tolist()


def test_form_says_what_it_is_compared_with(club):
    assert "points a match, usually" in why_view(club, None).sheet.rows.set_index("step").note["Form"]


def test_sums_take_the_mean_of_the_possible_crowds(club):
    club.desk.apply(set_crowd_sizes({"limit": attendance.usual_crowd(club).forecast}))
    drawn = attendance.crowd_draws(club, 40_000, 0).mean(axis=0)
    assert attendance.coming_crowds(club).mean_crowd.tolist() == pytest.approx(drawn, rel=0.003)


def test_a_past_match_without_a_result_is_not_coming(club):
    played = club.matches.query("home == @club.name and played").index[-1]
    club.desk.apply(
        RowEdits(MATCHES).edit({played: dict.fromkeys(["home_goals", "away_goals", "attendance"])})
    )
    assert attendance.coming_crowds(club).date.min() >= club.today


def test_an_own_figure_needs_a_reason_and_both_figures_are_kept(club, next_id):
    modelled, total = attendance.coming_crowds(club).forecast[next_id], attendance.season_crowd(club).forecast
    with pytest.raises(BadValue, match="reason"):
        set_own_figure(next_id, {"own": 2777, "reason": None})
    club.desk.apply(set_own_figure(next_id, {"own": 2777, "reason": "Schools day"}))
    club.desk.apply(attendance.keep_forecasts(club))
    match, kept = attendance.coming_crowds(club).loc[next_id], attendance.kept_forecast(club, next_id)
    assert match.low < match.forecast == kept.own == 2777 < match.high
    assert match.modelled == kept.forecast == modelled
    assert attendance.season_crowd(club).forecast == pytest.approx(total + 2777 - modelled, abs=100)
    assert np.median(attendance.crowd_draws(club, 2000, 0)[:, 0]) == pytest.approx(2777, rel=0.02)


def test_an_own_figure_that_the_ground_cannot_hold_is_pointed_out(club, next_id):
    club.desk.apply(set_own_figure(next_id, {"own": 2400, "reason": "Schools day"}))
    assert plan_view(club, None).headline.notices == ()
    club.desk.apply(set_crowd_sizes({"limit": 1900}))
    for view in (season_view(club), plan_view(club, None)):
        assert "more than the 1,900 that the ground admits" in view.headline.notices[0].text
        assert "all that can come in" not in view.headline.sentence


def test_a_kept_forecast_outlives_what_happens_next(club, next_id):
    club.desk.apply(attendance.keep_forecasts(club))
    made = attendance.kept_forecast(club, next_id).forecast
    assert attendance.keep_forecasts(club) is None
    club.desk.apply(
        RowEdits(MATCHES).edit({next_id: {"home_goals": 1, "away_goals": 0, "attendance": 2 * made}})
    )
    club.desk.apply(attendance.keep_forecasts(club))
    assert attendance.kept_forecast(club, next_id).forecast == made
    assert record_view(club).headline.figures[0].value == "50.0%"


def test_nothing_is_kept_on_a_pretended_day(club):
    club.desk.as_of = date(2025, 10, 1)
    assert len(attendance.coming_crowds(club)) > 20
    assert attendance.keep_forecasts(club) is None


def test_the_seasons_range_allows_for_errors_moving_together(club):
    draws, total = attendance.crowd_draws(club, 4000, 1), attendance.season_crowd(club)
    assert draws.sum(axis=1).var() > 1.3 * draws.var(axis=0).sum()
    assert total.low < total.forecast < total.high
    assert np.quantile(draws, 0.9, axis=0) == pytest.approx(attendance.coming_crowds(club).high, rel=0.02)
    assert (draws == attendance.crowd_draws(club, 4000, 1)).all()


def test_simulated_results_move_crowds_as_real_ones_would(club):
    seasons = simulated_results(club)
    one, model, ahead = (
        Results(seasons.fixtures, seasons.home_goals[:1], seasons.away_goals[:1]),
        forecaster(club).model,
        coming(club).occasions,
    )
    played = club.matches.copy()
    played.loc[one.fixtures.index, ["home_goals", "away_goals"]] = np.vstack(
        [one.home_goals, one.away_goals]
    ).T
    real = occasions_in(club, played).among(pd.Index(ahead.match))
    expected = model.form_effect(real) - model.form_effect(ahead)
    assert form_shifts(model, ahead, club.matches, one)[0] == pytest.approx(expected, abs=1e-5)


def test_winning_seasons_draw_more(club):
    seasons = simulated_results(club)
    draws = attendance.crowd_draws(club, len(seasons.home_goals), 0, seasons)
    wins = (seasons.margins(club.name) > 0).sum(axis=1)
    assert np.corrcoef(wins, draws.sum(axis=1))[0, 1] > 0.15


@pytest.mark.parametrize(
    "edit",
    [
        lambda match: set_method("default"),
        lambda match: set_method("anfis"),
        lambda match: set_crowd_sizes({"limit": 1000}),
        lambda match: set_own_figure(match, {"own": 0, "reason": "Ban"}),
        lambda match: mark_special(match, {"special": "closed doors"}),
        lambda match: mark_special(match, {"kind": "cup"}),
    ],
)
def test_the_waterfall_runs_from_the_usual_crowd_to_the_forecast(club, next_id, edit):
    club.desk.apply(edit(next_id))
    steps = why_view(club, None).sheet.rows
    assert steps.step.tolist()[1:6] == ["Opponent", "Day and time", "Form", "Distance", "Point in the season"]
    assert steps.crowd.iloc[0] == attendance.usual_crowd(club).forecast
    assert steps.crowd.iloc[0] + steps.change.sum() == attendance.coming_crowds(club).forecast[next_id]


def test_what_ifs_move_the_crowd_the_right_way_and_save_nothing(club, next_id):
    def gain(**changes):
        return int(
            what_if_view(club, next_id, changes).headline.figures[2].value.replace("−", "-").replace(",", "")
        )

    tuesday = club.matches.date[next_id] + pd.Timedelta(days=3)
    assert gain() == 0
    assert gain(date=tuesday, kickoff="19:45") < 0
    assert gain(away="Dunholt") < gain(away="Aldercombe")  # who are neighbours
    assert gain(run="Lost the last 5") < gain(run="Lost the last 3") < gain(run="Won the last 5")
    assert club.desk.file.undo_label is None
    with pytest.raises(DeskError, match="from today"):
        gain(date=pd.Timestamp("2020-01-01"))


def test_a_run_of_results_before_the_season_is_pointed_out(club):
    club.desk.as_of = date(2026, 7, 20)
    opener = int(attendance.coming_crowds(club).index[0])
    (notice,) = what_if_view(club, opener, {"run": "Won the last 5"}).headline.notices
    assert "too few for that run" in notice.text


def test_chances_of_a_sell_out_are_numbers_and_are_listed_only_if_there_is_one(club):
    assert "sell_out" not in season_view(club).sheet.table.names
    club.desk.apply(set_crowd_sizes({"limit": 1700}))
    sheet = season_view(club).sheet
    assert "sell_out" in sheet.table.names
    assert sheet.rows.sell_out.idxmax() == attendance.coming_crowds(club).sell_out.idxmax()


def test_the_first_crowd_can_be_typed_under_past_crowds(club):
    club.desk.apply(RowEdits(MATCHES).edit({match: {"attendance": None} for match in club.matches.index}))
    view = past_view(club)
    assert "Type them into the table" in view.headline.sentence
    assert len(view.sheet.rows) == len(club.matches.query("home == @club.name and played"))


def test_the_plan_follows_the_clubs_ratios_and_caution(club, next_id):
    match = attendance.coming_crowds(club).loc[next_id]
    club.desk.apply(set_plan("per_steward", 50.0))
    assert attendance.match_day_plan(club).rows.order[:2].tolist() == [match.high, np.ceil(match.high / 50)]
    club.desk.apply(set_plan("caution", 50))
    assert attendance.match_day_plan(club).rows.order[0] == pytest.approx(match.forecast, rel=0.02)


def test_a_mistyped_crowd_is_pointed_out_and_left_as_it_is(club):
    assert attendance.attention(club) == []
    last = club.matches.query("home == @club.name and played").index[-1]
    club.desk.apply(RowEdits(MATCHES).edit({last: {"attendance": 19_440}}))
    assert [notice.page for notice in attendance.attention(club)] == [PageId.PAST_CROWDS]
    assert club.matches.attendance[last] == 19_440
    assert attendance.ground_limit(club) == 3200


def test_an_empty_club_needs_only_a_typical_crowd(desk):
    club = Club(desk)
    assert attendance.attention(club) == []
    assert attendance.keep_forecasts(club) is None
    with pytest.raises(NeedsData):
        attendance.section(club)
    desk.apply(set_crowd_sizes({"typical": 300}))
    assert attendance.usual_crowd(club).forecast == pytest.approx(300, abs=5)
    assert attendance.ground_limit(club) is None
    assert attendance.crowd_draws(club, 5, 0).shape == (5, 0)
    assert "your typical crowd" in attendance.section(club).basis
