import threading
from pathlib import Path
from unittest.mock import patch

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.storage.change import Change
from manager_desk.storage.failures import CannotSave
from manager_desk.ui.importing import views
from tests.importing.test_repeated_money import COSTS, INCOME, YOUTH
from tests.ui.views import open_view

SAMPLES = Path(__file__).parents[1] / "sheets" / "samples"
GATES = "Date,Home,Away,Crowd\n2025-08-16,Home Town,Eastby,{}\n"


def offer(manager, *paths):
    with manager.opening(*paths):
        manager.choose("File", "Import…")
    return manager.dialog


def stored(manager, table=MATCHES):
    return Club(manager.session.desk).stored(table)


def button(dialog, text):
    return next(each for each in dialog.findChildren(QPushButton) if each.text() == text)


def test_several_files_are_previewed_asked_about_and_stored_as_one_step(newcomer):
    dialog = offer(newcomer, SAMPLES / "xero_a.xlsx", SAMPLES / "date_order_a.csv")
    assert "Found 24 amounts and 6 matches" in newcomer.words
    assert not button(dialog, "Import").isEnabled()
    newcomer.pick("Does “02/03/2025” put the day or the month first?", "Day first")
    newcomer.pick("None of these matches is Home Town's by that name. Which club is yours?", "Wenlow Rangers")
    assert dialog.pages.rows.grid.rows.text(0, 2) == "2 Mar 2025"
    newcomer.click("Import")
    assert newcomer.dialog is None
    assert (stored(newcomer).home.iloc[0], len(stored(newcomer, LEDGER))) == ("Home Town", 24)
    newcomer.choose("Edit", "Undo: Import 2 files")
    assert stored(newcomer).empty


def test_the_keyboard_starts_at_the_first_question_and_goes_down_the_panel(newcomer):
    dialog, visited = offer(newcomer, SAMPLES / "date_order_a.csv"), []
    for _ in range(3):
        visited.append(dialog.focusWidget())
        QTest.keyClick(visited[-1], Qt.Key.Key_Tab)
    assert [widget.accessibleName()[-6:] for widget in visited[:2]] == ["yours?", "first?"]
    assert visited[2].text() == "Cancel"


def test_pasted_cells_are_mapped_by_hand_and_doubts_are_listed(newcomer):
    QGuiApplication.clipboard().setText("Name\tAge\tWheels\nAna\told\t70\nBo\t22\t60\nCy\t23\t50\n")
    newcomer.choose("File", "Import from the clipboard")
    pages = newcomer.dialog.pages
    assert [pages.doubts.grid.rows.text(0, n) for n in range(4)] == ["2", "Age", "old", "This is not an age."]
    pages.bar.setCurrentIndex(views.COLUMNS)
    newcomer.wait()
    newcomer.pick("Column Wheels", "Pace")
    newcomer.pick("Who are these players?", "Players to scout")
    newcomer.click("Import")
    assert stored(newcomer, PLAYERS)[["pace", "pool"]].iloc[0].tolist() == [70, "scouted"]


def test_the_header_row_is_picked_by_hand(newcomer):
    QGuiApplication.clipboard().setText("Name\tAge\tPosition\nPlayer\tShirt\tPace\nAna\t9\t70\nBo\t10\t60\n")
    newcomer.choose("File", "Import from the clipboard")
    newcomer.dialog.pages.bar.setCurrentIndex(views.COLUMNS)
    newcomer.wait()
    newcomer.pick("Header row", "Row 1: Name · Age")
    assert "Found 3 players" in newcomer.words
    newcomer.pick("Header row", "Row 2")
    newcomer.click("Import")
    assert stored(newcomer, PLAYERS).pace.tolist() == [70, 60]


def test_likely_spellings_are_shown_first_and_can_be_kept_apart(newcomer, tmp_path):
    (tmp_path / "a.csv").write_text(GATES.format(5) + "2025-08-30,Home Town,Eastby FC,6")
    assert offer(newcomer, tmp_path / "a.csv").pages.bar.currentIndex() == views.SUMMARY
    assert "Taken as one: “Eastby FC” and “Eastby”" in newcomer.words
    newcomer.dialog.pages.bar.setCurrentIndex(views.NAMES)
    newcomer.wait()
    newcomer.click("“Eastby FC” is “Eastby”")
    newcomer.click("Import")
    assert stored(newcomer).away.tolist() == ["Eastby", "Eastby FC"]


def test_transactions_are_grouped_by_a_new_rule(newcomer, tmp_path):
    (tmp_path / "bank.csv").write_text("Date,Details,Amount\n15/07/2025,SumUp one,40\n16/07/2025,SumUp two,2")
    offer(newcomer, tmp_path / "bank.csv").pages.bar.setCurrentIndex(views.RULES)
    newcomer.fill("Descriptions with", "sumup")
    newcomer.fill("Line", "Bar")
    QTest.keyClick(newcomer.control("Line"), Qt.Key.Key_Return)
    newcomer.wait()
    newcomer.click("Import")
    assert stored(newcomer, TRANSACTIONS).line.tolist() == ["Bar", "Bar"]


def test_refresh_shows_a_conflict_and_lets_the_sheet_win(newcomer, tmp_path):
    (gates := tmp_path / "gates.csv").write_text(GATES.format(500))
    offer(newcomer, gates)
    newcomer.click("Import")
    newcomer.type_cells(newcomer.visit("Matches").table, 0, "attendance", "510")
    gates.write_text(GATES.format(520))
    newcomer.choose("File", "Refresh from my spreadsheets")
    assert "Conflict: yours is kept: Home Town · Eastby · 16 Aug 2025. Crowd: 510 → 520." in newcomer.words
    newcomer.pick("1 cell changed both here and in the sheet. Which should stand?", "What the sheet says")
    newcomer.click("Refresh")
    assert stored(newcomer).attendance.tolist() == [520]


def test_a_column_is_chosen_for_all_alike_sheets_and_refresh_opens_on_the_changed_one(newcomer, tmp_path):
    text, paths = GATES.replace("Crowd", "Heads"), [tmp_path / "a.csv", tmp_path / "b.csv"]
    paths[0].write_text(text.format(500))
    paths[1].write_text(text.format(600).replace("2025", "2024"))
    offer(newcomer, *paths).pages.bar.setCurrentIndex(views.COLUMNS)
    newcomer.wait()
    newcomer.pick("Column Heads", "Crowd")
    newcomer.click("Import")
    assert sorted(stored(newcomer).attendance) == [500, 600]
    paths[1].write_text(text.format(650).replace("2025", "2024"))
    newcomer.choose("File", "Refresh from my spreadsheets")
    assert newcomer.control("Sheet").currentText() == "b.csv (1 to update)"
    assert "Crowd: 600 → 650" in newcomer.words


def test_another_alphabet_can_be_chosen(newcomer, tmp_path):
    (tmp_path / "a.csv").write_bytes(GATES.format(5).replace("Eastby", "Plzeň").encode("cp1250"))
    offer(newcomer, tmp_path / "a.csv")
    newcomer.pick("Alphabet", "Central European")
    newcomer.click("Import")
    assert stored(newcomer).away.tolist() == ["Plzeň"]


def test_a_file_that_cannot_be_read_says_why(newcomer, tmp_path):
    (tmp_path / "gates.csv").write_bytes(b"%PDF-1.4")
    offer(newcomer, tmp_path / "gates.csv")
    assert "gates.csv is a PDF" in newcomer.words


def test_cancel_while_storing_stores_nothing(newcomer):
    dialog, add = offer(newcomer, SAMPLES / "xero_a.xlsx"), Change.add
    storing, cancelled = threading.Event(), threading.Event()

    def slowly(*arguments):
        storing.set()
        cancelled.wait(30)
        return add(*arguments)

    with patch.object(Change, "add", slowly):
        button(dialog, "Import").click()
        storing.wait(30)
        dialog.reject()
        cancelled.set()
        newcomer.wait()
    assert newcomer.dialog is None
    assert stored(newcomer, LEDGER).empty


def test_an_import_that_the_file_will_not_take_is_kept(newcomer):
    offer(newcomer, SAMPLES / "xero_a.xlsx")
    with patch.object(Change, "add", side_effect=CannotSave("The disk is full.")):
        newcomer.click("Import")
    newcomer.click("Try again")
    assert len(stored(newcomer, LEDGER)) == 24


def test_a_template_is_saved(newcomer, tmp_path):
    with newcomer.saving_to(tmp_path / "players.xlsx"):
        newcomer.choose("File", "Save a template", "Players")
    assert (tmp_path / "players.xlsx").read_bytes().startswith(b"PK")


def test_names_are_merged_and_renamed_later(newcomer):
    page = newcomer.visit("Matches")
    newcomer.type_cells(page.table, -1, "date", "14/8/2026", "Home Town", "Eastby Utd")
    newcomer.type_cells(page.table, -1, "date", "21/8/2026", "Home Town", "Eastby United")
    open_view(newcomer, "Names")
    assert "1 name may be another's spelling" in newcomer.words
    newcomer.click("Merge")
    assert stored(newcomer).away.tolist() == ["Eastby United"] * 2
    newcomer.page.view.table.select(0)
    newcomer.fill("New name", "Eastby City")
    newcomer.click("Rename")
    assert stored(newcomer).away.tolist() == ["Eastby City"] * 2


def test_the_first_page_has_the_proof_the_totals_and_all_that_is_not_taken(newcomer, tmp_path):
    statement = pd.DataFrame(
        {
            "Date": ["13/07/2025", "14/07/2025", "soon", "15/07/2025"],
            "Details": ["Gate", "Rent", "Bar", "Kit"],
            "Amount": [100, -30, None, -5],
            "Balance": [1100, 1070, None, 1065],
            "Checked by": ["Al", "Bo", "Al", "Bo"],
        }
    )
    with pd.ExcelWriter(tmp_path / "bank.xlsx", engine="xlsxwriter") as book:
        statement.to_excel(book, sheet_name="July", index=False)
        statement.to_excel(book, sheet_name="Workings", index=False)
        book.sheets["Workings"].hide()
    dialog = offer(newcomer, tmp_path / "bank.xlsx")
    for words in (
        "£100.00 came into “bank”, and £35.00 went out.",
        "from £1,000.00 to £1,065.00",
        "Left out, row 4",
        "“Checked by”",
        "This sheet is hidden",
    ):
        assert words in newcomer.words
    newcomer.click("Details")
    assert dialog.pages.bar.currentIndex() == views.ROWS
    newcomer.click("Import")
    assert len(stored(newcomer, TRANSACTIONS)) == 3


def test_paste_outside_a_cell_imports_the_clipboard_and_inside_one_does_not(newcomer):
    QGuiApplication.clipboard().setText(GATES.format(500).replace(",", "\t"))
    QTest.keyClick(newcomer.window.workspace.list, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    newcomer.wait()
    newcomer.click("Import")
    table = newcomer.visit("Matches").table
    table.grid.setFocus()
    table.grid.go_to(0, table.grid.rows.table.names.index("attendance"))
    QGuiApplication.clipboard().setText("510")
    QTest.keyClick(table.grid, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    newcomer.wait()
    assert newcomer.dialog is None
    assert stored(newcomer).attendance.tolist() == [510]


def test_accounts_that_follow_a_side_sheet_ask_one_question_about_it(newcomer, tmp_path):
    (youth := tmp_path / "youth.csv").write_text(YOUTH)
    (books := tmp_path / "books.csv").write_text(INCOME + COSTS)
    (prices := tmp_path / "prices.csv").write_text("Ticket,Price\nAdult,12\nChild,3\n")
    offer(newcomer, youth)
    newcomer.click("Import")
    offer(newcomer, books, prices)
    (question,) = (line for line in newcomer.words.splitlines() if "youth.csv" in line)
    assert "140.00 that could be counted twice" in question
    newcomer.pick(question, "Yes, so count it once")
    newcomer.click("Import")
    assert stored(newcomer, LEDGER).groupby("side").value.sum().to_dict() == {"income": 3112, "cost": 1837}
