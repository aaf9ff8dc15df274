import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.mood.baselines import BASELINES, ladder, naive_bayes, support_vectors
from manager_desk.engine.mood.hmms import HMM_SPECS
from manager_desk.engine.mood.scale import (
    ONE_HOT,
    UNIFORM,
    interpolated_median,
    median_mood,
    ranked_probability_score,
)
from manager_desk.engine.mood.scoring import leave_club_out, walk_forward
from manager_desk.engine.mood.tracking import MoodTracker
from manager_desk.engine.tables import MOODS
from manager_desk.errors import NeedsData
from tests.invented_fans import US, fans, following, league, polls, run_of

MATCHES = league(2)


def test_the_ranked_score_punishes_distance():
    assert ranked_probability_score(ONE_HOT, ONE_HOT[0]) == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1])
    assert ranked_probability_score(UNIFORM, ONE_HOT[0]) == pytest.approx(55 / 36 / 5)


def test_the_middle_mood_halves_the_chances():
    chances = np.array([[0.3, 0.1, 0.4, 0.1, 0.1, 0]])
    assert (median_mood(chances)[0], interpolated_median(chances)[0]) == (2, pytest.approx(1.75))


def test_the_ladder_climbs_on_a_win_and_stops_at_its_ends():
    assert ladder(fans(run_of(1, 4, 1, 0, -1, -5))).argmax(axis=1).tolist() == [1, 0, 0, 0, 1, 2]


def test_naive_bayes_has_the_value_worked_by_hand():
    won = np.eye(2)[[1, 1, 0, 1]]
    labels = ONE_HOT[[0, 0, 5]]
    odds = np.array([3 * 3 / 4, 1 / 2, 1 / 2, 1 / 2, 1 / 2, 2 * 1 / 3])
    assert naive_bayes([won], labels)[3] == pytest.approx(odds / odds.sum())


def test_the_machine_separates_what_can_be_separated():
    results = np.tile([0, 1, 2], 8)
    assert support_vectors([np.eye(3)[results]], ONE_HOT[2 * results[:21]])[21:].argmax(axis=1).tolist() == [
        0,
        2,
        4,
    ]


@pytest.mark.parametrize("rival", BASELINES)
def test_no_rival_sees_the_poll_that_it_foretells(rival):
    votes = following(MATCHES).head(30)
    spoilt = votes.assign(mood=votes.mood.where(np.arange(30) < 20, "terrible"))
    assert BASELINES[rival](fans(MATCHES, votes))[:21] == pytest.approx(
        BASELINES[rival](fans(MATCHES, spoilt))[:21]
    )


def test_a_known_model_is_recovered_from_simulated_votes():
    random = np.random.default_rng(4)
    moves = random.dirichlet(np.ones(6), 6) / 2 + ONE_HOT / 2
    emissions = np.column_stack([np.linspace(0.05, 0.75, 6), np.full(6, 0.2), np.linspace(0.75, 0.05, 6)])
    moods = [0]
    while len(moods) < 2500:
        moods.append(random.choice(6, p=moves[moods[-1]]))
    matches = run_of(*(random.choice([-1, 0, 1], p=emissions[mood]) for mood in moods), away="Side")
    found = MoodTracker.fit(fans(matches, polls(matches.date, np.array(MOODS)[moods]), model="M1")).model.hmm
    assert found.moves == pytest.approx(moves, abs=0.1)
    assert found.emissions == pytest.approx(emissions, abs=0.08)


def test_every_method_is_scored_on_the_same_polls():
    scores = walk_forward(fans(MATCHES, following(MATCHES)))
    assert {*HMM_SPECS, *BASELINES} < set(scores)
    for trial in scores.values():
        assert trial.scores.polls == trial.confusion.sum() == 71
        assert trial.scores.exact == pytest.approx(trial.confusion.trace() / 71)
    for name in ("Surprise", "M1", "M2", "NB1"):
        assert scores[name].scores.ranked < scores["Base rates"].scores.ranked


def test_scoring_says_how_many_polls_it_needs():
    votes = following(MATCHES)
    with pytest.raises(NeedsData, match=r"each of 10 matches.*have 9"):
        walk_forward(fans(MATCHES, votes.head(9)))
    assert walk_forward(fans(MATCHES, votes.head(10)))["HMM2Z"].scores.polls == 5


def test_a_club_left_out_is_judged_by_the_others_votes_alone():
    votes = pd.concat([following(MATCHES, gloom=9), following(MATCHES, "Side 1", gloom=-9)])
    clubs = [fans(MATCHES, votes, club) for club in (US, "Side 1", "Side 2")]
    rows = leave_club_out(clubs, HMM_SPECS["HMM2"])
    assert rows.club.tolist() == [US, "Side 1"]
    assert rows.without_club.tolist() == [0, 0]
    alone = leave_club_out(clubs[:1], HMM_SPECS["HMM2"]).iloc[0]
    assert (alone.polls, alone.with_club, np.isnan(alone.without_club)) == (25, 1, True)
