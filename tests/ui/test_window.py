import locale
import shutil
import sys
import threading
from datetime import date
from pathlib import Path

import platformdirs
import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtTest import QTest

from manager_desk.app import keep_words_english
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.records import opening
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.ui import crashes
from manager_desk.ui.jobs import Worker
from manager_desk.ui.preferences import log_folder

MATCH = {"date": "2026-08-01", "home": "Home Town", "away": "Eastby"}
ADD_MATCH = Edit("Add match", lambda change: change.add(MATCHES, [MATCH]))
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file move")


def club(manager):
    return Club(manager.session.desk)


def test_a_new_user_starts_their_own_club(sit_down, tmp_path):
    manager = sit_down()
    manager.click("Start my own club")
    manager.click("Create…")
    assert "Club cannot be blank." in manager.words
    manager.fill("Club", "R&B <b>Town</b>")
    manager.fill("Ground", "The Rec")
    manager.fill("Capacity", "1,200")
    manager.pick("Country", "Sweden")
    with manager.saving_to(tmp_path / "ours"):
        manager.click("Create…")
    assert "R&B <b>Town</b>" in manager.words
    assert (club(manager).profile.currency, club(manager).grounds.capacity.tolist()) == ("SEK", [1200])
    assert manager.window.preferences.recent == [tmp_path / "ours.club"]


def test_a_new_club_never_replaces_a_file(sit_down, sample_file):
    manager, before = sit_down(), sample_file.read_bytes()
    manager.choose("File", "New club")
    manager.fill("Club", "Other")
    with manager.saving_to(sample_file):
        manager.click("Create…")
    assert "already exists" in manager.words
    assert sample_file.read_bytes() == before


def test_a_file_that_is_no_club_is_refused_and_the_open_club_stays(newcomer, tmp_path):
    (tmp_path / "notes.club").write_text("hello")
    with newcomer.opening(tmp_path / "notes.club"):
        newcomer.choose("File", "Open…")
    assert "notes.club is not a Manager Desk club file." in newcomer.words
    assert club(newcomer).name == "Home Town"


def test_a_club_file_dropped_on_the_window_opens(newcomer, sample_file):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(sample_file)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    newcomer.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *keys, QEvent.Type.Drop)
    )
    newcomer.wait()
    assert club(newcomer).name == "Wrenfield Town"


def test_opening_the_open_club_again_keeps_its_undo(newcomer, empty_file):
    newcomer.session.apply(ADD_MATCH)
    newcomer.choose("File", "Open recent", str(empty_file))
    newcomer.choose("Edit", "Undo: Add match")
    assert club(newcomer).matches.empty


def test_a_damaged_file_offers_its_newest_sound_backup(sit_down, desk):
    desk.apply(ADD_MATCH)
    desk.apply(Edit("Import", lambda change: None, backup="before an import"))
    desk.file.close()
    path = desk.file.path
    path.write_bytes(damaged := path.read_bytes()[:30_000])
    manager = sit_down(path)
    manager.click("Open that backup")
    assert (manager.session.desk.file.path.name, len(club(manager).matches)) == ("home (recovered).club", 1)
    assert path.read_bytes() == damaged


def test_a_backup_is_restored_from_the_menu(newcomer):
    newcomer.session.apply(ADD_MATCH)
    newcomer.choose("File", "Restore")
    newcomer.dialog.table.select(0)
    newcomer.click("Restore")
    assert club(newcomer).matches.empty
    newcomer.choose("Edit", "Undo: Restore a backup")
    assert len(club(newcomer).matches) == 1


@on_posix
def test_what_is_typed_after_the_file_has_gone_goes_into_a_copy(newcomer, empty_file, tmp_path):
    newcomer.session.apply(ADD_MATCH)
    page = newcomer.visit("Matches")
    empty_file.unlink()
    newcomer.type_cells(page.table, 0, "attendance", "640")
    assert "moved or deleted. What you typed is kept" in newcomer.words
    newcomer.window.close()
    assert newcomer.window.isVisible()
    with newcomer.saving_to(tmp_path / "rescued.club"):
        newcomer.click("Save a copy…")
    assert newcomer.session.desk.file.path.name == "rescued.club"
    assert club(newcomer).matches.attendance.tolist() == [640]


@on_posix
def test_a_file_that_comes_back_takes_what_was_typed(newcomer, empty_file, tmp_path):
    newcomer.session.apply(ADD_MATCH)
    page = newcomer.visit("Matches")
    shutil.move(empty_file, tmp_path / "away")
    newcomer.type_cells(page.table, 0, "attendance", "640")
    shutil.move(tmp_path / "away", empty_file)
    newcomer.click("Try again")
    assert club(newcomer).matches.attendance.tolist() == [640]
    assert "What you typed is kept" not in newcomer.words


def test_the_window_shows_another_programs_change(newcomer, empty_file, qtbot):
    rows = newcomer.visit("Matches").table.grid.rows
    other = opening.open_club(empty_file)
    other.apply(ADD_MATCH)
    other.file.close()
    qtbot.waitUntil(lambda: len(rows.ids) == 1, timeout=60_000)


def test_as_of_hides_later_results_and_survives_a_restart(manager, sit_down, sample_file):
    manager.visit("Matches")
    manager.choose("View", "As of")
    manager.fill("Day", "1 Oct 2024")
    manager.click("View")
    assert "Later results are hidden" in manager.words
    assert club(manager).matches.query("played").date.max().date() <= date(2024, 10, 1)
    manager.window.close()
    assert sit_down(sample_file).session.desk.as_of == date(2024, 10, 1)


def test_the_dark_appearance_reaches_the_session(newcomer):
    newcomer.choose("View", "Appearance", "Dark")
    assert newcomer.session.theme.dark
    assert newcomer.window.palette().window().color().name() == newcomer.session.theme.window


@pytest.mark.skipif(sys.platform != "linux", reason="the name of a locale that Linux always has")
def test_the_users_region_does_not_name_the_months():
    locale.setlocale(locale.LC_TIME, "C.UTF-8")
    keep_words_english()
    assert locale.setlocale(locale.LC_TIME) == "C"


def test_a_failed_export_says_so(manager, tmp_path):
    with manager.saving_to(tmp_path / "no such folder" / "matches.csv"):
        manager.choose("File", "Export", "Matches")
    assert "matches.csv could not be saved" in manager.words


def test_the_newest_request_wins(newcomer):
    worker, answers, started, release = Worker(newcomer.window), [], threading.Event(), threading.Event()
    worker.run(lambda _: (started.set(), release.wait()), answers.append)
    started.wait()
    for number in range(5):
        worker.run(lambda _, number=number: number, answers.append)
    release.set()
    newcomer.wait()
    assert answers == [4]


def endless(club):
    while True:
        club.progress(0.5)


def test_a_long_job_can_be_cancelled(newcomer, qtbot):
    page = newcomer.visit("Matches")
    page.run("Searching", endless, pytest.fail)
    qtbot.waitUntil(lambda: "Searching…" in newcomer.words, timeout=60_000)
    newcomer.click("Cancel")
    assert "Stopped" in page.message.text


def test_opening_another_club_during_a_job_gives_it_up(newcomer, sample_file):
    newcomer.visit("Matches").run("Searching", endless, pytest.fail)
    newcomer.window.open_club(sample_file)
    newcomer.wait()
    assert club(newcomer).name == "Wrenfield Town"


def test_an_unexpected_error_is_logged_and_explained_and_other_pages_go_on(manager, monkeypatch):
    page = manager.visit("Matches")
    monkeypatch.setattr(sys, "excepthook", None)
    monkeypatch.setattr(crashes.logging.getLogger(), "handlers", [])
    crashes.catch_errors(manager.window)
    monkeypatch.setattr(page, "question", lambda: lambda club: 1 / 0)
    page.refresh()
    manager.wait()
    manager.click("Copy details")
    manager.click("Carry on")
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    assert "ZeroDivisionError" in (log_folder() / "manager-desk.log").read_text()
    assert "could not be worked out" in page.failure
    assert manager.visit("Matches", "Table").answer


def test_the_keyboard_reaches_the_tabs(newcomer):
    QTest.keyClick(newcomer.window, Qt.Key.Key_6, Qt.KeyboardModifier.ControlModifier)
    newcomer.wait()
    newcomer.choose("View", "Next page")
    assert newcomer.page.id is PageId.MATCH


def test_typing_after_tab_replaces_the_next_value_and_the_undo_key_reaches_the_club(manager):
    manager.visit("Attendance")
    manager.click("Match-day plan")
    first, second = manager.control("Fans to a steward"), manager.control("Fewest stewards")
    before = second.text()
    first.setFocus(Qt.FocusReason.TabFocusReason)
    for entry, typed in ((first, "75\t"), (second, "3\t")):
        QTest.keyClicks(entry, typed)
        manager.wait()
    assert (first.text(), second.text()) == ("75", "3")
    QTest.keySequence(manager.window.focusWidget(), QKeySequence.StandardKey.Undo)
    manager.wait()
    assert (first.text(), second.text()) == ("75", before)


def test_a_club_that_is_overwritten_while_open_offers_both_versions(newcomer, empty_file, tmp_path):
    older = empty_file.read_bytes()
    newcomer.session.apply(ADD_MATCH)
    newcomer.wait()
    empty_file.write_bytes(older)
    newcomer.session.look_around()
    newcomer.wait()
    assert "has been replaced by another copy" in newcomer.words
    assert len(Club(newcomer.session.desk).matches) == 1
    newcomer.click("Open the other")
    assert Club(newcomer.session.desk).matches.empty
    assert "replaced" not in newcomer.words


def test_looking_at_every_tab_leaves_the_file_as_it_was(sit_down, sample_file):
    before = sample_file.read_bytes()
    manager = sit_down(sample_file)
    for tab in TabId:
        manager.visit(tab.title)
    assert sample_file.read_bytes() == before


def test_the_picture_that_an_earlier_version_left_is_removed(sit_down):
    (picture := platformdirs.user_cache_path() / "overview.png").touch()
    sit_down()
    assert not picture.exists()


def test_an_upgrade_that_changes_the_figures_says_so_once(sit_down, tmp_path):
    saved = Path(__file__).parents[1] / "storage" / "formats" / "1-with-statements.club"
    manager = sit_down(shutil.copy(saved, tmp_path))
    assert "counted the same money twice" in manager.words
    manager.click("Got it")
    assert "counted the same money twice" not in manager.words
