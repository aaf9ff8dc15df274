import numpy as np
import pandas as pd
import pytest

from manager_desk.engine import forecast_results
from manager_desk.engine.league.line_ups import line_up_gaps
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.results import RESULTS
from manager_desk.errors import BadValue
from tests.invented_appearances import FIRST_ELEVEN, rotated_side, saturdays, settled_side, team

DAYS = saturdays(8)
THREE_CHANGES = [*FIRST_ELEVEN[:8], 12, 13, 14]


def own_log():
    opponents = [f"Rival {number}" for number in range(len(DAYS))]
    return pd.DataFrame({"date": DAYS, "home": "Town", "away": opponents, "home_goals": 1, "away_goals": 1})


def ending_with(numbers, club="Town", **cells):
    return pd.concat([settled_side(DAYS[:-1], club), team(DAYS[-1], numbers, club, **cells)])


def chances(matches, appearances=None):
    return forecast_results(matches, appearances=appearances)[RESULTS]


def test_three_regulars_are_three_elevenths_of_a_side_at_either_end():
    tidy = tidy_matches(own_log())
    home = ending_with(THREE_CHANGES)
    away = ending_with(THREE_CHANGES, "Rival 7")
    assert line_up_gaps(tidy, home) == pytest.approx([0] * 7 + [-3 / 11])
    assert line_up_gaps(tidy, away) == pytest.approx([0] * 7 + [3 / 11])
    assert line_up_gaps(tidy, pd.concat([home, away])) == pytest.approx([0] * 8)


def test_a_weakened_side_is_less_likely_to_win():
    change = (chances(own_log(), ending_with(THREE_CHANGES)) - chances(own_log())).iloc[-1]
    assert change.home_win < -0.03
    assert change.away_win > 0.03


@pytest.mark.parametrize(
    "appearances",
    [
        pd.DataFrame(),
        team(DAYS[3]),
        ending_with(THREE_CHANGES[:7]),
        ending_with(THREE_CHANGES, started=np.nan),
        ending_with(THREE_CHANGES, "Elsewhere"),
        ending_with(THREE_CHANGES, minutes=0).assign(minutes=0),
    ],
)
def test_without_a_named_eleven_and_earlier_minutes_nothing_moves(appearances):
    assert np.allclose(chances(own_log(), appearances), chances(own_log()), rtol=0, atol=1e-12)


def test_odds_already_allow_for_the_line_up():
    matches = own_log().assign(odds_home=2.0, odds_draw=3.5, odds_away=4.0)
    assert chances(matches, ending_with(THREE_CHANGES)).equals(chances(matches))


def test_appearances_without_a_club_belong_to_the_side_whose_log_it_is():
    appearances = ending_with(THREE_CHANGES)
    unnamed = appearances.drop(columns="club")
    assert chances(own_log(), unnamed).equals(chances(own_log(), appearances))
    with pytest.raises(BadValue, match="needs its club"):
        chances(own_log().assign(home=["City"] + ["Town"] * 7), unnamed)


@pytest.mark.parametrize("seed", range(5))
def test_only_what_was_known_at_kick_off_counts(seed):
    number = 3 + seed
    day = DAYS[number]
    appearances = rotated_side(DAYS, seed)
    sheet = appearances[(appearances.date == day) & (appearances.started == 1)]
    known = pd.concat([appearances[appearances.date < day], sheet.drop(columns=["minutes", "red"])])
    unplayed = own_log()
    unplayed.loc[number:, ["home_goals", "away_goals"]] = np.nan
    afterwards = chances(own_log(), appearances).iloc[number]
    assert np.allclose(chances(unplayed, known).iloc[number], afterwards)
    assert not np.allclose(chances(own_log()).iloc[number], afterwards)
