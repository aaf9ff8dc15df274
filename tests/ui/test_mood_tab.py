from datetime import date

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.mood import VOTES
from tests.invented_fans import following

TAB = "Fan mood"


def votes_on(manager, day):
    votes = Club(manager.session.desk).votes
    return votes[votes.date == pd.Timestamp(day)].set_index("mood").votes.to_dict()


def test_from_an_empty_club_to_an_exported_chart(newcomer, tmp_path):
    newcomer.session.set_as_of(date(2025, 8, 12))
    assert "fixtures and results" in newcomer.visit(TAB).empty.text
    newcomer.click("Type it in")
    QGuiApplication.clipboard().setText(
        "2025-08-02\tHome Town\tEastby\t0\t1\n2025-08-09\tWestby\tHome Town\t3\t0"
    )
    newcomer.page.table.grid.paste()
    newcomer.visit(TAB)
    assert (
        "(estimated from results). The team is coming off two defeats in a row this season." in newcomer.words
    )
    assert "%" not in newcomer.words
    page = newcomer.visit(TAB, "Season")
    with newcomer.saving_to(tmp_path / "mood.svg"):
        newcomer.click("Export…", page.chart)
    assert "estimated from results" in (tmp_path / "mood.svg").read_text(encoding="utf-8")


def test_a_poll_is_typed_in_a_few_keystrokes_even_in_an_empty_club(newcomer):
    assert "10 matches" in newcomer.visit(TAB, "How good is this?").empty.text
    newcomer.click("Type it in")
    for keys in ("3\t", "12\t", "\t", "40"):
        QTest.keyClicks(newcomer.window.focusWidget(), keys)
    QTest.keyClick(newcomer.window.focusWidget(), Qt.Key.Key_Return)
    newcomer.wait()
    assert votes_on(newcomer, date.today()) == {"great": 3, "good": 12, "sad": 40}
    assert newcomer.control("Sad").text() == ""
    newcomer.visit(TAB, "Now")
    assert "The fans feel sad" in newcomer.words
    newcomer.choose("Edit", "Undo: Enter a poll")
    assert votes_on(newcomer, date.today()) == {}


def test_a_bad_poll_is_refused_and_a_second_for_one_day_adds_to_the_first(newcomer):
    form = newcomer.visit(TAB, "Surveys").polls.form
    newcomer.click("Save poll")
    assert "at least one" in form.message.text
    newcomer.fill("Bad", "-4")
    newcomer.click("Save poll")
    assert form.message.text == "Bad cannot be less than 0."
    for answer in ("Bad", "Good"):
        newcomer.fill(answer, "4")
        newcomer.click("Save poll")
    assert votes_on(newcomer, date.today()) == {"good": 4, "bad": 4}
    newcomer.fill("Date", "1 Jan 2150")
    newcomer.fill("Good", "1")
    newcomer.click("Save poll")
    assert form.message.text == "That day has not come yet."


def test_a_days_votes_are_corrected_moved_and_deleted_as_one_row(newcomer):
    table = newcomer.visit(TAB, "Surveys").polls.table
    newcomer.fill("Good", "4")
    newcomer.click("Save poll")
    newcomer.type_cells(table, 0, "worry", "7")
    newcomer.type_cells(table, 0, "good", "-1")
    assert table.message.text == "Row 1: Good cannot be less than 0."
    QTest.keyClick(table.grid.indexWidget(table.grid.currentIndex()), Qt.Key.Key_Escape)
    newcomer.type_cells(table, 0, "good", "5")
    newcomer.type_cells(table, 0, "date", "3 May 2025")
    assert votes_on(newcomer, "2025-05-03") == {"good": 5, "worry": 7}
    newcomer.click("Delete", table)
    assert Club(newcomer.session.desk).votes.empty


def test_a_note_appears_on_the_timeline_of_its_season(manager):
    page = manager.visit(TAB, "Season")
    manager.type_cells(page.notes, -1, "date", "1/12/2026", "Pies at $4 & <rising>")
    assert "1 Dec 2026: Pies at $4 & <rising>" in page.chart.surface.picture.hover_texts
    manager.pick("Season", "2024-25")
    hovers = "\n".join(page.chart.surface.picture.hover_texts)
    assert ("Head coach sacked" in hovers, "Votes to" in hovers, "Pies" in hovers) == (True, True, False)
    manager.pick("Season to compare with", "Against 2021-22")
    assert "in 2021-22 (estimated from results)." in manager.words


def test_the_seasons_shown_are_the_latest_until_others_are_chosen(manager):
    today = manager.session.desk.as_of
    manager.session.set_as_of(date(2025, 3, 1))
    assert manager.visit(TAB, "Season").answer.season == "2024-25"
    manager.session.set_as_of(today)
    assert manager.visit(TAB, "Season").answer.season == "2026-27"


def test_models_are_chosen_and_looked_into(manager):
    page = manager.visit(TAB, "How good is this?")
    scores = page.table.grid.rows.frame
    assert len(scores) == 14
    manager.fill("Goals in a rout", "2")
    assert page.table.grid.rows.frame.ranked["M2"] != scores.ranked["M2"]
    manager.pick("Model in use", "HMM2Z")
    manager.pick("Show", "Observation table")
    assert len(page.chart.surface.picture.hover_texts) == 6 * 45
    manager.pick("Model to look into", "M1")
    manager.pick("Show", "Transition table")
    assert len(page.chart.surface.picture.hover_texts) == 6 * 6
    manager.pick("Show", "Leaving the club out")
    assert "import other clubs' votes" in manager.words
    theirs = following(Club(manager.session.desk).matches.query("played"), "Harnsea")
    manager.session.apply(Edit("Add votes", lambda change: change.add(VOTES, theirs)))
    manager.wait()
    assert page.table.grid.rows.frame.without_club.notna().tolist() == [True, True]
    manager.pick("Show", "League only")
    assert len(page.table.grid.rows.frame) == 3 * 5
    assert manager.visit(TAB, "Now").next_match.grid.rows.frame.result[0] == "A win by 2 or more"


def test_the_derbies_are_named_on_the_first_page(manager):
    page = manager.visit(TAB, "Now")
    manager.click("Derbies…")
    manager.fill("Rival 1", "Nowhere")
    manager.click("Save")
    assert "no club called Nowhere" in manager.words
    manager.fill("Rival 1", page.answer.next_match.title.split(": ")[1].split(" (")[0])
    manager.click("Save")
    assert page.next_match.title.text().startswith("Next, a derby")
