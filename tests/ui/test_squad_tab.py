import re
from datetime import date
from unittest.mock import patch
from warnings import catch_warnings

from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from manager_desk.controllers.reports.referee import referee_sheet
from manager_desk.controllers.squad.wording import with_verdicts
from manager_desk.queries.squad.assessment import assess
from manager_desk.records.club import Club
from tests.manager import LEFT


def squad(manager):
    return with_verdicts(assess(Club(manager.session.desk)).everyone)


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
        QTest.mouseRelease(
            source, LEFT, pos=QPoint(1, 1)
        )  # a real drag swallows this, so it must hit no link
    manager.wait()


def test_from_an_empty_club_to_an_exported_team_sheet(newcomer, tmp_path):
    newcomer.visit("Squad")
    newcomer.click("Type it in")
    assert "Not rated" in newcomer.words
    for name, text in (("Name", "Ada Keen"), ("Positions", "gk"), ("Age", "22"), ("Overall", "70")):
        newcomer.fill(name, text)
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


def test_a_shaky_click_or_a_drop_on_the_same_shirt_changes_nothing(manager):
    page = manager.visit("Squad", "Team sheet")
    pitch = page.chart.surface
    between = (shirt(page, 11) + shirt(page, 12)) / 2
    drag(manager, pitch, shirt(page, 2), shirt(page, 2))
    with patch.object(QDrag, "exec") as started:
        QTest.mousePress(pitch, LEFT, pos=shirt(page, 11))
        QTest.mouseMove(pitch, shirt(page, 11) + QPoint(3, 0))
        QTest.mouseRelease(pitch, LEFT, pos=between)
    manager.wait()
    assert (started.called, page.answer.team.saved) == (False, False)


def test_the_sheet_follows_the_next_match_until_one_is_chosen(manager):
    page = manager.visit("Squad", "Team sheet")
    manager.session.set_as_of(date(2026, 12, 1))
    manager.wait()
    assert page.answer.team.occasion.endswith("5 Dec")
    manager.pick("Match", "19 Dec")
    manager.click("Keep to positions")
    assert page.answer.team.occasion.endswith("19 Dec")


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


def test_dragging_swaps_two_players_and_nobody_else(manager):
    page = manager.visit("Squad", "Team sheet")
    best = page.answer.team.shirts.name.tolist()
    chances = page.chances.text()
    names = best.copy()
    for first, second in ((2, 10), (0, 12)):
        drag(manager, page.chart.surface, shirt(page, first), shirt(page, second))
        names[first], names[second] = names[second], names[first]
        assert page.answer.team.shirts.name.tolist() == names
    assert page.chances.text() != chances
    grid = page.table.grid
    left_out = grid.rows.index(len(names), 0)
    grid.scrollTo(left_out)
    names[5] = page.answer.rows.name.iloc[len(names)]
    drag(manager, grid.viewport(), grid.visualRect(left_out).center(), shirt(page, 5))
    assert page.answer.team.shirts.name.tolist() == names
    assert f"{best[5]} for {names[5]} (" in page.to_best.text()
    manager.click("Best available")
    assert page.answer.team.shirts.name.tolist() == best


def test_a_saved_side_is_edited_from_the_keyboard_and_each_change_is_one_undo(manager):
    page = manager.visit("Squad", "Team sheet")
    manager.click("Save this side")
    saved = page.answer.picking.side
    page.table.select(saved.players[3])
    manager.click("Swap…")
    manager.pick("With", "GK")
    manager.click("Swap")
    assert page.answer.picking.side == saved.swapped(saved.players[3], 0)
    manager.choose("Edit", "Undo: Swap two players")
    manager.pick("Formation", "5-4-1")
    side = page.answer.picking.side
    assert (side.formation, set(side.picks.values())) == ("5-4-1", set(saved.picks.values()))
    manager.choose("Edit", "Undo: Change formation")
    assert page.answer.picking.side == saved


def test_same_as_last_match_changes_only_those_who_cannot_play(manager):
    page = manager.visit("Squad", "Team sheet")
    manager.click("Same as last match")
    picking = page.answer.picking
    dropped = set(picking.last.picks.values()) - set(picking.side.picks.values())
    assert len(dropped) == 1
    assert dropped <= picking.out.keys()
    assert page.from_last.text().endswith("(banned 1 match).")


def test_the_captain_and_numbers_reach_the_message_and_the_referee_but_ratings_do_not(manager, tmp_path):
    page = manager.visit("Squad", "Team sheet")
    keeper = page.answer.team.shirts.name[0]
    page.table.select(page.table.grid.rows.ids[0])
    manager.click("Captain")
    manager.type_cells(page.table, 0, "shirt", "77")
    manager.click("Copy as a message")
    assert f"\n\n77 {keeper} (c)\n" in QApplication.clipboard().text()
    referee_sheet(Club(manager.session.desk), page.answer.team.match).save(tmp_path / "sheet.pdf")
    (printed,) = (" ".join(each.extract_text().split()) for each in PdfReader(tmp_path / "sheet.pdf").pages)
    assert f"77 {keeper} (c) Goalkeeper" in printed
    with manager.saving_to(tmp_path / "team.svg"):
        manager.click("Export…", page.chart)
    drawn = re.findall(r"<!-- (.*?) -->", (tmp_path / "team.svg").read_text(encoding="utf-8"))
    assert "77" in drawn
    assert not re.search(r"\d\.\d|£|Select|Reject", " ".join([*drawn, printed]))


def test_a_player_is_ruled_out_from_the_team_sheet(manager):
    page = manager.visit("Squad", "Team sheet")
    keeper = page.table.grid.rows.ids[0]
    page.table.select(keeper)
    manager.click("Rule out…")
    manager.fill("Back on", "1 Mar 2027")
    manager.click("Save")
    assert page.answer.rows.loc[keeper, ["place", "note"]].tolist() == ["Out", "Injured, back 1 Mar"]


def test_every_view_of_planning_draws(manager):
    page = manager.visit("Squad", "Planning")
    seen = set()
    for view in ("Age", "Rating", "Progress"):
        manager.pick("Show", view)
        seen.add(page.chart.surface.picture.hover_texts[0])
    assert len(seen) == 3
    page.table.select(page.table.grid.rows.ids[4])
    manager.wait()
    assert page.chart.chart.title == f"Progress: {page.table.grid.rows.value(4, 0)}"
