import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.mood.outcomes import MarginChances, moods_by_result
from manager_desk.engine.mood.scale import ONE_HOT, STEPS
from manager_desk.engine.mood.seasons import at_the_same_stage, happier
from manager_desk.engine.mood.streaks import latest_results
from manager_desk.engine.mood.tracking import MoodTracker
from manager_desk.engine.tables import MOODS
from tests.invented_fans import fans, run_of


def timeline(*steps):
    return pd.DataFrame(ONE_HOT[list(steps)], columns=MOODS)


def test_margins_are_the_clubs_own_at_home_and_away():
    scores = np.array([[0.1, 0.2], [0.4, 0.3]])  # 1–0 has 0.4
    assert MarginChances.of(scores, at_home=True).chances == pytest.approx([0.2, 0.4, 0.4])
    assert MarginChances.of(scores, at_home=False).chances == pytest.approx([0.4, 0.4, 0.2])


def test_each_worse_result_leaves_a_worse_mood():
    tracker = MoodTracker.fit(fans(run_of(1, 0, None)))
    possible = MarginChances(np.arange(-4, 5), np.full(9, 1 / 9))
    after = moods_by_result(tracker, tracker.fans.log.tail(1), possible).values()
    assert [9 * each.chance for each in after] == pytest.approx([2, 2, 1, 4])
    assert (np.diff([each.moods @ STEPS for each in after]) > 0).all()


def test_runs_are_counted_back_from_the_last_match():
    last = latest_results(fans(run_of(1, -1, 0, -1, -3)))
    assert (last.result, last.is_rout, last.run, last.winless_before, last.unbeaten_before) == (
        -1,
        True,
        2,
        3,
        0,
    )


def test_seasons_are_compared_over_the_shorter_ones_matches():
    first, second = at_the_same_stage(timeline(2, 4), timeline(0, 1, 5, 5, 5))
    assert (len(first), len(second), happier(first, second)) == (2, 2, -1)
    assert happier(timeline(1, 2), timeline(2, 1)) == 0
