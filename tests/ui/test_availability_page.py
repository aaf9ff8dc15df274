import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from manager_desk.queries.squad import next_lineup
from manager_desk.records import opening
from manager_desk.records.club import Club
from manager_desk.records.matches import MatchEdits
from tests.clipping import clipped
from tests.invented_record import CENTRE_BACK, COMING, PLAYED, load_record
from tests.manager import LEFT, Manager

KEEPER = 1


@pytest.fixture
def coach(qapp, empty_file):
    """At a club with no marks, whose centre back was sent off in the last match."""
    desk = opening.open_club(empty_file)
    load_record(desk, [(PLAYED, CENTRE_BACK, "red")])
    desk.file.close()
    manager = Manager(empty_file)
    manager.visit("Squad", "Availability")
    yield manager
    manager.leave()


def spot(coach, player, match):
    grid = coach.page.table.grid
    index = grid.rows.index(grid.rows.row_of(player), grid.rows.table.names.index(str(match)))
    return grid.visualRect(index).center()


def click(coach, player, match, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(coach.page.table.grid.viewport(), LEFT, modifier, spot(coach, player, match))
    coach.wait()


def shown(coach, player):
    return coach.page.answer.rows.loc[player, list(map(str, COMING))].tolist()


def rule_out(coach, player, reason, **picks):
    coach.click("Rule out for longer…")
    for name, text in {"Player": f"Player {player} ", "Reason": reason, **picks}.items():
        coach.pick(name, text)
    coach.click("Save")


def test_one_absence_takes_a_click_on_the_page_and_one_undo(coach):
    click(coach, KEEPER, COMING[0])
    assert shown(coach, KEEPER) == ["Out", "In", "In", "In"]
    assert "Player 1" in next_lineup(Club(coach.session.desk)).unavailable
    coach.choose("Edit", "Undo: Change who is available")
    assert shown(coach, KEEPER) == ["In"] * 4


def test_a_second_click_takes_it_back_and_leaves_the_other_days(coach):
    for match in (COMING[0], COMING[2], COMING[0]):
        click(coach, KEEPER, match)
    assert shown(coach, KEEPER) == ["In", "In", "Out", "In"]


def test_a_drag_marks_several_players_as_one_step(coach):
    coach.click("Doubtful")
    viewport = coach.page.table.grid.viewport()
    QTest.mousePress(viewport, LEFT, pos=spot(coach, KEEPER, COMING[1]))
    QTest.mouseMove(viewport, spot(coach, 12, COMING[2]))
    QTest.mouseRelease(viewport, LEFT, pos=spot(coach, 12, COMING[2]))
    coach.wait()
    assert shown(coach, KEEPER) == shown(coach, 12) == ["In", "Doubtful", "Doubtful", "In"]
    coach.choose("Edit", "Undo")
    assert shown(coach, KEEPER) == shown(coach, 12) == ["In"] * 4


def test_cells_gathered_with_ctrl_wait_for_the_space_bar(coach):
    for player in (KEEPER, 7):
        click(coach, player, COMING[0], Qt.KeyboardModifier.ControlModifier)
    assert shown(coach, 7)[0] == "In"
    QTest.keyClick(coach.page.table.grid, Qt.Key.Key_Space)
    coach.wait()
    assert shown(coach, KEEPER)[0] == shown(coach, 7)[0] == "Out"


def test_a_standing_absence_has_exceptions_and_outlives_another_that_is_cleared(coach):
    rule_out(coach, KEEPER, "Working", Misses="Only away")
    rule_out(coach, KEEPER, "Injured")
    listed = coach.page.answer.absences
    coach.page.absences.select(listed.index[listed.reason == "injured"][0])
    coach.click("Clear")
    assert shown(coach, KEEPER) == ["In", "Working", "In", "Working"]
    click(coach, KEEPER, COMING[1])
    assert shown(coach, KEEPER) == ["In", "In", "In", "Working"]


def test_a_suggested_ban_cannot_be_clicked_away_but_is_confirmed_changed_or_cleared(coach):
    click(coach, CENTRE_BACK, COMING[0])
    assert "Change a ban or a cup tie in the list" in coach.words
    coach.click("Confirm a ban…")
    coach.fill("Matches", "3")
    coach.click("Confirm")
    assert shown(coach, CENTRE_BACK) == ["Banned"] * 3 + ["In"]
    assert "Cards suggest" not in coach.words
    coach.page.absences.select(coach.page.answer.absences.index[0])
    coach.click("Clear")
    assert shown(coach, CENTRE_BACK) == ["In"] * 4


def test_bad_rules_and_an_absence_of_nobody_are_refused_at_the_field(coach):
    coach.click("Rules for bans…")
    coach.fill("Matches for a red card", "2")
    coach.fill("Bookings that bring a ban", "five")
    coach.click("Save")
    assert coach.control("Bookings that bring a ban").property("tone") == "bad"
    coach.fill("Bookings that bring a ban", "6, 3")
    coach.click("Save")
    assert (coach.page.answer.rules.bookings, shown(coach, CENTRE_BACK).count("Banned")) == ((3, 6), 2)
    coach.click("Rule out for longer…")
    coach.click("Save")
    assert "Choose a player." in coach.words


def test_an_absence_is_changed_in_place(coach):
    rule_out(coach, KEEPER, "Injured")
    listed = coach.page.answer.absences
    coach.page.absences.select(listed.index[listed.reason == "injured"][0])
    coach.click("Change…")
    coach.fill("Back on", f"{coach.page.answer.days[COMING[2]]:%d %b %Y}")
    coach.click("Save")
    assert shown(coach, KEEPER) == ["Injured", "Injured", "In", "In"]


def test_later_matches_are_a_click_away(manager):
    page = manager.visit("Squad", "Availability")
    first = page.answer.days
    manager.click("Later")
    assert min(page.answer.days.values()) > max(first.values())
    manager.click("Earlier")
    assert page.answer.days == first


def test_a_one_click_absence_is_listed_and_can_be_cleared_there(coach):
    click(coach, KEEPER, COMING[1])
    listed = coach.page.answer.absences
    assert listed.name.tolist() == ["Player 1", f"Player {CENTRE_BACK}"]
    coach.page.absences.select(listed.index[0])
    coach.click("Clear")
    assert shown(coach, KEEPER) == ["In"] * 4


def test_a_long_opponent_is_named_in_full(coach):
    name = "Northampton Sileby Rangers"
    coach.session.apply(MatchEdits().edit({COMING[0]: {"away": name}}))
    coach.wait()
    assert name in coach.page.answer.table[str(COMING[0])].title.replace("\N{NO-BREAK SPACE}", " ")
    assert clipped(coach.page) == []
