import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.attendance.advance_sales import PastCrowd, sales_update

FORECAST = np.log(1000)
SHARES = {14: 0.1, 7: 0.3, 1: 0.6}  # of the crowd, sold so many days before


def history(seed, matches=15, telling=True):
    random = np.random.default_rng(seed)
    crowds = 1000 * np.exp(random.normal(0, 0.25, matches))
    buyers = crowds if telling else 1000 * np.exp(random.normal(0, 0.25, matches))
    rows = [
        (match, days, share * buyers[match] * np.exp(random.normal(0, 0.01 * (days + 2))))
        for match in range(matches)
        for days, share in SHARES.items()
    ]
    past = {match: PastCrowd(FORECAST, np.log(crowd)) for match, crowd in enumerate(crowds)}
    return pd.DataFrame(rows, columns=["match_id", "days_before", "sold"]), past


def update(counts, past, days_before, sold):
    coming = pd.DataFrame({"match_id": [99], "days_before": days_before, "sold": sold})
    return sales_update(pd.concat([counts, coming]), 99, FORECAST, past)


def test_sales_point_to_the_crowd_more_surely_as_the_day_nears():
    early, late = (update(*history(0), days, 1300 * SHARES[days]) for days in (7, 1))
    assert 1000 * np.exp(late.shift) == pytest.approx(1300, rel=0.04)
    assert late.narrowing < early.narrowing < 0.7


def test_a_day_between_two_counts_is_interpolated():
    assert 1000 * np.exp(update(*history(0), 4, 0.45 * 800).shift) == pytest.approx(800, rel=0.07)


def test_sales_that_say_nothing_are_seldom_used():
    assert sum(update(*history(seed, telling=False), 7, 400).is_used for seed in range(60)) <= 3


def test_too_few_matches_or_none_at_that_stage_change_nothing():
    assert update(*history(0, matches=5), 7, 400) == (400, 5, False, 0, 1)
    assert update(*history(0), 40, 10) == (10, 0, False, 0, 1)


def test_the_narrowed_range_holds_about_four_crowds_in_five():
    inside = []
    for seed in range(120):
        counts, past = history(seed, matches=13)
        truth = past.pop(12).crowd
        found = sales_update(counts[counts.days_before >= 7], 12, FORECAST, past)
        inside.append(abs(truth - FORECAST - found.shift) < 1.2816 * 0.25 * found.narrowing)
    assert 0.72 < np.mean(inside) < 0.92
