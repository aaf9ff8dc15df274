import pandas as pd
import pytest

from manager_desk.controllers.league.matches import fixtures
from manager_desk.controllers.league.table import standings
from manager_desk.controllers.overview.final_table import final_table, season_page
from manager_desk.controllers.overview.next_season import propose, start_season
from manager_desk.controllers.overview.week import this_week
from manager_desk.errors import DeskError
from manager_desk.queries.attendance import usual_mean
from manager_desk.queries.league.calendar import season_length, unlisted_home_matches
from manager_desk.queries.league.finish import finish
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.records.edits import Edit
from manager_desk.records.league import DeductionEdits
from manager_desk.records.matches import MATCHES
from tests.half_a_season import (
    LEAGUE,
    OWN_LOG,
    SEASON,
    TODAY,
    US,
    WHOLE,
    change_rules,
    figures,
    loaded,
)
from tests.invented_league import CALENDARS, FIRST_DAY, invented_league, invented_seasons, results


def test_each_season_keeps_its_own_rules_and_hands_them_on(desk):
    club = loaded(desk, invented_league(seasons=3, suffix=" FC").replace("Club 3 FC", US))
    change_rules(club, "2021-22", {"points_for_win": 2.0})
    assert [season_settings(club, name).rules.points_for_win for name in (SEASON, "2021-22", "2022-23")] == [
        3,
        2,
        2,
    ]


def test_a_season_without_fixtures_assumes_the_stated_home_matches(desk):
    club = loaded(desk, WHOLE, FIRST_DAY + pd.Timedelta(weeks=45))
    asked = propose(club)
    desk.apply(
        start_season(club, asked, asked.values | {"home_matches": 15, "points_for_win": 2}, [], [], "")
    )
    assert (current_season(club), len(unlisted_home_matches(club))) == ("2021-22", 15)
    assert figures(club)["crowd"].amount == pytest.approx(15 * usual_mean(club), rel=0.01)
    assert [season_settings(club, name).rules.points_for_win for name in (SEASON, "2021-22")] == [3, 2]
    assert "30 matches" in season_page(club, "stands", None).assumptions
    assert not any("30 matches" in task.text for task in this_week(club).attention)


def test_going_up_a_division_costs_points(desk):
    club, expected = loaded(desk, WHOLE.assign(tier=5), FIRST_DAY + pd.Timedelta(weeks=45)), []
    for tier in (5, 4):
        asked = propose(club)
        desk.apply(start_season(club, asked, asked.values | {"tier": tier}, [], [], ""))
        expected.append(figures(club)["points"].amount)
        desk.file.undo()
    assert expected[1] < expected[0] - 4


@pytest.mark.parametrize(
    ("values", "pasted", "reason"),
    [
        ({"season": SEASON}, "", "already a season"),
        ({"begins": TODAY}, "", "after the last match"),
        ({"home_matches": None}, "", "number of home matches"),
        ({}, "no fixtures here", "cannot be read"),
        ({}, "Date\tHome\tAway\n1 Jan 2021\tHome Town\tEastby", "first fixture is earlier"),
    ],
)
def test_a_season_that_cannot_start_says_why(desk, values, pasted, reason):
    club = loaded(desk, WHOLE)
    with pytest.raises(DeskError, match=reason):
        start_season(club, propose(club), propose(club).values | values, [], [], pasted)


@pytest.mark.parametrize(("places", "note"), [(1, "finishing 1st"), (4, "finishing 1st to 4th")])
def test_play_offs_without_promotion_begin_at_the_top(desk, places, note):
    club = loaded(desk, LEAGUE)
    rules = {"promotion_places": 0, "play_off_places": places}
    change_rules(club, SEASON, rules)
    found = figures(club)
    assert (found["title"].figure.note, found["play-offs"].figure.note) == ("finishing 1st", note)


def test_nobody_has_finished_top_while_rivals_can_still_pass_them(desk):
    first = ((US, 0, 1, "A"), ("A", 1, 0, US), (US, 0, 1, "B"), ("B", 1, 0, US))
    club = loaded(desk, results(*first, ("A", 0, 0, "B"), ("B", None, None, "A")))
    assert "likeliest champions" in final_table(club)[0].sentence


def test_part_of_last_season_does_not_shorten_this_one(desk):
    earlier = OWN_LOG.head(4).assign(date=OWN_LOG.date - pd.Timedelta(weeks=30), season="2019-20")
    assert season_length(loaded(desk, pd.concat([earlier, LEAGUE.dropna()]))) == 22


def test_a_league_that_met_four_times_last_season_does_so_again(desk):
    earlier = pd.concat(
        WHOLE.assign(date=WHOLE.date - pd.Timedelta(weeks=weeks), season="2019-20") for weeks in (52, 30)
    )
    assert season_length(loaded(desk, pd.concat([earlier, LEAGUE.dropna()]))) == 44


def test_a_deduction_from_a_misspelt_club_is_pointed_out(desk):
    club = loaded(desk, LEAGUE)
    edits = DeductionEdits(season_id=season_settings(club, SEASON).season_id)
    desk.apply(edits.edit({}, [{"club": "Club Five", "points": 3, "date": FIRST_DAY}]))
    assert "Not in the league table: Club Five" in standings(club).headline.notices[0].text


def test_friendlies_are_no_part_of_the_record(desk):
    matches = results((US, 5, 0, "A"), (US, 0, 1, "B")).assign(kind=["friendly", None], attendance=[50, 400])
    shown = fixtures(loaded(desk, matches), None, own_only=True).headline.figures
    assert [figure.value for figure in shown] == ["0 – 0 – 1", "L", "400"]


def test_a_winter_rest_does_not_end_a_season_that_lists_no_fixtures(desk):
    league = invented_seasons(CALENDARS["Russia"], 16, seasons=1).replace("Club 0", US).drop(columns="season")
    autumn = league[league.date.dt.year == 2014].assign(home_goals=1, away_goals=0)
    club = loaded(desk, autumn, pd.Timestamp("2015-02-20"))
    assert finish(club, ()).path.index[-1] == 30


def test_fixtures_that_come_later_join_the_season_that_was_started_for_them(desk):
    club = loaded(desk, WHOLE, FIRST_DAY + pd.Timedelta(weeks=45))
    asked = propose(club)
    answers = {"season": "Up a level", "division": "Premier", "tier": 4, "points_for_win": 2}
    desk.apply(start_season(club, asked, asked.values | answers, [], [], ""))
    later = WHOLE[["date", "home", "away"]].assign(date=WHOLE.date + pd.Timedelta(weeks=51))
    desk.apply(Edit("Load", lambda change: change.add(MATCHES, later)))
    coming = club.matches.loc[~club.matches.played, ["season", "competition", "tier"]].drop_duplicates()
    assert coming.to_numpy().tolist() == [["Up a level", "Premier", 4]]
    assert (current_season(club), season_settings(club, "Up a level").rules.points_for_win) == (
        "Up a level",
        2,
    )
