import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.backtest import METHODS
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.forecast import fit_forecaster
from manager_desk.engine.attendance.grounds import kilometres_between
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.errors import NeedsData
from tests.invented_crowds import US, before, grounds, league_with_crowds, our_homes, own_log

LEAGUE = league_with_crowds()
KNOWN = before(LEAGUE, -5)
PLAYED = our_homes(LEAGUE).index[:-5]
COMING = our_homes(LEAGUE).index[-5:]


def forecast(matches, **options):
    answer = forecast_attendance(matches, US, **options)
    assert np.isfinite(answer[["forecast", "low", "high"]].to_numpy()).all()
    assert ((answer.low >= 0) & (answer.low <= answer.forecast) & (answer.forecast <= answer.high)).all()
    return answer


def changed(matches, rows, **cells):
    return matches.assign(
        **{
            name: matches.get(name, pd.Series(np.nan, matches.index, object)).mask(
                matches.index.isin(rows), value
            )
            for name, value in cells.items()
        }
    )


def walk_forward(matches, start):
    features = match_features(tidy_matches(matches), US)
    for row in range(start, len(features)):
        crowds = fit_forecaster(features[:row]).crowds(features[[row]])
        yield (
            features.crowd[row],
            features.last_five[row],
            crowds.forecast[0],
            crowds.low[0],
            crowds.high[0],
        )


@pytest.mark.parametrize("method", METHODS)
def test_every_method_forecasts_each_home_match_after_the_last_crowd(method):
    answer = forecast(KNOWN, grounds=grounds(), country="GB", method=method)
    assert list(answer) == ["date", "away", "forecast", "low", "high"]
    assert answer.away.tolist() == LEAGUE.away[COMING].tolist()
    assert answer.forecast.between(800, 2800).all()


def test_it_beats_the_rule_of_thumb():
    crowd, last_five, guess, _, _ = np.transpose(list(walk_forward(league_with_crowds(6), 12)))
    assert np.abs(guess / crowd - 1).mean() < 0.8 * np.abs(last_five / crowd - 1).mean()


@pytest.mark.parametrize("usual", [50, 150, 500])
def test_ranges_hold_four_small_crowds_in_five(usual):
    logs = (own_log(league_with_crowds(3, usual=usual, noise=0.15, seed=seed)) for seed in range(10))
    crowd, _, _, low, high = np.transpose([row for log in logs for row in walk_forward(log, 1)])
    assert 0.75 <= np.mean((low <= crowd) & (crowd <= high)) <= 0.88


def test_one_crowd_is_enough_and_none_asks_for_a_typical_one():
    season = own_log(league_with_crowds(1))
    assert forecast(before(season, 1)).forecast.mean() == pytest.approx(
        our_homes(season).attendance.iloc[0], rel=0.25
    )
    with pytest.raises(NeedsData, match="how many usually come"):
        forecast(before(season, 0))
    assert forecast(before(season, 0), typical=300).forecast.mean() == pytest.approx(300, rel=0.08)


@pytest.mark.parametrize("matches", [pd.DataFrame(), LEAGUE[LEAGUE.home != US]])
def test_no_home_matches_is_a_named_error(matches):
    with pytest.raises(NeedsData, match="home match"):
        forecast(matches)


def test_with_every_match_played_there_is_nothing_to_forecast():
    assert forecast(LEAGUE).empty


def test_order_and_duplicates_do_not_matter():
    muddled = pd.concat([KNOWN, KNOWN.iloc[::3]]).sample(frac=1, random_state=0)
    pd.testing.assert_frame_equal(
        forecast(muddled, grounds=grounds()[::-1]), forecast(KNOWN, grounds=grounds())
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("crowd", [1, 1234, 250_000])
def test_a_constant_crowd_is_forecast_to_go_on(crowd, method):
    answer = forecast(KNOWN.assign(attendance=KNOWN.attendance * 0 + crowd), method=method)
    assert answer.forecast.to_numpy() == pytest.approx(crowd, rel=0.03, abs=1)


@given(st.lists(st.none() | st.sampled_from([0, 1, 250_000, 1e15, -5]) | st.integers(0, 9000), max_size=24))
def test_any_crowds_give_sound_ranges_or_a_named_error(crowds):
    log = own_log(LEAGUE).assign(attendance=pd.Series(crowds, PLAYED[: len(crowds)], float))
    if not log.attendance.between(1, 250_000).any():
        with pytest.raises(NeedsData):
            forecast(log)
        return
    limit = max(4000, log.attendance.max())
    assert forecast(log, grounds=grounds()).high.max() <= limit


@pytest.mark.parametrize("slip", [10, 0.1])
@pytest.mark.parametrize("match", [PLAYED[-1], PLAYED[-8]])
def test_a_typing_error_is_noticed_and_hardly_counts(match, slip):
    mistyped = changed(KNOWN, [match], attendance=round(KNOWN.attendance[match] * slip))
    model = fit_forecaster(match_features(tidy_matches(mistyped), US)).model
    assert model.past.match[model.suspect].tolist() == [match]
    without = forecast(changed(KNOWN, [match], special="restricted"))
    assert forecast(mistyped).forecast.to_numpy() == pytest.approx(without.forecast, rel=0.04)


def test_a_special_crowd_counts_for_nothing():
    free = changed(KNOWN, [PLAYED[-2]], attendance=3900, special="free entry")
    pd.testing.assert_frame_equal(forecast(free), forecast(changed(KNOWN, [PLAYED[-2]], attendance=np.nan)))


def test_closed_doors_admit_nobody_and_a_restricted_match_its_capacity():
    marked = changed(
        changed(KNOWN, COMING[:1], special="closed doors"), COMING[1:2], special="restricted", capacity=500
    )
    answer = forecast(marked, grounds=grounds())
    assert answer.high[:2].tolist() == [0, 500]
    assert answer.forecast[2:].min() > 1000


def test_the_limit_is_the_larger_of_capacity_and_recent_crowds_unless_fixed():
    record = KNOWN.attendance[PLAYED[-38:]].max()
    assert 1200 < forecast(KNOWN, grounds=grounds(capacity=1200)).high.max() <= record
    assert forecast(KNOWN, limit=1200).high.max() == 1200


def test_a_ground_that_always_sells_out_is_forecast_full():
    full = KNOWN.assign(attendance=KNOWN.attendance.clip(upper=1150))
    assert forecast(full, grounds=grounds(capacity=1150)).forecast.min() >= 1110


def test_a_full_ground_that_grows_is_followed():
    crowds = np.where(np.arange(len(PLAYED)) < len(PLAYED) - 2, 9000, 12_000) + KNOWN.attendance[PLAYED] / 50
    assert forecast(KNOWN.assign(attendance=crowds.round())).forecast[0] == pytest.approx(12_000, rel=0.05)


def test_moving_from_a_full_ground_to_a_larger_one_raises_the_crowd():
    full = KNOWN.assign(attendance=KNOWN.attendance.clip(upper=1150), venue="Old Lane", capacity=1150)
    assert forecast(changed(full, COMING, venue="New Park", capacity=3000)).forecast.min() > 1300


def test_restricted_crowds_of_the_pandemic_do_not_drag_later_ones_down():
    earlier = before(LEAGUE, -11).drop(columns="season")
    earlier["date"] -= pd.Timedelta(weeks=5 * 52)  # the four seasons now run from 2019-20 to 2022-23
    capped = earlier.date.between("2020-03-08", "2021-06-30")
    restricted = earlier.assign(attendance=earlier.attendance.mask(capped, 200))
    blank = earlier.assign(attendance=earlier.attendance.mask(capped))
    assert forecast(restricted).forecast.mean() == pytest.approx(forecast(blank).forecast.mean(), rel=0.04)


def test_promotion_raises_crowds_and_relegation_lowers_them():
    summer = before(LEAGUE, -11)
    down, same, up = (
        forecast(summer.assign(tier=np.where(summer.season == summer.season.max(), tier, 3))).forecast.mean()
        for tier in (4, 3, 2)
    )
    assert down < 0.97 * same < 0.94 * up


def test_new_opponents_after_a_good_season_mean_promotion():
    log = own_log(LEAGUE)
    last = log.date > our_homes(log).date.iloc[-11] - pd.Timedelta(days=30)
    at_home = log.home == US
    log = log.assign(home_goals=at_home * 2.0, away_goals=~at_home * 2.0)
    log = log.assign(
        home=log.home.mask(last & ~at_home, "New " + log.home),
        away=log.away.mask(last & at_home, "New " + log.away),
    )
    assert match_features(tidy_matches(log), US).climb.tolist() == [0] * 33 + [1] * 11


def test_small_friendlies_teach_about_friendlies_and_leave_the_league_alone():
    friendlies = changed(KNOWN, [*PLAYED[-12::3], COMING[0]], kind="friendly")
    answer = forecast(changed(friendlies, PLAYED[-12::3], attendance=300))
    assert answer.forecast[0] < 500
    assert answer.forecast[1:].mean() == pytest.approx(forecast(KNOWN).forecast[1:].mean(), rel=0.08)


def test_a_fixture_typed_alone_is_not_taken_for_the_last_of_the_season():
    log = own_log(KNOWN)
    log = log[log.date <= LEAGUE.date[COMING[0]]]
    assert match_features(tidy_matches(log), US).finale[-1] == 0
    assert match_features(tidy_matches(KNOWN), US).finale[-1] == 1


def test_a_log_begun_in_mid_season_has_no_opening_match():
    log = own_log(league_with_crowds(1))
    assert match_features(tidy_matches(log[:6]), US).opener.sum() == 1
    assert match_features(tidy_matches(log[10:16]), US).opener.sum() == 0


def test_a_typed_distance_counts_like_coordinates():
    assert kilometres_between(*np.array([[51.5], [-0.13], [48.86], [2.35]])) == pytest.approx([343], abs=1)
    typed = (
        grounds().assign(distance=20.015 * np.abs(np.arange(12) - 5)).drop(columns=["latitude", "longitude"])
    )
    assert forecast(KNOWN, grounds=typed).forecast.to_numpy() == pytest.approx(
        forecast(KNOWN, grounds=grounds()).forecast, abs=10
    )


def test_other_clubs_crowds_reveal_a_visitors_pull():
    opponent = LEAGUE.away[COMING[0]]
    popular = KNOWN.assign(
        attendance=KNOWN.attendance.mask(
            (KNOWN.away == opponent) & (KNOWN.home != US), KNOWN.attendance * 1.5
        ).round()
    )
    assert forecast(popular).forecast[0] > 1.03 * forecast(KNOWN).forecast[0]
