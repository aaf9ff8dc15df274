import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.surveys.shares import Leaning, Share, renewing
from manager_desk.engine.surveys.topics import count_topics, mentions, quotation

TOPICS = {"Prices": ["price*", "rip off", "£"], "Bar": ["bar", ""]}


def test_wilsons_interval_and_the_test_of_two_shares_have_their_textbook_values():
    assert Share(50, 100).bounds() == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Share(0, 10).bounds() == pytest.approx((0, 0.2775), abs=1e-4)
    assert Share(60, 100).lead_over(Share(45, 100)) == pytest.approx(2.124, abs=1e-3)


def test_the_interval_holds_the_truth_nineteen_times_in_twenty():
    draws = np.random.default_rng(0).binomial(80, 0.2, 2000)
    bounds = np.array([Share(some, 80).bounds() for some in draws])
    assert ((bounds[:, 0] < 0.2) & (bounds[:, 1] > 0.2)).mean() == pytest.approx(0.95, abs=0.02)


def test_renewal_leaves_out_those_with_no_ticket_and_spans_the_unsure():
    counts = pd.Series({"Yes": 60, "Maybe": 20, "No": 20, "Have none": 50})
    stances = {"Yes": "positive", "Maybe": "neutral", "No": "negative", "Have none": "no opinion"}
    assert renewing(Leaning.of(counts, stances)) == pytest.approx((0.7, 0.536, 0.846), abs=1e-3)


def test_topics_are_whole_words_endings_and_phrases_within_one_comment():
    comments = pd.Series(["PRICES!", "Embarrassing", "A rip-off at the bar", "£16", "rip", "off", ""])
    found = mentions(comments, TOPICS)
    assert (found.index[found.Prices].tolist(), found.index[found.Bar].tolist()) == ([0, 2, 3], [2])


def test_a_grievance_is_quoted_from_the_unhappy_and_a_writer_counts_once():
    comments = pd.Series(["Prices, and the bar"] * 9 + ["Prices are up", "Fair prices"] + ["Bar"] * 10)
    comments.index = [0, *range(20)]
    sides = pd.Series([-1] * 10 + [1] * 11, comments.index)
    found = mentions(comments, TOPICS)
    counts = count_topics(found, sides)
    assert counts["Prices"] == ((10, 20), (1, 11), (9, 9))
    assert (counts["Prices"].is_grievance, counts["Bar"].is_grievance) == (True, False)
    assert quotation(comments, found, sides, "Prices") == "Prices are up"
