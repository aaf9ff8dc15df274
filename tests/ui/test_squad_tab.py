import re
from datetime import date
from unittest.mock import patch
from warnings import catch_warnings

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from manager_desk.controllers.squad.wording import with_verdicts
from manager_desk.queries.squad.assessment import assess
from manager_desk.records.club import Club
from manager_desk.records.players import PlayerEdits
from tests.manager import LEFT


def squad(manager):
    return with_verdicts(assess(Club(manager.session.desk)).everyone)


def figures(page):
    return {figure.label: figure.value for figure in page.headline.shown.figures}


def shirt(page, number):
    return QPoint(*page.chart.surface.picture.hover_at[number].astype(int).tolist())


def drag(manager, source, start, end):
    """To that point on the pitch. With no screen there is no window system, so this plays its part."""
    pitch = manager.page.chart.surface

    def carry(drag):
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(end, Qt.DropAction.MoveAction, drag.mimeData(), LEFT, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(pitch, event)

    # Newer Qt prefers a QPointF in these events, which the oldest that we support does not take.
    with patch.object(QDrag, "exec", carry), catch_warnings(action="ignore", category=DeprecationWarning):
        QTest.mousePress(source, LEFT, pos=start)
        QTest.mouseMove(source, start + QPoint(0, 30))
        QTest.mouseRelease(source, LEFT, pos=start + QPoint(0, 30))
    manager.wait()


def test_from_an_empty_club_to_an_exported_team_sheet(newcomer, tmp_path):
    newcomer.visit("Squad")
    newcomer.click("Type it in")
    assert "Not rated" in newcomer.words
    for key in "Ada Keen\tgk\t22\t\t\t\t\t\t70":
        QTest.keyClick(newcomer.dialog.focusWidget(), Qt.Key.Key_Tab if key == "\t" else key)
    newcomer.wait()
    assert "Provisional rating at goalkeeper" in newcomer.words
    newcomer.click("Save and add another")
    newcomer.fill("Name", "Bo Ward")
    newcomer.click("Save")
    assert squad(newcomer).set_index("name").verdict.to_dict() == {
        "Ada Keen": "Select",
        "Bo Ward": "Not rated",
    }
    assert squad(newcomer).iloc[0][["age", "overall"]].tolist() == [22, 70]
    page = newcomer.visit("Squad", "Team sheet")
    assert "Too few players are available. Empty: " in newcomer.words
    for suffix, start in ((".png", b"\x89PNG"), (".pdf", b"%PDF")):
        with newcomer.saving_to(tmp_path / f"team{suffix}"):
            newcomer.click("Export…", page.chart)
        assert (tmp_path / f"team{suffix}").read_bytes().startswith(start)


def test_marks_are_typed_or_slid_on_the_clubs_scale_and_the_verdict_follows(manager):
    manager.visit("Squad")
    manager.pick("Marks are out of", "20")
    manager.click("Add a player…")
    for name, text in (("Name", "Cy Low"), ("Positions", "st"), ("Overall", "6")):
        manager.fill(name, text)
    assert "Reject" in manager.words
    QTest.keyClick(manager.control("Overall slider"), Qt.Key.Key_End)
    QTest.keyClick(manager.control("Overall"), Qt.Key.Key_Down)
    manager.wait()
    assert "· Select" in manager.words
    manager.click("Fill in next: Shooting")
    assert manager.control("Shooting").hasFocus()
    manager.click("Save")
    assert squad(manager).overall.iloc[-1] == 95


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [("Pace", "101", "Pace cannot be more than 100."), ("Positions", "XY", "“XY”")],
)
def test_a_bad_entry_is_refused_at_its_field_and_nothing_typed_is_lost(newcomer, field, text, reason):
    newcomer.visit("Squad")
    newcomer.click("Type it in")
    typed = {"Name": "Dee Ray", field: text, "Shooting": "55"}
    for name, value in typed.items():
        newcomer.fill(name, value)
    assert reason in newcomer.words
    newcomer.click("Save")
    assert reason in newcomer.words
    assert newcomer.control(field).property("tone") == "bad"
    assert {name: newcomer.control(name).text() for name in typed} == typed
    assert Club(newcomer.session.desk).squad.empty


def test_a_mark_typed_in_the_table_reaches_the_rating_and_its_reasons(manager):
    page = manager.visit("Squad")
    manager.click("Show every mark")
    player = page.table.grid.rows.ids[3]
    before = squad(manager)
    manager.type_cells(page.table, 3, "reactions", "99")
    assert squad(manager).rating[player] > before.rating[player]
    page.table.select(player)
    manager.click("Why?")
    assert manager.page.answer.player == player
    assert len(manager.page.answer.training) == len(manager.page.answer.positions) == 3
    assert manager.page.rules.grid.rows.frame.weight.sum() == pytest.approx(1, abs=0.05)


def test_dragging_pins_a_player_and_shows_the_cost(manager):
    page = manager.visit("Squad", "Team sheet")
    before = page.answer.team.shirts
    pitch = page.chart.surface
    grid = page.table.grid
    drag(manager, pitch, shirt(page, 2), shirt(page, 10))
    assert page.answer.team.shirts.name[10] == before.name[2]
    assert float(figures(page)["Cost of 1 pin"]) > 0
    drag(manager, pitch, shirt(page, 0), shirt(page, 12))
    assert page.answer.team.shirts.name[11] == before.name[0]
    row = grid.visualRect(grid.rows.index(13, 1)).center()
    carried = grid.rows.value(13, 1)
    drag(manager, grid.viewport(), row, shirt(page, 5))
    assert page.answer.team.shirts.name[5] == carried
    manager.click("Unpin all")
    assert page.answer.team.shirts.name.equals(before.name)


def test_a_shaky_click_or_a_drop_on_the_same_shirt_pins_nobody(manager):
    page = manager.visit("Squad", "Team sheet")
    pitch = page.chart.surface
    between = (shirt(page, 11) + shirt(page, 12)) / 2
    drag(manager, pitch, shirt(page, 2), shirt(page, 2))
    with patch.object(QDrag, "exec") as started:
        QTest.mousePress(pitch, LEFT, pos=shirt(page, 11))
        QTest.mouseMove(pitch, shirt(page, 11) + QPoint(3, 0))
        QTest.mouseRelease(pitch, LEFT, pos=between)
    manager.wait()
    assert (started.called, page.answer.selection.pins) == (False, {})


def test_the_sheet_follows_the_next_match_until_one_is_chosen(manager):
    page = manager.visit("Squad", "Team sheet")
    manager.session.set_as_of(date(2026, 12, 1))
    manager.wait()
    assert page.answer.team.occasion.endswith("5 Dec")
    manager.pick("Match", "19 Dec")
    manager.click("Keep to positions")
    assert page.answer.team.occasion.endswith("19 Dec")


def test_ruling_out_saving_and_exporting_a_sheet(manager, tmp_path):
    page = manager.visit("Squad", "Team sheet")
    manager.pick("Formation", "4-4-2 diamond")
    keeper = page.table.grid.rows.ids[0]
    page.table.select(keeper)
    manager.click("Rule out…")
    manager.fill("Back on", "1 Mar 2027")
    manager.click("Save")
    assert page.answer.rows.note[keeper] == "Injured till 1 Mar"
    manager.click("Save for this match")
    assert "You saved this 4-4-2 diamond" in manager.words
    with manager.saving_to(tmp_path / "team.svg"):
        manager.click("Export…", page.chart)
    printed = re.findall(r"<!-- (.*?) -->", (tmp_path / "team.svg").read_text(encoding="utf-8"))
    assert sorted(text for text in printed if re.search(r"\d|£|Select|Reject", text)) == [
        page.chart.chart.title
    ]
    manager.click("Discard and pick again")
    page.table.select(keeper)
    manager.click("Available")
    assert page.answer.team.shirts.player_id[0] == keeper


def test_every_view_of_comparing_and_planning_draws(manager):
    for title, views in (
        ("Compare", ("Scores, as lines", "Against")),
        ("Planning", ("Age", "Rating", "Progress")),
    ):
        page = manager.visit("Squad", title)
        seen = set()
        for view in views:
            manager.pick("Show", view)
            seen.add(page.chart.surface.picture.hover_texts[0])
        assert len(seen) == len(views)
    page.table.select(page.table.grid.rows.ids[4])
    manager.wait()
    assert page.chart.chart.title == f"Progress: {page.table.grid.rows.value(4, 0)}"


def test_the_arrow_keys_pass_over_a_player_who_is_already_compared(manager):
    page = manager.visit("Squad", "Compare")
    first, second, *_ = page.answer.choices
    manager.pick("Player 1", page.answer.choices[first])
    for _ in range(2):
        QTest.keyClick(manager.control("Player 5"), Qt.Key.Key_Down)
        manager.wait()
    assert manager.control("Player 5").value() == second
    assert second in page.answer.rows.index


def test_an_age_cannot_be_typed_beside_a_date_of_birth(newcomer):
    newcomer.visit("Squad")
    newcomer.click("Type it in")
    for born, enabled in (("2/3/2004", False), ("", True)):
        newcomer.fill("Born", born)
        assert newcomer.control("Age").isEnabled() == enabled


def test_the_best_target_within_a_wage_is_signed(manager):
    page = manager.visit("Squad", "Scouting")
    manager.fill("Weekly wage up to", "350")
    best = page.answer.rows.iloc[0]
    assert page.answer.rows.wage.max() <= 350
    assert best.name not in squad(manager).index
    page.table.select(best.name)
    manager.click("Sign")
    assert best.name in squad(manager).index
    assert best.name not in page.answer.rows.index


def test_learning_the_eye_returning_from_it_and_choosing_the_papers_method(manager):
    manager.visit("Squad", "How good is this?")
    shipped = squad(manager).rating
    manager.click("Learn my eye")
    assert "Yours is kept." in manager.words
    assert not squad(manager).rating.equals(shipped)
    manager.click("Return to the standard ratings")
    assert squad(manager).rating.equals(shipped)
    manager.pick("Method", "Ignoring position")
    printed = squad(manager).rating
    manager.fill("Learning rate", "0.2")
    assert not printed.equals(shipped)
    assert not printed.equals(squad(manager).rating)
    assert len(manager.visit("Squad", "Why this verdict").answer.rules)


def test_a_player_who_is_listed_twice_is_merged_and_that_can_be_undone(manager):
    page = manager.visit("Squad", "Players")
    player = page.table.grid.rows.ids[5]
    name = squad(manager).name[player]
    (double,) = manager.session.apply(
        PlayerEdits().edit({}, [{"name": f"{name.upper()} (c)", "source_id": "7"}])
    )
    manager.wait()
    page.table.select(player)
    manager.click("Merge…")
    assert manager.control("Also listed as").value() == double
    manager.click("Merge")
    assert double not in squad(manager).index
    assert squad(manager).loc[player, ["name", "source_id"]].tolist() == [name, "7"]
    manager.choose("Edit", "Undo: Merge two players")
    assert double in squad(manager).index
