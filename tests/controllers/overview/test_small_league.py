"""Eight clubs that meet four times, under rules that nobody has set."""

import pandas as pd
import pytest

from manager_desk.controllers.league.opponent import meeting_figure
from manager_desk.controllers.league.table import standings
from manager_desk.controllers.overview.final_table import final_table, season_page
from manager_desk.controllers.overview.week import season
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.reports.football import league_sheet
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.queries.league.opponent import opponent
from manager_desk.queries.own_log import own_log
from manager_desk.records.edits import Edit
from manager_desk.records.league import DeductionEdits, set_rules
from tests.half_a_season import SEASON, US, loaded
from tests.invented_league import FIRST_DAY, invented_league, up_to

ASSUMED = "Until you set the league's rules, the places are assumed: 1 up and 1 down."


def small_league(desk, weeks, seed=0):
    first, second = (invented_league(8, seed=seed + n, spread=0.4).replace("Club 7", US) for n in (0, 1))
    whole = pd.concat([first, second.assign(date=second.date + pd.Timedelta(weeks=14))], ignore_index=True)
    today = FIRST_DAY + pd.Timedelta(weeks=weeks, days=2)
    return loaded(desk, up_to(whole, today), today)


@pytest.mark.parametrize(("clubs", "places"), [(4, (1, 1)), (8, (1, 1)), (12, (2, 2)), (24, (2, 3))])
def test_the_usual_places_suit_the_leagues_size(clubs, places):
    rules = LeagueRules().scaled_to(clubs)
    assert (rules.promotion_places, rules.relegation_places) == places


def test_every_chance_says_that_its_places_are_assumed_until_they_are_set(desk):
    club = small_league(desk, 16)

    def notices():
        week = season(club)
        pages = (week.season, season_page(club, "stands", None).headline, final_table(club)[0])
        return [week.attention, *(each.notices for each in pages)]

    for (notice,) in notices():
        assert (notice.text.endswith(ASSUMED), notice.page) == (True, PageId.LEAGUE_TABLE)
    table = standings(club)
    assert table.rows.note.tolist().count("Relegation") == 1
    assert [notice.text for notice in table.headline.notices] == [ASSUMED]
    desk.apply(set_rules(table.settings.season_id, table.settings.rules, {}))
    assert "assumed" not in str(notices())
    assert standings(club, SEASON).settings.rules.relegation_places == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_likely_final_table_is_in_the_order_of_its_points(desk, seed):
    assert final_table(small_league(desk, 9, seed))[1].rows.points.is_monotonic_decreasing


def test_sides_that_meet_four_times_have_a_last_meeting_and_no_reverse_fixture(desk):
    club = small_league(desk, 20)
    meetings = own_log(club).query("opponent == 'Club 0'").index
    figures = [meeting_figure(opponent(club, match), club.formats) for match in meetings]
    assert [figure.label for figure in figures] == ["Next meeting", *["Last meeting"] * 3]
    assert [figure.link.subject for figure in figures] == [meetings[1], *meetings[:3]]


def test_a_deduction_is_noted_beside_the_points_on_screen_and_on_paper(desk):
    club = small_league(desk, 16)
    edits = DeductionEdits(season_id=standings(club).settings.season_id, as_of=desk.as_of)
    desk.apply(Edit("Deduct", lambda change: edits.save(change, {}, [{"club": "Club 3", "points": 2}])))
    for rows in (standings(club).rows, league_sheet(club, SEASON).rows):
        row = rows.set_index("club").loc["Club 3"]
        assert (3 * row.won + row.drawn - row.points, row.note) == (2, "2 points deducted")
