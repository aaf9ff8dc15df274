from datetime import date, timedelta

import pandas as pd
import pytest

from manager_desk.controllers.squad.planning import progress_plan
from manager_desk.controllers.squad.players import verdicts
from manager_desk.controllers.squad.team_page import team_page
from manager_desk.errors import DeskError
from manager_desk.queries.squad import next_lineup
from manager_desk.queries.squad.assessment import player_edits, players_in
from manager_desk.queries.squad.availability import open_absences
from manager_desk.queries.squad.selection import selection
from manager_desk.queries.squad.team import next_team
from manager_desk.records.absences import clear_absence, rule_out
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.players import PAST_MARKS, PLAYERS, PlayerEdits, sign
from manager_desk.records.team_sheets import make_captain, save_sheet, set_bench, set_formation, set_pins


def shown_as_of(desk, day):
    desk.as_of = day
    club = Club(desk)
    players = verdicts(club)
    team = team_page(club, None)
    progress = progress_plan(club, None)
    desk.as_of = None
    tables = players.rows, team.rows, progress.sheet.rows
    return (
        players.headline,
        team.headline,
        team.matches,
        progress.headline,
        [each.to_csv() for each in tables],
    )


@pytest.mark.parametrize("days_ago", [1, 40, 700])
def test_nothing_done_today_changes_an_earlier_day(sample_desk, days_ago):
    today = sample_desk.today
    before = shown_as_of(sample_desk, today - timedelta(days_ago))
    club = Club(sample_desk)
    team = next_team(club)
    first, second, third, *_ = team.side.picks.values()
    for edit in (
        save_sheet(team.match_id, team.shirts, today),
        make_captain(third, today),
        set_formation("3-5-2", today),
        set_bench(2, today),
        set_pins(team.match_id, "4-4-2", {second: "GK"}, today),
        PlayerEdits().edit({first: {"reactions": 1}, second: {"left": today}}),
        rule_out(third, {"reason": "away", "since": None, "back": None}, today),
        sign(club.scouted.index[0], today),
        *(clear_absence(absence, today) for absence in open_absences(club).index if absence > 0),
    ):
        sample_desk.apply(edit)
    assert club.squad.name[third] in next_lineup(club).unavailable
    assert shown_as_of(sample_desk, today - timedelta(days_ago)) == before


def test_a_ban_is_known_from_when_it_was_noted_and_an_injury_from_when_it_began(sample_desk):
    today = pd.Timestamp(sample_desk.today)
    week = pd.Timedelta(weeks=1)
    sample_desk.apply(
        rule_out(1, {"reason": "injured", "since": today - week, "back": None}, sample_desk.today)
    )
    sample_desk.apply(
        rule_out(2, {"reason": "suspended", "since": today + week, "back": None}, sample_desk.today)
    )
    for day, known in ((today - 2 * week, set()), (today - week, {1}), (today, {1, 2})):
        sample_desk.as_of = day.date()
        assert set(open_absences(Club(sample_desk)).player_id) & {1, 2} == known


@pytest.fixture
def marked_thrice(desk):
    def add(change):
        (player,) = change.add(PLAYERS, [{"name": "A", "overall": 70, "marked_on": "2025-09-01"}])
        earlier = {"player_id": player, "marked_on": ["2025-05-01", "2025-01-01"], "overall": [60, 50]}
        change.add(PAST_MARKS, pd.DataFrame(earlier))

    desk.apply(Edit("Add", add))
    return desk


@pytest.mark.parametrize(
    ("day", "mark"), [("2024-06-01", 50), ("2025-04-30", 50), ("2025-05-01", 60), ("2025-09-01", 70)]
)
def test_a_day_has_the_last_marks_given_by_then_or_else_the_first(marked_thrice, day, mark):
    marked_thrice.as_of = date.fromisoformat(day)
    club = Club(marked_thrice)
    assert players_in(club, "squad").overall.tolist() == [mark]
    assert bool(verdicts(club).headline.notices) == (day < "2025")


def test_a_mark_that_as_of_would_hide_is_refused(marked_thrice):
    marked_thrice.as_of = date(2025, 6, 1)
    edits = player_edits(Club(marked_thrice))
    with pytest.raises(DeskError, match="Go back to today"):
        marked_thrice.apply(edits.edit({1: {"overall": 99}}))
    marked_thrice.apply(edits.edit({1: {"name": "B"}}))
    assert Club(marked_thrice).stored(PLAYERS)[["name", "overall"]].to_numpy().tolist() == [["B", 70]]


def test_what_is_entered_on_an_earlier_day_shows_on_it(sample_desk):
    sample_desk.as_of = day = date(2026, 10, 1)
    club = Club(sample_desk)
    keeper = next_team(club).side.picks["GK"]
    sample_desk.apply(rule_out(keeper, {"reason": "injured", "since": None, "back": None}, day))
    team = next_team(club)
    sample_desk.apply(save_sheet(team.match_id, team.shirts, day))
    lineup = next_lineup(club)
    assert (next_team(club).saved, len(lineup.xi)) == (True, 11)
    assert club.squad.name[keeper] in set(lineup.unavailable) - set(lineup.xi)


def test_each_day_has_the_captain_who_had_been_named_by_then(sample_desk):
    for player, day in ((1, date(2026, 9, 1)), (2, date(2026, 11, 1))):
        sample_desk.apply(make_captain(player, day))
    for day, captains in ((date(2026, 8, 31), ()), (date(2026, 10, 31), (1,)), (None, (2, 1))):
        sample_desk.as_of = day
        assert selection(Club(sample_desk)).captains == captains
