import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.mood.accuracy import observation_name
from manager_desk.engine.mood.hmms import HMM_SPECS
from manager_desk.engine.mood.results import day_number, favouritism
from manager_desk.engine.mood.tracking import MoodTracker
from manager_desk.engine.mood.trends import (
    TrendDirection,
    direction,
    is_sliding,
    lasting_anger,
    unexplained_shortfall,
)
from manager_desk.engine.tables import MOODS
from tests.invented_fans import US, fans, following, polls, run_of

GREAT, GOOD, _, SAD, BAD, _ = range(6)


def day(text):
    return int(day_number(pd.Timestamp(text)))


def names(model, supporters):
    spec = HMM_SPECS[model]
    return [observation_name(spec.alphabet[symbol]) for symbol in spec.symbols(supporters)]


def sign(read, matches, votes=None, wait=2):
    model = MoodTracker.fit(fans(matches, votes)).surprise
    return read(model, model.days[-1] + wait)


def test_favouritism_comes_from_bets_else_odds_else_elo():
    matches = run_of(
        0, 0, 0, bets_home=[8, None, None], bets_away=[90, None, None], odds_home=[1.2, 1.2, None]
    )
    edges = fans(matches).log.edge.to_numpy()
    assert favouritism(edges).tolist() == [-2, 1, 0]
    assert fans(matches, club="Side 0").log.edge.tolist() == [-edges[0]]


def test_the_models_have_the_papers_observations():
    assert [len(spec.alphabet) for spec in HMM_SPECS.values()] == [3, 5, 15, 15, 45]
    assert names("M1", fans(run_of(4, 0, -1))) == ["Win", "Draw", "Defeat"]
    assert names("M3", fans(run_of(-1, odds_home=1.2, odds_away=15))) == ["Defeat as clear favourites"]
    assert names("M2", fans(run_of(-3, kind="cup", advanced=US))) == ["Win"]


def test_the_margin_of_a_rout_is_settable():
    assert names("M2", fans(run_of(3, -3, 2))) == ["Big win", "Heavy defeat", "Win"]
    assert names("M2", fans(run_of(3, -4), rout=4)) == ["Win", "Heavy defeat"]


def test_a_zone_reaches_three_points_beyond_its_places():
    pairs = [("A", "D"), ("B", "C"), ("A", "C"), ("B", "D"), ("A", "B"), ("C", "D")] * 2
    matches = pd.DataFrame(pairs, columns=["home", "away"]).assign(home_goals=1, away_goals=0)
    matches["date"] = np.repeat(pd.date_range("2025-09-06", periods=6, freq="7D"), 2)

    def last_zones(**sizes):  # the table ends 18, 12, 6, 0
        return [fans(matches, club=club, **sizes).zones[-1] for club in "ABCD"]

    assert last_zones(top_zone=1, bottom_zone=1) == [1, 0, 0, -1]
    assert last_zones(top_zone=2, bottom_zone=0) == [1, 1, 0, 0]
    assert fans(matches, club="B", top_zone=1, bottom_zone=1).zones.tolist() == [0, 1, 1, 1, 1, 0]


def test_there_are_no_zones_without_the_rivals_results():
    assert not fans(run_of(*[2] * 12)).zones.any()


def test_the_mood_on_a_day_is_the_most_voted_of_seven_days():
    supporters = fans(
        run_of(0), polls(["2025-08-03", "2025-08-05", "2025-08-06"], ["sad", "good", "sad"], [9, 7, 1])
    )
    moods = [supporters.voted_moods(day(f"2025-08-{number:02}")) for number in (2, 9, 10, 12, 13)]
    assert moods == [[], [SAD], [GOOD], [SAD], []]


def test_a_poll_closes_at_the_next_match_or_after_a_week():
    dates = ["2025-07-01", "2025-08-02", "2025-08-08", "2025-08-09", "2025-08-16"]
    found = fans(run_of(1, 1), polls(dates, ["bad", "good", "great", "sad", "worry"], [1, 2, 3, 4, 5])).polls
    assert found.matches.tolist() == [-1, 0, 1, 1]
    assert found.first_week.tolist() == [False, True, True, False]
    assert [MOODS[mood] for mood in found.moods] == ["bad", "great", "sad", "worry"]


def test_the_rush_of_votes_after_a_win_is_allowed_for():
    matches = run_of(*[-1, 1] * 10, -1)
    votes = polls(matches.date + pd.Timedelta(days=1), ["bad", "great"] * 10 + ["bad"], [10, 40] * 10 + [25])
    votes.loc[19, "date"] += pd.Timedelta(days=3)
    last = day("2025-12-21")
    assert fans(matches, votes).turnout[2] > 2 * fans(matches, votes).turnout[0]
    assert fans(matches, votes, allow_for_wins=False).voted_moods(last) == [GREAT]
    assert fans(matches, votes).voted_moods(last) == [BAD]


def test_a_rare_poll_after_a_defeat_counts_for_more():
    matches = run_of(*[1, -1] * 10)
    votes = polls(matches.date.iloc[[*range(0, 20, 2), 1]], ["good"] * 10 + ["bad"])
    weights = fans(matches, votes).training_labels(20).sum(axis=1)
    assert weights[1] > 2 * weights[0]
    assert set(fans(matches, votes, allow_for_wins=False).training_labels(20).sum(axis=1)) == {0, 1}


def test_the_split_of_the_fans_is_learnt_from_earlier_polls():
    matches = run_of(*[1] * 30)
    votes = pd.concat([polls(matches.date, ["great"] * 30, 6), polls(matches.date, ["terrible"] * 30, 4)])
    splits = fans(matches, votes).polls.splits
    assert splits[0, 0, 5] < 0.01
    assert splits[-1, 0] == pytest.approx([0.6, 0, 0, 0, 0, 0.4], abs=0.02)


@pytest.mark.parametrize(
    ("margins", "way"),
    [
        ((1, 1, 1), TrendDirection.RISING),
        ((-1, -1), TrendDirection.FALLING),
        ((0, 0, 0), TrendDirection.STEADY),
        ((0, -3, -3, 1), TrendDirection.TURNING_UP),
        ((3, 3, 3, 3, 0, 0, 0), TrendDirection.EASING),
    ],
)
def test_the_direction_follows_the_last_three_results(margins, way):
    assert sign(direction, run_of(*margins)) == way
    assert sign(direction, run_of(*margins), wait=60) == TrendDirection.CALMING


def test_a_slide_takes_several_letdowns_and_ends_with_a_win_or_the_season():
    slide = (1, -1, -2, 0, -1, -1)
    assert sign(is_sliding, run_of(*slide))
    assert not sign(is_sliding, run_of(1, 1, 1, 1, -5, -5))
    assert not sign(is_sliding, run_of(*slide, 1))
    assert not sign(is_sliding, run_of(*slide), wait=60)


def test_one_bad_day_alone_is_no_cause_for_alarm():
    in_form, below_par = (MoodTracker.fit(fans(run_of(*[each] * 5, -1))).surprise for each in (0, -1))
    chances = np.array([0, 0, 0, 0.4, 0.6, 0])
    assert (lasting_anger(in_form, chances), lasting_anger(below_par, chances)) == (None, 0.6)


def test_only_votes_that_results_cannot_explain_are_gloom():
    defeats = run_of(*[-2] * 8)
    wins = run_of(*[1] * 8)
    assert sign(unexplained_shortfall, defeats, following(defeats)) is None
    count, steps = sign(unexplained_shortfall, wins, following(wins, gloom=np.repeat([0, 3], 4)))
    assert (count, steps > 1.5) == (4, True)
