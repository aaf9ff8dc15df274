from datetime import date

import pandas as pd
from PIL import Image
from PySide6.QtGui import QGuiApplication

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.details import set_details
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.records.packs import LastPack
from manager_desk.ui.parts.chart_view import ChartView
from tests.clipping import clipped
from tests.printouts import pages


def last_pack(manager):
    return Club(manager.session.desk).document(LastPack)


def test_the_pack_is_previewed_then_saved_as_chosen_and_its_day_is_kept(manager, tmp_path):
    manager.choose("File", "Export", "Board pack")
    whole = len(manager.dialog.pages)
    assert clipped(manager.dialog) == []
    manager.click("Management accounts")
    assert 0 < len(manager.dialog.pages) < whole
    manager.fill("Results since", "20/12/2026")
    manager.control("For the board to decide").setPlainText("New floodlights")
    manager.control("Comment").setPlainText("A good month.")
    assert last_pack(manager).day is None
    with manager.saving_to(tmp_path / "pack.pdf"):
        manager.click("Save as PDF…")
    text = " ".join(pages(tmp_path / "pack.pdf"))
    assert all(
        words in text for words in ("1. New floodlights", "A good month.", "Results since 20 Dec 2026")
    )
    assert "Management accounts" not in text
    assert manager.dialog is None
    assert last_pack(manager) == LastPack(day=manager.session.today, since=date(2026, 12, 20))


def test_a_pack_that_cannot_be_saved_keeps_its_comment_and_is_not_counted(newcomer, tmp_path):
    newcomer.choose("File", "Export", "Board pack")
    newcomer.control("Comment").setPlainText("A good month.")
    with newcomer.saving_to(tmp_path / "no such folder" / "pack.pdf"):
        newcomer.click("Save as PDF…")
    assert "could not be saved" in newcomer.words
    assert newcomer.control("Comment").toPlainText() == "A good month."
    assert last_pack(newcomer).day is None


def test_a_bad_day_or_too_long_a_comment_is_refused_in_place(newcomer):
    newcomer.choose("File", "Export", "Board pack")
    newcomer.fill("Results since", "1/1/2199")
    assert "still to come" in newcomer.words
    newcomer.control("Comment").setPlainText("x" * 2001)
    newcomer.click("Save as PDF…")
    assert "can have up to 2,000 characters" in newcomer.words


def test_the_preview_reports_a_name_that_cannot_be_drawn(newcomer):
    newcomer.session.apply(set_details({"name": "الأهلي"}))
    newcomer.choose("File", "Export", "Board pack")
    assert "The fonts cannot draw “الأهلي”" in newcomer.words


def test_the_export_of_one_chart_reports_a_name_that_cannot_be_drawn(newcomer, tmp_path):
    view = ChartView(newcomer.session)
    view.setParent(newcomer.window)
    view.show_chart(Chart("Crowds", lambda canvas: canvas.axes().bar(["الأهلي"], [1])))
    with newcomer.saving_to(tmp_path / "chart.png"):
        view.export()
        newcomer.wait()
    assert "The fonts cannot draw “الأهلي”" in newcomer.words


def test_a_paper_with_nothing_to_print_says_what_it_needs(newcomer):
    newcomer.choose("File", "Export", "Match-day brief")
    assert "Add the next fixture" in newcomer.words
    assert not newcomer.dialog.save_button.isEnabled()


def test_an_earlier_season_can_be_reviewed(manager, tmp_path):
    manager.choose("File", "Export", "Season review")
    manager.pick("Season", "2025-26")
    with manager.saving_to(tmp_path / "review.pdf"):
        manager.click("Save as PDF…")
    assert "2025-26 Wrenfield Town finished" in pages(tmp_path / "review.pdf")[0]


def test_a_plans_page_offers_its_paper(manager, tmp_path):
    manager.visit("Overview", "Plans")
    manager.click("Paper for the board…")
    with manager.saving_to(tmp_path / "plan.pdf"):
        manager.click("Save as PDF…")
    (page,) = pages(tmp_path / "plan.pdf")
    assert "What this assumes" in page


def test_a_picture_is_chosen_copied_and_saved(newcomer, tmp_path):
    match = {"date": pd.Timestamp("2021-01-02"), "home": "Ash", "away": "Home Town"}
    newcomer.session.apply(Edit("Add", lambda change: change.add(MATCHES, [match])))
    newcomer.choose("File", "Export", "Picture to post")
    assert "There is no result to post yet." in newcomer.words
    newcomer.pick("Picture", "Fixtures")
    assert newcomer.control("Of").currentText() == "January 2021"
    newcomer.click("Copy")
    assert QGuiApplication.clipboard().image().size().toTuple() == (1080, 1080)
    QGuiApplication.clipboard().clear()
    newcomer.pick("Shape", "Wide")
    with newcomer.saving_to(tmp_path / "month.png"):
        newcomer.click("Save…")
    with Image.open(tmp_path / "month.png") as saved:
        assert saved.size == (1920, 1080)
    assert clipped(newcomer.dialog) == []
