"""The standing mood, and what is at stake."""

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.mood import mood_now
from manager_desk.engine.mood.milestones import Milestone, MilestoneKind, lift
from manager_desk.records.club import Club
from tests.controllers.mood.test_mood_answers import club_with
from tests.controllers.overview.test_overview import SEASON, US, change_rules, loaded
from tests.controllers.overview.test_play_offs import END, LADDER, TIES, after
from tests.invented_fans import run_of


def said(club):
    now = mood_now(club)
    return now.figure.tone, now.reason


def test_only_the_latest_milestone_counts_and_it_halves_in_ninety_days():
    milestones = [Milestone(10, MilestoneKind.PLAY_OFFS_REACHED), Milestone(20, MilestoneKind.PROMOTED)]
    assert lift(milestones, np.array([9, 10, 20, 110])) == pytest.approx([0, 1, 2, 1])


def test_one_defeat_does_not_undo_a_long_run_of_wins(desk):
    tone, reason = said(club_with(desk, run_of(*[3] * 10, -1)))
    assert tone == "good"
    assert reason.startswith("The longer run outweighs the latest: a defeat at home")


def test_the_play_offs_and_then_promotion_are_the_reason_into_the_summer(desk):
    loaded(desk, pd.concat([LADDER, TIES], ignore_index=True), END)
    assert "play-offs" not in mood_now(after(desk, -3)).reason
    assert said(after(desk, 1)) == ("good", "The club has reached the play-offs")
    assert said(after(desk, 9)) == said(after(desk, 85)) == ("good", "The club has won promotion")
    assert mood_now(after(desk, 400)).word == "Mixed"


def test_a_lost_final_ends_the_joy(desk):
    loaded(desk, pd.concat([LADDER, TIES.assign(home_goals=1)], ignore_index=True), END)
    tone, reason = said(after(desk, 9))
    assert tone != "good"
    assert reason == "The club lost in the play-offs"


def test_relegation_is_the_reason_once_the_rules_say_so(desk):
    loaded(desk, LADDER.replace({US: "Club 11", "Club 11": US}), END)
    assert "cooled" in mood_now(after(desk, 60)).reason
    change_rules(Club(desk), SEASON, {"relegation_places": 2})
    assert said(Club(desk)) == ("bad", "The club has been relegated")
