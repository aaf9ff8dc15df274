from datetime import date

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from manager_desk.controllers.league.columns import COLUMN_SETS
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.pages import PageId
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from tests.clipping import clipped
from tests.ui.views import open_view


def stored(manager):
    return Club(manager.session.desk).matches


def test_a_new_match_is_typed_along_the_last_row(newcomer):
    page = newcomer.visit("Matches")
    newcomer.type_cells(page.table, -1, "date", "14/8/2026", "Home Town")
    assert "saved once it has: Away" in page.table.message.text
    newcomer.type_cells(page.table, -1, "away", "Eastby")
    newcomer.type_cells(page.table, 0, "attendance", "1,250")
    match = stored(newcomer).iloc[0]
    assert (match.date, match.away, match.attendance) == (pd.Timestamp("2026-08-14"), "Eastby", 1250)


def test_a_notebook_of_gates_is_typed_straight_down_a_column(manager):
    page = manager.visit("Matches")
    ids = page.table.grid.rows.ids[:3]
    manager.type_cells(page.table, 0, "attendance", "101", "102", "103")
    assert stored(manager).attendance[ids].tolist() == [101, 102, 103]
    manager.choose("Edit", "Undo: Edit match")
    assert page.table.grid.rows.value(2, page.table.grid.rows.table.names.index("attendance")) != 103


def test_a_bad_value_stays_in_its_cell_with_the_reason(manager):
    page = manager.visit("Matches")
    before = stored(manager).attendance.sum()
    manager.type_cells(page.table, 1, "attendance", "-4")
    assert page.table.message.text == "Row 2: Crowd cannot be less than 0."
    assert page.table.grid.indexWidget(page.table.grid.currentIndex()).text() == "-4"
    assert stored(manager).attendance.sum() == before


def test_pasted_cells_are_one_step_and_one_bad_cell_stops_them_all(newcomer):
    grid = newcomer.visit("Matches").table.grid
    QGuiApplication.clipboard().setText(
        "2026-08-01\tHome Town\tEastby\t2\t1\n2026-08-08\tWestby\tHome Town\tx\t0\n"
    )
    grid.paste()
    assert stored(newcomer).empty
    QGuiApplication.clipboard().setText(QGuiApplication.clipboard().text().replace("x", "3"))
    grid.paste()
    newcomer.wait()
    assert stored(newcomer).home_goals.tolist() == [2, 3]
    newcomer.choose("Edit", "Undo: Add 2 matches")
    assert stored(newcomer).empty


def test_the_league_table_places_the_club(manager):
    page = open_view(manager, "League")
    assert "Wrenfield Town are" in manager.words
    assert page.table.grid.rows.rowCount() == 20


def test_rules_and_deductions_reorder_the_table(manager):
    open_view(manager, "League")
    manager.fill("Points for a win", "2")
    assert "with 22 points" in manager.words
    manager.click("Points deductions…")
    manager.type_cells(manager.dialog.table, -1, "club", "Wrenfield Town", "20")
    manager.click("Close")
    assert "20th of 20, with 2 points" in manager.words


def test_a_pasted_table_places_a_club_that_has_only_its_own_matches(newcomer):
    page, today = newcomer.visit("Matches"), newcomer.session.desk.today
    newcomer.type_cells(page.table, -1, "date", str(today), "Home Town", "Eastby")
    open_view(newcomer, "League")
    newcomer.click("Paste a league table…")
    newcomer.control("League table").setPlainText("1 The Bees 4 12\n2 Hometown FC 4 6\n3 Westby 4 0")
    newcomer.wait()
    assert [newcomer.control(f"{name} is").value() for name in ("Hometown FC", "Westby")] == [
        "Home Town",
        None,
    ]
    newcomer.pick("Hometown FC is", "None")
    newcomer.click("Save")
    assert "Home Town is not in this table" in newcomer.words
    newcomer.pick("Hometown FC is", "Home Town")
    newcomer.pick("The Bees is", "Eastby")
    newcomer.control("League table").appendPlainText("4 Northby 4 0")
    newcomer.wait()
    newcomer.click("Save")
    assert "Home Town are 2nd of 4, with 6 points from 4 matches." in newcomer.words
    assert Club(newcomer.session.desk).known_clubs == ["Eastby", "Home Town", "Northby", "Westby"]


def test_a_long_row_of_a_pasted_table_stays_on_one_line(manager):
    open_view(manager, "League")
    manager.click("Paste a league table…")
    box = manager.control("League table")
    box.setPlainText("1\tEastby" + "\t10" * 30)
    manager.wait()
    assert box.document().firstBlock().layout().lineCount() == 1


def test_half_a_score_stays_in_view_and_a_score_puts_a_postponed_match_on_again(newcomer):
    page = newcomer.visit("Matches")
    newcomer.type_cells(page.table, -1, "date", "14/8/2026", "Home Town", "Eastby")
    newcomer.pick("Columns", "Ties and awards")
    newcomer.type_cells(page.table, 0, "status", "postponed")
    newcomer.type_cells(page.table, 0, "home_goals", "2")
    assert page.table.grid.rows.text(0, 3) == "2"
    newcomer.type_cells(page.table, 0, "away_goals", "1")
    assert stored(newcomer).played.all()


def test_a_match_typed_for_another_season_stays_in_view(manager):
    page = manager.visit("Matches")
    manager.type_cells(page.table, -1, "date", "1/9/2015", "Wrenfield Town", "Eastby")
    assert page.season.value() == "2015-16"
    assert stored(manager).away[page.table.grid.current_id] == "Eastby"


def test_a_result_hidden_by_as_of_is_not_typed_over(manager):
    manager.session.set_as_of(date(2024, 10, 1))
    page = manager.visit("Matches")
    manager.type_cells(page.table, 30, "attendance", "5")
    assert "after the As of day" in page.table.message.text
    assert manager.session.desk.file.undo_label is None


def test_a_cell_still_being_typed_is_saved_when_the_window_closes(manager, sample_desk):
    grid = manager.visit("Matches").table.grid
    grid.setFocus()
    grid.go_to(0, grid.rows.table.names.index("attendance"))
    match = grid.current_id
    QTest.keyClick(grid, "7")
    manager.window.close()
    assert Club(sample_desk).matches.attendance[match] == 7


def test_the_club_and_each_opponent_have_a_ground_ready_to_fill_in(newcomer):
    page = newcomer.visit("Matches")
    newcomer.type_cells(page.table, -1, "date", "14/8/2026", "Home Town", "Eastby")
    newcomer.type_cells(page.table, -1, "date", "21/8/2026", "Westby", "Home Town")
    page = open_view(newcomer, "Grounds")
    newcomer.type_cells(page.table, 0, "capacity", "900")
    newcomer.type_cells(page.table, 1, "distance", "12", "40")
    grounds = Club(newcomer.session.desk).grounds.set_index("club")
    assert grounds.capacity.dropna().to_dict() == {"Home Town": 900}
    assert grounds.distance.dropna().to_dict() == {"Eastby": 12, "Westby": 40}


def test_enter_renames_a_club(newcomer):
    open_view(newcomer, "Names")
    newcomer.fill("New name", "Home Town Athletic")
    QTest.keyClick(newcomer.control("New name"), Qt.Key.Key_Return)
    newcomer.wait()
    assert Club(newcomer.session.desk).name == "Home Town Athletic"


def test_a_season_is_renamed_and_keeps_its_rules(manager):
    page = open_view(manager, "Seasons")
    manager.type_cells(page.seasons, 0, "name", "Centenary")
    manager.type_cells(page.competitions, 0, "tier", "5")
    table = open_view(manager, "League").answer
    assert (table.season, table.settings.rules.play_off_places) == ("Centenary", 6)


def test_a_seasons_last_day_moves_its_later_matches(manager):
    page = open_view(manager, "Seasons")
    manager.type_cells(page.seasons, 0, "ends", "1/1/2020")
    assert "cannot end before it begins" in page.seasons.message.text
    QTest.keyClick(page.seasons.grid.indexWidget(page.seasons.grid.currentIndex()), Qt.Key.Key_Escape)
    manager.type_cells(page.seasons, 0, "ends", "31/3/2027")
    assert len(page.answer.seasons) == 8
    assert page.answer.seasons.matches.iloc[:2].sum() == 380 + 3  # the league and the cup run


def test_a_match_is_moved_to_a_cup_and_leaves_the_table(manager):
    played = open_view(manager, "League").answer.rows.played.sum()
    page = manager.visit("Matches", "Fixtures")
    page.table.grid.go_to(0)
    manager.click("Move to…")
    manager.fill("Competition", "Heartland Shield")
    manager.pick("Kind", "Cup")
    manager.click("Move")
    assert open_view(manager, "League").answer.rows.played.sum() == played - 2
    assert "Heartland Shield" in set(open_view(manager, "Seasons").answer.competitions.name)


def test_a_score_typed_for_a_later_day_is_doubted(manager):
    page = manager.visit("Matches")
    manager.type_cells(page.table, -2, "home_goals", "2")
    assert "A score has been entered before its day" in manager.words


def test_a_walkover_asks_for_its_winner_and_gives_the_points(manager):
    before = open_view(manager, "League").answer.rows.set_index("club").points["Wrenfield Town"]
    page = manager.visit("Matches", "Fixtures")
    manager.pick("Columns", "Time and place")
    manager.type_cells(page.table, -2, "status", "awarded")
    manager.pick("Columns", "Results")
    assert "An awarded match has no winner" in manager.words
    manager.type_cells(page.table, -2, "advanced", "Wrenfield Town")
    assert open_view(manager, "League").answer.rows.set_index("club").points["Wrenfield Town"] == before + 3


def test_rules_that_cannot_work_are_refused_at_their_field_and_the_table_has_views(manager):
    page = open_view(manager, "League")
    manager.fill("Play-off places", "30")
    assert manager.control("Play-off places").property("tone") == "bad"
    assert page.answer.settings.rules.play_off_places == 6
    manager.fill("Home matches", "3")
    assert "home matches are listed already" in manager.words
    manager.click("Play-offs and split…")
    manager.fill("Split: clubs in the upper group", "1")
    manager.click("Save")
    assert "Each group needs at least 2" in manager.words
    manager.fill("Split: clubs in the upper group", "0")
    manager.pick("Play-off ties", "Two legs, neutral final")
    manager.click("Save")
    assert page.answer.settings.rules.play_off_shape == "two legs, neutral final"
    manager.pick("Show", "Form")
    assert set(page.answer.rows.played) == {5}


def test_an_unnamed_league_asks_for_its_name_until_it_has_one(newcomer):
    newcomer.type_cells(newcomer.visit("Matches").table, -1, "date", "1 Aug 2026", "Home Town", "Eastby")
    page = open_view(newcomer, "Seasons")
    assert "has no name yet" in newcomer.words
    newcomer.type_cells(page.competitions, 0, "name", "County League")
    assert "has no name yet" not in newcomer.words


def test_every_stored_column_can_be_typed_with_the_sides_in_view(manager):
    page = manager.visit("Matches")
    seen = set()
    for name in list(COLUMN_SETS)[:-1]:
        manager.pick("Columns", name)
        seen |= set(page.table.grid.rows.table.names)
        assert not clipped(page), name
    assert seen >= set(MATCHES.names)


def test_every_view_fits_and_a_link_opens_the_one_that_it_names(manager):
    for topic in Topic:
        page = PageId.LEAGUE_TABLE if topic in (Topic.LEAGUE, Topic.CUPS) else PageId.GROUNDS
        manager.session.go_to(page, topic)
        manager.wait()
        assert manager.page.view.topic is topic and manager.page.view.answer
        assert not clipped(manager.page), topic


def test_a_view_that_lacks_data_leaves_the_way_to_the_others_open(newcomer):
    assert open_view(newcomer, "Seasons").answer is None
    assert "once there are matches" in newcomer.words
    assert open_view(newcomer, "Grounds").table.isVisible()


def test_the_table_has_each_clubs_last_five_results(manager):
    rows = open_view(manager, "League").table.grid.rows.shown.set_index("club")
    ours = own_log(Club(manager.session.desk)).query("kind == 'league' and played").tail(5)
    margins = ours.goals_for - ours.goals_against
    assert rows.form["Wrenfield Town"].split() == ["W" if by > 0 else "L" if by else "D" for by in margins]
