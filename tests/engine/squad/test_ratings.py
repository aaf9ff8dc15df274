import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine import rate_players
from manager_desk.engine.squad.explanation import fired_rules, key_marks, next_mark, training_gains
from manager_desk.engine.squad.football import ALL_MARKS, LEVELS, OUTFIELD_GROUPS, ROLES, SCORES
from manager_desk.engine.squad.imputation import Imputer, role_distributions
from manager_desk.engine.squad.network import shipped_network
from manager_desk.engine.squad.ratings import BATCH_SIZE, DEFAULT, RatingMethod, rate
from manager_desk.engine.squad.rules import class_of
from manager_desk.engine.squad.standard import suited_par, suited_threshold
from manager_desk.engine.tables import MARKS, PLAYERS, POSITIONS, SUMMARY_MARKS
from manager_desk.errors import BadValue
from tests.invented_players import invent_players


def player(positions="ST", **marks):
    return PLAYERS.conform(pd.DataFrame([{"name": "A", "positions": positions, **marks}]))


@given(
    marks=st.dictionaries(st.sampled_from(ALL_MARKS), st.floats(0, 100), min_size=1),
    positions=st.sampled_from([None, *POSITIONS]),
    rise=st.floats(0.01, 60),
    par=st.sampled_from(LEVELS),
    seed=st.none() | st.integers(0, 5),
)
def test_no_better_mark_lowers_a_rating_at_any_position(marks, positions, rise, par, seed):
    steps = np.random.default_rng(seed).normal(0, 0.1, shipped_network().parameters.shape[1])
    trials = player(positions, **marks).iloc[[0] * (len(marks) + 1)].reset_index(drop=True)
    trials[list(marks)] = (trials[list(marks)] + rise * np.eye(len(trials), len(marks), -1)).clip(upper=100)
    rated = rate(trials, RatingMethod(par, () if seed is None else tuple(steps)))
    ratings = rated.by_role.assign(own=rated.own.rating)
    assert not (ratings < ratings.iloc[0] - 1e-9).any(axis=None)
    assert not (rated.own.low > rated.own.rating).any()
    assert not (rated.own.high < rated.own.rating).any()


def test_the_rating_is_the_fuzzy_stage_on_the_four_scores_shown():
    for _, own in rate_players(invent_players(40, blank=0.2)).iterrows():
        role = ROLES.index(own.role)
        scores = own[SCORES].to_numpy(float)
        assert own.rating == pytest.approx(DEFAULT.combine(scores[None], role)[0])
        if 40 <= scores.min() <= scores.max() <= 95:
            fired = fired_rules(own, DEFAULT)
            outputs = shipped_network().rules[role].outputs[tuple(fired[SCORES].to_numpy().T)]
            assert own.rating == pytest.approx(outputs @ fired.weight)


@pytest.mark.parametrize("group", OUTFIELD_GROUPS)
def test_each_score_sees_only_its_own_marks_and_reads_true(group):
    marks = dict.fromkeys(MARKS, 50) | dict.fromkeys(OUTFIELD_GROUPS[group], 70)
    scores = rate_players(player("CM", **marks))[SCORES].iloc[0]
    assert scores.to_dict() == pytest.approx(dict.fromkeys(SCORES, 50) | {f"{group}_score": 70}, abs=1.5)


def test_right_mirrors_left_and_a_broad_position_is_rated_at_its_best_member():
    one = invent_players(3).iloc[[2] * 5].reset_index(drop=True)
    rated = rate(one.assign(positions=["LB", "RB", "RCB", "CB", "DF"]))
    left, right, side, centre, broad = rated.own.rating
    assert (left, side) == pytest.approx((right, centre))
    assert broad == rated.by_role.loc[4, ["CB", "LB", "LWB"]].max()


def test_more_marks_narrow_the_range():
    full = dict.fromkeys(MARKS, 60)
    summary = dict.fromkeys(SUMMARY_MARKS, 60)
    rated = rate_players(pd.concat([player(overall=60), player(overall=60, **summary), player(**full)]))
    assert (np.diff(rated.high - rated.low) < -1).all()


@pytest.mark.parametrize("positions", ["ST", "CB", "GK", "MF", None])
@pytest.mark.parametrize("overall", [25, 50, 85])
def test_one_overall_mark_gives_about_that_rating(positions, overall):
    assert rate_players(player(positions, overall=overall)).rating.item() == pytest.approx(overall, abs=3.5)


def test_a_player_with_nothing_telling_is_not_rated():
    rated = rate_players(pd.concat([player(), player("GK", finishing=90), player("ST", gk_diving=90)]))
    assert rated.isna().all(axis=None)


def test_keepers_marks_alone_make_a_keeper():
    assert rate_players(player(None, gk_diving=70, gk_reflexes=70)).role.item() == "GK"


def test_a_village_side_is_told_apart_and_mostly_selected():
    players = invent_players(26, level=33, overall=True)
    par = suited_par(rate_players(players).rating)
    ratings = rate_players(players, method=RatingMethod(par)).rating
    assert par == 35
    assert ratings.corr(players.overall) > 0.9
    assert len(set(class_of(ratings.to_numpy(), par))) > 1
    assert 0.6 < (ratings >= suited_threshold(ratings, par)).mean() < 0.85


def test_the_stated_error_of_estimated_marks_is_their_real_one():
    mean, root = role_distributions()["CM"]
    random = np.random.default_rng(0)
    given = np.r_[random.random(len(MARKS)) < 0.5, False]
    fill = Imputer.of("CM", given[None])
    importance = shipped_network().importance
    ahead = random.normal(size=(4000, len(mean))) @ root
    errors = (ahead * given) @ fill.weights[0].T - ahead[:, fill.blank[0]]
    assert (fill.weights[0][:, given] >= 0).all()
    assert (errors @ importance.T[fill.blank[0]]).std(axis=0) == pytest.approx(
        fill.spread(importance)[0], rel=0.05
    )


def test_a_long_list_is_rated_as_its_players_are_alone():
    players = invent_players(BATCH_SIZE + 5, blank=0.3)
    reports = []
    whole = rate(players, progress=reports.append)
    last = rate(players.tail(9))
    for frame, wanted in zip(whole, last, strict=True):
        pd.testing.assert_frame_equal(frame.tail(9), wanted)
    assert len(whole.own) == len(players)
    assert 0 == reports[0] < reports[-1] < 1


def test_order_duplicates_and_company_never_matter():
    players = invent_players(30, blank=0.3, overall=True)
    rated = rate_players(players)
    shuffled = pd.concat([players, players]).sample(frac=0.7, random_state=1)
    pd.testing.assert_frame_equal(rate_players(shuffled), rated.loc[shuffled.index])
    pd.testing.assert_frame_equal(rate_players(players), rated, check_exact=True)


@pytest.mark.parametrize("method", [DEFAULT, RatingMethod(25), RatingMethod(75, paper=True)])
def test_no_rows_and_the_ends_of_the_scale_give_sensible_ratings(method):
    assert rate_players(pd.DataFrame(), method=method).empty
    ends = pd.concat([player(**dict.fromkeys(MARKS, mark)) for mark in (0, 1e-300, 100)])
    rated = rate_players(ends, method=method)
    assert rated.drop(columns="role").stack().between(0, 100).all()
    assert rated.rating.is_monotonic_increasing


@pytest.mark.parametrize("cells", [{"pace": 1e300}, {"pace": -1}, {"pace": "quick"}, {"positions": "XX"}])
def test_a_bad_value_is_refused_by_its_column(cells):
    with pytest.raises(BadValue) as refusal:
        rate_players(pd.DataFrame([cells]))
    assert refusal.value.column in cells


def test_the_advice_suits_the_position():
    striker = player(**dict.fromkeys(MARKS, 60))
    keeper = player("GK", gk_diving=60)
    assert training_gains(striker, DEFAULT).index[0] == key_marks("ST", DEFAULT).index[0] == "finishing"
    assert "finishing" not in training_gains(striker.assign(finishing=100.0), DEFAULT)
    assert next_mark(striker, "ST", DEFAULT) is None
    assert next_mark(keeper, "GK", DEFAULT) in ("gk_handling", "gk_positioning")
