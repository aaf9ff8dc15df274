from datetime import date

import pandas as pd
import pytest

from manager_desk.engine.plausibility import far_from_the_rest, scored_in_future


def days(*texts):
    return pd.Series(pd.to_datetime(list(texts)))


@pytest.mark.parametrize(
    ("written", "strays"),
    [
        (["2025-08-09", "2052-08-16", "2025-08-23", None], [1]),
        (["2015-08-09", "2025-08-16", "2025-08-23", "1925-08-30"], [0, 3]),
        (["2025-08-09", "2052-08-16"], []),  # either could be the slip
        (["1975-08-09", "1975-08-16", "2025-08-09", "2025-08-16", "2025-08-23"], []),
        (["2001-01-01", "2009-01-01", "2017-01-01", "2025-01-01"], []),
        ([], []),
    ],
)
def test_a_day_is_far_only_if_it_stands_nearly_alone(written, strays):
    far = far_from_the_rest(days(*written))
    assert far.index[far].tolist() == strays


def test_a_score_cannot_come_before_its_match_unless_it_was_awarded():
    matches = pd.DataFrame(
        {
            "date": days("2026-01-15", "2026-01-16", "2026-01-16", "2026-01-16"),
            "home_goals": [1, 0, None, 3],
            "away_goals": [1, 0, None, 0],
            "status": [None, None, None, "awarded"],
        }
    )
    assert scored_in_future(matches, date(2026, 1, 15)).tolist() == [False, True, False, False]
