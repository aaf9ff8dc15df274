"""The standing mood, and what is at stake."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.mood import mood_now
from manager_desk.engine.mood.milestones import Milestone, MilestoneKind, lift
from manager_desk.queries.mood.tracking import current_mood, happy_chance, played_moods
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import GROUNDS
from manager_desk.records.mood import set_rivals
from tests.controllers.mood.test_mood_answers import club_with
from tests.controllers.overview.test_play_offs import END, LADDER, TIES, after
from tests.half_a_season import SEASON, US, change_rules, loaded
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
    assert reason.startswith("The longer run outweighs a defeat at home")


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


def test_losing_to_the_leaders_as_expected_changes_little(desk):
    outsiders = run_of(-2, start="2025-09-13", away="Leaders", odds_home=8, odds_draw=5, odds_away=1.35)
    now = mood_now(club_with(desk, pd.concat([run_of(1, 0, 1, -1, 0, 1), outsiders])))
    assert now.reason == "The defeat at home to Leaders was expected, and changes little"
    assert [figure.value for figure in now.headline.figures[:2]] == ["Mixed", "Resigned"]


def test_a_derby_counts_for_more_and_is_named(desk):
    ordinary = happy_chance(club_with(desk, run_of(0, 2, 0, 0)))
    desk.apply(Edit("Add", lambda change: change.add(GROUNDS, [{"club": "Side 1", "distance": 6}])))
    assert happy_chance(Club(desk)) > ordinary
    assert mood_now(Club(desk)).reason == "The derby win over Side 1 still cheers them"
    desk.apply(set_rivals({"first": "side 3"}))
    assert mood_now(Club(desk)).reason == "The team is coming off a derby draw at home to Side 3"


def test_a_cup_run_is_named_while_it_lasts_and_a_cup_won_is_news(desk):
    rounds = ["First round", "Second round", "Semi-final", "Final"]
    club = club_with(desk, run_of(1, 1, 1, 1, kind="cup", competition="County Cup", round=rounds))
    assert said(club) == ("good", "The club has won a cup")
    desk.as_of = date(2025, 8, 17)
    assert mood_now(Club(desk)).reason == "A cup run has reached the final of the County Cup"
    assert (played_moods(Club(desk)).reaction.diff()[1:] > 0).all()
    desk.as_of = date(2025, 8, 10)
    assert mood_now(Club(desk)).reason == "A cup run has reached the semi-finals of the County Cup"


def test_the_relegation_places_weigh_on_the_mood_before_the_season_ends(desk):
    loaded(desk, LADDER.replace({US: "Club 11", "Club 11": US}), END)
    change_rules(Club(desk), SEASON, {"relegation_places": 0})
    safe = current_mood(after(desk, -20)).chances[-1]
    change_rules(Club(desk), SEASON, {"relegation_places": 2})
    assert mood_now(Club(desk)).reason == "The club is in the relegation places"
    assert current_mood(Club(desk)).chances[-1] > safe


def test_a_cup_run_without_named_rounds_is_counted(desk):
    club = club_with(desk, run_of(1, 1, kind="cup", competition="County Cup"))
    assert mood_now(club).reason == "A cup run has lasted two rounds of the County Cup"
