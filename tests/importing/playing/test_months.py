"""A register whose days take their month from above."""

import pytest

from manager_desk.records.training import TRAINING
from tests.importing.playing.conftest import NAMES

SEPTEMBER = ["2025-09-02", "2025-09-04", "2025-09-09", "2025-09-11"]


@pytest.mark.parametrize(
    ("top", "days"),
    [
        ("Training - September 2025\nName,Tue 2,Thu 4,Tue 9,Thu 11", SEPTEMBER),
        ("September 2025\nName,2nd,4th,9th,11th", SEPTEMBER),
        ("Training Sept 2025\nPlayer,2,4,9,11", SEPTEMBER),
        (
            "Training 2025/26\n,August,,September,\nName,Tue 26,Thu 28,Tue 2,Thu 4",
            ["2025-08-26", "2025-08-28", *SEPTEMBER[:2]],
        ),
    ],
)
def test_a_day_of_the_month_is_dated(season, top, days):
    season.take(top + "".join(f"\n{name},Y,Y,N,Y" for name in NAMES))
    came = season.stored(TRAINING).groupby("date").attended.sum()
    assert dict(zip(came.index.astype("str"), came, strict=True)) == dict(
        zip(days, [12, 12, 0, 12], strict=True)
    )
