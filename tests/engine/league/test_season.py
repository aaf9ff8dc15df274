import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.league.goals import result_chances
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.season import season_so_far
from manager_desk.engine.league.simulation import assuming, play
from manager_desk.engine.league.standings import clubs_in, division, league_table
from manager_desk.engine.league.strengths import Strengths
from tests.invented_league import FIRST_DAY, invented_league, results, up_to

US, RULES = "Club 3", LeagueRules()
HALF_WAY = FIRST_DAY + pd.Timedelta(weeks=10)
WHOLE = invented_league()
LEAGUE = tidy_matches(up_to(WHOLE, HALF_WAY))
OWN_LOG = LEAGUE[(LEAGUE.home == US) | (LEAGUE.away == US)]


def pasted_on(day):
    return league_table(tidy_matches(up_to(WHOLE, day)), RULES).assign(date=day)


@pytest.fixture(scope="module")
def strengths():
    fitted = Strengths(clubs_in(LEAGUE))
    fitted.follow(LEAGUE, HALF_WAY)
    return fitted


@pytest.mark.parametrize(
    ("rules", "order"),
    [
        (LeagueRules(), "BACD"),
        (LeagueRules(tie_breakers=("head to head", "difference")), "ABCD"),
        (LeagueRules(points_for_win=1), "CDBA"),
    ],
)
def test_the_rules_order_the_table(rules, order):
    matches = results(("A", 1, 0, "B"), ("B", 5, 0, "D"), ("C", 0, 0, "D"), ("C", 1, 1, "D"))
    assert "".join(league_table(tidy_matches(matches), rules).club) == order


def test_zones_run_from_promotion_to_relegation():
    zones = LeagueRules(promotion_places=1, play_off_places=2, relegation_places=1).zones(5)
    assert zones.tolist() == ["promotion", "play-offs", "play-offs", "", "relegation"]


def test_a_division_holds_rivals_not_yet_met_but_no_other_league():
    both = tidy_matches(pd.concat([WHOLE.head(24), invented_league(suffix=" B")], ignore_index=True))
    assert clubs_in(division(both, US, "2020-21")) == clubs_in(WHOLE)


def test_deductions_come_off_once():
    deductions = pd.DataFrame(
        {"club": US, "points": [6, 3], "date": [pd.NaT, HALF_WAY + pd.Timedelta(days=1)]}
    )
    points = season_so_far(LEAGUE, US, RULES).own.points
    assert season_so_far(LEAGUE, US, RULES, None, deductions).own.points == points - 9
    assert season_so_far(OWN_LOG, US, RULES, pasted_on(HALF_WAY), deductions).own.points == points - 3


@pytest.mark.parametrize(
    ("weeks_old", "rivals"), [(None, "unknown"), (0, "known"), (2, "known"), (3, "stale")]
)
def test_positions_need_recent_results_of_the_rivals(weeks_old, rivals):
    pasted = None if weeks_old is None else pasted_on(HALF_WAY - pd.Timedelta(weeks=weeks_old))
    season = season_so_far(OWN_LOG, US, RULES, pasted)
    assert season.rivals == rivals
    assert season.own.points == season_so_far(LEAGUE, US, RULES).own.points


@pytest.mark.parametrize("days_behind", [0, 1], ids=["after the match", "before it"])
def test_a_table_pasted_on_a_match_day_counts_that_match_once(days_behind):
    pasted = pasted_on(HALF_WAY - pd.Timedelta(days=days_behind)).assign(date=HALF_WAY)
    assert season_so_far(OWN_LOG, US, RULES, pasted).own.played == 11


def test_unlisted_matches_complete_a_double_round_robin():
    missing = season_so_far(LEAGUE[LEAGUE.played], US, RULES).unlisted(22)
    coming = LEAGUE[~LEAGUE.played]
    assert sorted(missing.home + missing.away) == sorted(coming.home + coming.away)


def test_a_pasted_table_lets_every_side_finish_its_season():
    season = season_so_far(OWN_LOG, US, RULES, pasted_on(HALF_WAY))
    rest = pd.concat([season.fixtures, season.unlisted(22)])
    assert set(pd.concat([rest.home, rest.away]).value_counts()) == {11}


def test_a_postponed_match_is_played_once():
    matches = results(("A", None, None, "B"), ("B", None, None, "A"), ("A", None, None, "B"))
    season = season_so_far(tidy_matches(matches.assign(status=["postponed", "postponed", None])), "A", RULES)
    assert season.fixtures.index.tolist() == [1, 2]


def test_simulated_results_follow_the_match_chances_and_repeat(strengths):
    fixtures = LEAGUE[~LEAGUE.played]
    played = play(strengths, fixtures, seed=1)
    expected = result_chances(strengths.expected(fixtures).score_chances())
    assert (played.home_goals > played.away_goals).mean(axis=0) == pytest.approx(expected[:, 0], abs=0.02)
    assert np.array_equal(played.away_goals, play(strengths, fixtures, seed=1).away_goals)


@pytest.mark.parametrize("tie_breakers", [(), ("head to head", "won")])
def test_each_simulated_season_ends_as_its_own_table_would(strengths, tie_breakers):
    rules = LeagueRules(tie_breakers=(*tie_breakers, "difference", "scored"))
    season = season_so_far(LEAGUE, US, rules)
    played = play(strengths, season.fixtures, seed=2, seasons=20)
    points, positions = season.finish(played)
    for number in range(20):
        goals = {"home_goals": played.home_goals[number], "away_goals": played.away_goals[number]}
        whole = pd.concat([LEAGUE[LEAGUE.played], season.fixtures.assign(**goals)])
        table = league_table(tidy_matches(whole), rules).set_index("club").loc[season.table.index]
        assert table.points.tolist() == points[:, number].tolist()
        assert table.position.tolist() == positions[:, number].tolist()


def test_an_assumption_changes_those_results_and_no_others(strengths):
    played = play(strengths, LEAGUE[~LEAGUE.played], seed=1, seasons=500)
    first, second, third = played.of(US).fixtures.index[:3]
    assumed = assuming(played, US, ((first, 1), (second, 0), (third, -1)))
    assert (np.sign(assumed.margins(US)[:, :3]) == [1, 0, -1]).all()
    others = ~played.fixtures.index.isin([first, second, third])
    assert np.array_equal(assumed.home_goals[:, others], played.home_goals[:, others])


def awarded(*lines):
    matches = results(*(line[:4] for line in lines))
    return tidy_matches(matches.assign(status="awarded", advanced=[line[4] for line in lines], attendance=90))


@pytest.mark.parametrize(
    ("line", "record"),
    [
        (("A", None, None, "B", "B"), [1, 1, 0, 0, 3]),
        (("A", 0, 3, "B", None), [1, 1, 3, 0, 3]),
        (("A", 2, 0, "B", "B"), [1, 1, 0, 0, 3]),
        (("A", None, None, "B", None), [0, 0, 0, 0, 0]),
    ],
    ids=["no score", "the league's score", "overturned", "no winner"],
)
def test_an_awarded_match_gives_its_points_and_teaches_the_models_nothing(line, record):
    matches = awarded(line)
    season = season_so_far(matches, "B", RULES)
    assert season.own[["played", "won", "scored", "conceded", "points"]].tolist() == record
    assert season.table.difference.sum() == 0
    assert season.fixtures.empty
    assert matches[["home_goals", "away_goals", "attendance"]].isna().all(axis=None)
