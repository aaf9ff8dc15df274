"""Cups, play-offs, other grounds, new divisions and levels that move."""

import numpy as np
import pandas as pd
import pytest

from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.decomposition import steps_from_usual, usual_match
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.model import fit_crowds
from manager_desk.engine.attendance.outliers import crowd_outliers
from manager_desk.engine.attendance.terms import Cause
from manager_desk.engine.league.matches import tidy_matches
from tests.invented_crowds import US, before, league_with_crowds, our_homes

USUAL = 400


@pytest.fixture(scope="module")
def league():
    return league_with_crowds(usual=USUAL).assign(kind="league", competition="League", venue=None)


def with_homes(matches, *extra):
    """Each is on a Wednesday, so many weeks after our last home match."""
    last = our_homes(matches).iloc[-1]
    wednesday = last.date + pd.offsets.Week(weekday=2)
    rows = [
        {"date": wednesday + pd.Timedelta(weeks=weeks), "home": US, "away": f"Guest {weeks}", **cells}
        for weeks, cells in extra
    ]
    return pd.concat([matches, pd.DataFrame(rows)], ignore_index=True)


def features_of(matches, **options):
    return match_features(tidy_matches(matches), US, **options)


def test_each_cup_has_the_level_of_the_clubs_own_ties_whoever_sponsors_it(league):
    county = {"kind": "cup", "competition": "County Senior Cup"}
    matches = with_homes(
        league,
        *((weeks, county | {"attendance": 90}) for weeks in (-10, -62, -114)),
        *(
            (weeks, {"kind": "cup", "competition": "F.A. Cup", "attendance": 600})
            for weeks in (-12, -64, -116)
        ),
        (30, county),
        (31, {"kind": "cup", "competition": "The Acme FA Cup"}),
    )
    assert forecast_attendance(matches, US).forecast.tolist() == pytest.approx([90, 600], rel=0.25)


def test_a_home_play_off_draws_more_than_any_usual_match_and_a_final_more_still(league):
    stages = ((1, {"kind": "play-off", "round": "Semi-final"}), (2, {"kind": "play-off", "round": "Final"}))
    semi, final = forecast_attendance(with_homes(league, *stages), US).forecast
    assert our_homes(league).attendance.tail(11).mean() * 1.3 < semi < final / 1.2


def test_a_match_in_a_big_stadium_is_forecast_as_one_and_leaves_the_others_alone(league):
    matches = before(league, -3)
    plain = forecast_attendance(matches, US).forecast
    matches.loc[our_homes(matches).index[-3], "venue"] = "The Bowl"
    grounds = pd.DataFrame({"club": [US, "Giants"], "venue": [None, "The Bowl"], "capacity": [1500, 40_000]})
    moved = forecast_attendance(matches, US, grounds=grounds).forecast
    assert moved[0] > 4 * plain[0]
    assert moved[1:].tolist() == pytest.approx(plain[1:].tolist(), rel=0.05)


def test_a_big_stadiums_crowd_is_no_outlier_and_teaches_the_next_match_there(league):
    matches = before(league, -2)
    homes = our_homes(matches).index
    matches.loc[homes[[-14, -6, -2]], "venue"] = "The Bowl"
    matches.loc[homes[[-14, -6]], "attendance"] = [4200, 4000]
    assert crowd_outliers(fit_crowds(features_of(matches))) == {}
    there, at_home = forecast_attendance(matches, US).forecast
    assert there > 2500
    assert at_home < 1.5 * USUAL


@pytest.mark.parametrize(("name", "same"), [("Acme Mill Meadow", True), ("Quarry Stadium", False)])
def test_a_sponsors_name_makes_no_new_ground(league, name, same):
    matches = league.assign(venue=np.where(league.season == league.season.max(), name, "Mill Meadow Stadium"))
    features = features_of(matches)
    assert (features.venue[0] == features.venue[-1]) == same
    assert not features.moved.any()


def test_two_poor_crowds_at_the_end_of_a_season_are_no_lasting_fall():
    matches = before(league_with_crowds(usual=2000, noise=0.02), -11)
    homes = our_homes(matches).dropna(subset="attendance").index
    matches.loc[homes, "attendance"] = np.random.default_rng(0).normal(2000, 50, len(homes)).round()
    matches.loc[homes[-2:], "attendance"] = [1100, 1150]
    assert forecast_attendance(matches, US).forecast.mean() == pytest.approx(2000, rel=0.12)


def test_a_club_whose_level_leaps_about_learns_a_higher_volatility(league):
    leaps = league.season.map(dict(zip(sorted(set(league.season)), (1, 2.2, 1.1, 2.8), strict=True)))
    steady, restless = (
        fit_crowds(
            features_of(league.assign(attendance=(league.attendance * factor).round()))
        ).scale.volatility
        for factor in (1, leaps)
    )
    assert restless > 3 * steady


@pytest.mark.parametrize("climb", [1, -1])
def test_a_change_of_division_is_a_step_of_its_own(league, climb):
    matches = before(league, -11)
    features = features_of(matches, climbs={int(matches.season.max()[:4]): climb})
    model = fit_crowds(features)
    usual = usual_match(model, features, int(features.day[-11]))
    assert climb * steps_from_usual(model, usual, features[[-11]])[Cause.DIVISION] > 0.03


def test_promotion_raises_the_usual_crowd_before_there_are_fixtures(league):
    features = features_of(league)
    model = fit_crowds(features)
    stayed, promoted = (
        usual_match(
            model, features, int(features.day[-1]) + 10, {int(features.year[-1]) + 1: climb}
        ).demand.mean
        for climb in (0, 1)
    )
    assert promoted > stayed + 0.05


def test_play_off_crowds_are_no_outliers_and_leave_the_usual_crowd_alone():
    steady = league_with_crowds(usual=USUAL, noise=0.02).assign(kind="league")
    ties = ((1, {"kind": "play-off", "attendance": 800}), (2, {"kind": "play-off", "attendance": 1300}))
    crowds = []
    for matches in (steady, with_homes(steady, *ties)):
        features = features_of(matches)
        model = fit_crowds(features)
        crowds.append(np.exp(usual_match(model, features, int(features.day[-1]) + 90).demand.mean[0]))
        assert crowd_outliers(model) == {}
    assert crowds[1] == pytest.approx(crowds[0], rel=0.05)


def test_a_finals_crowd_is_a_guide_to_play_offs_and_not_to_the_league_after_promotion():
    steady = league_with_crowds(seasons=1).assign(kind="league", attendance=500.0)
    promoted = []
    play_offs = []
    for crowd in (np.nan, 500, 1000, 1500):
        final = {"kind": "play-off", "round": "Final", "attendance": crowd}
        features = features_of(with_homes(steady, (1, final)))
        model = fit_crowds(features)
        usual = usual_match(model, features, int(features.day[-1]) + 10, {int(features.year[-1]) + 1: 1})
        promoted.append(np.exp(sum(usual.parts.values())))
        play_offs.append(model.demand(features[[-1]]).mean[0])
    assert promoted == pytest.approx([promoted[0]] * 4)
    assert promoted[0] > 500
    assert play_offs[1] < play_offs[2] < play_offs[3]


def test_a_play_off_crowd_with_a_digit_too_many_is_an_outlier(league):
    features = features_of(with_homes(league, (1, {"kind": "play-off", "attendance": 18 * USUAL})))
    assert features.match[-1] in crowd_outliers(fit_crowds(features))
