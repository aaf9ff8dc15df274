import re
from datetime import date

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers import attendance
from manager_desk.controllers.attendance.accuracy import record_view
from manager_desk.controllers.attendance.past import past_view
from manager_desk.controllers.attendance.plan import plan_view
from manager_desk.controllers.attendance.season import season_view, total_workings
from manager_desk.controllers.attendance.what_if import what_if_view
from manager_desk.controllers.attendance.why import why_view
from manager_desk.controllers.pages import PageId
from manager_desk.engine.attendance.scenarios import Run
from manager_desk.errors import DeskError, NeedsData
from manager_desk.queries.attendance import coming_crowds, crowd_draws, ground_limit, usual_crowd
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

DAY = date(2026, 1, 1)


@pytest.fixture
def club(sample_desk):
    return Club(sample_desk)


@pytest.fixture
def next_id(club):
    return int(coming_crowds(club).index[0])


def test_the_least_cautious_plan_is_for_the_expected_crowd(club):
    club.desk.apply(set_plan("caution", 50))
    rows = attendance.match_day_plan(club).rows
    assert rows.order.tolist() == rows.expected.tolist()


def test_form_says_what_it_is_compared_with(club):
    assert "points a match, usually" in why_view(club, None).sheet.rows.set_index("step").note["Form"]


def test_an_own_figure_that_the_ground_cannot_hold_is_pointed_out(club, next_id):
    club.desk.apply(set_own_figure(next_id, {"own": 2400, "reason": "Schools day"}, DAY))
    assert plan_view(club, None).headline.notices == ()
    club.desk.apply(set_crowd_sizes({"limit": 1900}))
    for view in (season_view(club), plan_view(club, None)):
        assert "more than the 1,900 that the ground admits" in view.headline.notices[0].text
        assert "all that can come in" not in view.headline.sentence


@pytest.mark.parametrize(
    "edit",
    [
        lambda match: set_method("default"),
        lambda match: set_method("anfis"),
        lambda match: set_crowd_sizes({"limit": 1000}),
        lambda match: set_own_figure(match, {"own": 0, "reason": "Ban"}, DAY),
        lambda match: mark_special(match, {"special": "closed doors"}),
        lambda match: mark_special(match, {"kind": "cup"}),
    ],
)
def test_the_waterfall_runs_from_the_usual_crowd_to_the_forecast(club, next_id, edit):
    club.desk.apply(edit(next_id))
    steps = why_view(club, None).sheet.rows
    assert steps.step.tolist()[1:6] == ["Opponent", "Day and time", "Form", "Distance", "Point in the season"]
    assert steps.crowd.iloc[0] == usual_crowd(club).expected
    assert steps.crowd.iloc[0] + steps.change.sum() == coming_crowds(club).forecast[next_id]


def test_what_ifs_move_the_crowd_the_right_way_and_save_nothing(club, next_id):
    def gain(**changes):
        return int(
            what_if_view(club, next_id, changes).headline.figures[2].value.replace("−", "-").replace(",", "")
        )

    tuesday = club.matches.date[next_id] + pd.Timedelta(days=3)
    assert gain() == 0
    assert gain(date=tuesday, kickoff="19:45") < 0
    assert gain(away="Dunholt") < gain(away="Aldercombe")  # who are neighbours
    assert gain(run=Run(5, -1)) < gain(run=Run(3, -1)) < gain(run=Run(5, 1))
    assert club.desk.file.undo_label is None
    with pytest.raises(DeskError, match="from today"):
        gain(date=pd.Timestamp("2020-01-01"))


def test_a_run_of_results_before_the_season_is_pointed_out(club):
    club.desk.as_of = date(2026, 7, 20)
    opener = int(coming_crowds(club).index[0])
    (notice,) = what_if_view(club, opener, {"run": Run(5, 1)}).headline.notices
    assert "too few for that run" in notice.text


def test_chances_of_a_sell_out_are_numbers_and_are_listed_only_if_there_is_one(club):
    assert "sell_out" not in season_view(club).sheet.table.names
    club.desk.apply(set_crowd_sizes({"limit": 1700}))
    sheet = season_view(club).sheet
    assert "sell_out" in sheet.table.names
    assert sheet.rows.sell_out.idxmax() == coming_crowds(club).sell_out.idxmax()


def test_the_first_crowd_can_be_typed_under_past_crowds(club):
    club.desk.apply(RowEdits(MATCHES).edit({match: {"attendance": None} for match in club.matches.index}))
    view = past_view(club)
    assert "Type them into the table" in view.headline.sentence
    assert len(view.sheet.rows) == len(club.matches.query("home == @club.name and played"))


def test_the_plan_follows_the_clubs_ratios_and_caution(club, next_id):
    match = coming_crowds(club).loc[next_id]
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
    assert ground_limit(club) == 3200


def test_an_empty_club_needs_only_a_typical_crowd(desk):
    club = Club(desk)
    assert attendance.attention(club) == []
    with pytest.raises(NeedsData):
        attendance.section(club)
    desk.apply(set_crowd_sizes({"typical": 300}))
    assert usual_crowd(club).expected == pytest.approx(300, abs=5)
    assert ground_limit(club) is None
    assert crowd_draws(club, 5, 0).shape == (5, 0)
    assert "your typical crowd" in attendance.section(club).basis


def test_the_track_record_judges_each_forecast_and_the_managers_own(club, next_id):
    made = coming_crowds(club).forecast[next_id]
    club.desk.apply(set_own_figure(next_id, {"own": made + 200, "reason": "Schools day"}, DAY))
    club.desk.apply(
        RowEdits(MATCHES).edit({next_id: {"home_goals": 1, "away_goals": 0, "attendance": made + 150}})
    )
    view = record_view(club)
    assert view.sheet.rows.iloc[0][["forecast", "own"]].tolist() == [made, made + 200]
    assert view.headline.figures[-1].value == "1 of 1"


def test_the_seasons_total_is_what_its_workings_add_up_to(sample_desk):
    club = Club(sample_desk)
    view = season_view(club)
    words = total_workings(club).removeprefix("The total for 2026-27 is ")
    so_far, forecast, matches, rest = (int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", words))
    assert (forecast, matches) == (view.sheet.rows.forecast.sum(), len(view.sheet.rows))
    assert club.formats.number(so_far + forecast + rest) == view.headline.figures[-1].value
