import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine.rounding import whole, whole_parts


def test_a_half_goes_away_from_zero():
    assert whole(np.array([2.5, -2.5, 2.49, -0.2])).tolist() == [3, -3, 2, 0]


def test_the_part_with_the_largest_remainder_takes_what_is_left():
    assert whole_parts([10.3, 20.4, 7800, 5.3]).tolist() == [10, 21, 7800, 5]


@given(st.lists(st.integers(-(10**8), 10**8), max_size=30))
def test_parts_come_to_the_rounded_total_and_each_stays_within_one(pence):
    parts = np.array(pence) / 100
    shown = whole_parts(parts)
    assert shown.sum() == whole(sum(pence) / 100)
    assert (np.abs(shown - parts) < 1).all()
