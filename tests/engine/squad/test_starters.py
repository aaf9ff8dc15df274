import numpy as np
import pandas as pd
import pytest

from manager_desk.engine import forecast_starters
from manager_desk.engine.appearances import playing_record, tidy_appearances
from manager_desk.engine.squad.starters import likely_starters, starter_features
from manager_desk.errors import BadValue, NeedsData
from tests.invented_appearances import FIRST_ELEVEN, names, rotated_side, saturdays, settled_side, team

LATER = "2025-08-01"


def picked(appearances):
    starters = forecast_starters(appearances, "Town", LATER)
    return sorted(starters.player[starters.picked])


def test_features_and_chances_match_a_calculation_by_hand():
    days = saturdays(2)
    past = pd.concat([team(days[0], [2, 3]), team(days[1], [2], started=0, minutes=45).assign(red=1)])
    features = starter_features(tidy_appearances(past))
    older = 0.5 ** (1 / 2)
    assert features.time_lately.tolist() == pytest.approx([(older + 0.5) / (older + 1), older / (older + 1)])
    assert features.log_matches_out.tolist() == pytest.approx([0, np.log(2)])
    assert features.started_last.tolist() == [0, 0]
    assert features.started_last_but_one.tolist() == [1, 1]
    assert features.sent_off_last.tolist() == [1, 0]
    coefficients = pd.Series({"sent_off_last": -np.log(3)}).reindex(features.columns, fill_value=0)
    starters = likely_starters(features, coefficients)
    assert starters.player.tolist() == ["P03", "P02"]
    assert starters.chance.tolist() == pytest.approx([0.5, 0.25])


def test_a_settled_side_is_picked_again_but_for_a_player_sent_off():
    days = saturdays(6)
    past = pd.concat([settled_side(days), team(days[-1], [12], started=0, minutes=20)], ignore_index=True)
    assert picked(past) == names(FIRST_ELEVEN)
    past.loc[(past.date == days[-1]) & (past.player == "P11"), ["red", "minutes"]] = [1, 45]
    assert picked(past) == names([*FIRST_ELEVEN[:-1], 12])


def test_blank_starts_go_to_those_who_played_longest():
    day = saturdays(1)[0]
    unknown = [team(day, [10], minutes=70), team(day, [11, 12], minutes=45), team(day, [13], minutes=20)]
    past = pd.concat([team(day, FIRST_ELEVEN[:9]), pd.concat(unknown).assign(started=np.nan)])
    assert playing_record(tidy_appearances(past)).starts.tolist() == [[1] * 10 + [0.5, 0.5, 0]]


def test_dates_and_names_are_enough():
    days = saturdays(4)
    past = pd.concat([settled_side(days), team(days[1], [12, 13])])
    assert picked(past[["date", "player"]].astype(str)) == names(FIRST_ELEVEN)


def test_one_match_is_enough_and_a_short_list_is_picked_whole():
    assert picked(team("2024-08-03")) == names(FIRST_ELEVEN)
    assert picked(team("2024-08-03", [0, 1, 5])) == names([0, 1, 5])


@pytest.mark.parametrize("past", [pd.DataFrame(), team(LATER), team("2024-08-03", club="City")])
def test_no_earlier_match_of_the_club_needs_data(past):
    with pytest.raises(NeedsData, match="Town"):
        forecast_starters(past, "Town", LATER)


def test_impossible_minutes_are_refused():
    with pytest.raises(BadValue, match="Minutes"):
        picked(team("2024-08-03", minutes=900))


@pytest.mark.parametrize("seed", range(12))
def test_eleven_are_picked_with_one_keeper_whatever_is_blank(seed):
    past = rotated_side(saturdays(1 + 2 * seed), seed)
    random = np.random.default_rng(seed)
    for column in ["club", "started", "minutes", "red"]:
        past[column] = past[column].mask(random.random(len(past)) < random.choice([0, 0.5, 1]))
    starters = forecast_starters(past, "Town", LATER)
    assert starters.picked.sum() == 11
    assert starters.player[starters.picked].isin(names([0, 1])).sum() == 1
    assert starters.chance.between(0, 1, inclusive="neither").all()


@pytest.mark.parametrize("seed", range(4))
def test_order_repeats_other_clubs_and_later_matches_change_nothing(seed):
    days = saturdays(12)
    season = rotated_side(days, seed)
    cluttered = pd.concat([season, season[:30], rotated_side(days, seed + 1, "City")])
    pd.testing.assert_frame_equal(
        forecast_starters(cluttered.sample(frac=1, random_state=seed), "Town", days[8]),
        forecast_starters(season[season.date < days[8]], "Town", days[8]),
    )
