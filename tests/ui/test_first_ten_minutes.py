import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from manager_desk.ui import importing
from tests.clipping import clipped
from tests.importing.test_folders import club_folder


def drop(manager, path):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    manager.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *keys, QEvent.Type.Drop)
    )
    manager.wait()


def test_a_folder_dropped_on_the_welcome_screen_becomes_a_club(sit_down, tmp_path):
    manager = sit_down()
    drop(manager, club_folder(tmp_path))
    manager.fill("Club", "Home Town")
    with manager.saving_to(tmp_path / "ours"):
        manager.click("Create…")
    assert "Skipped, as not spreadsheets: crest.png and minutes.pdf." in manager.words
    assert clipped(manager.dialog) == []
    manager.click("Import")
    club = Club(manager.session.desk)
    assert [len(club.squad), len(club.stored(MATCHES)), len(club.stored(APPEARANCES))] == [12, 3, 34]


def test_a_folder_is_forgotten_if_the_new_club_is_cancelled(sit_down, tmp_path, sample_file):
    manager = sit_down()
    drop(manager, club_folder(tmp_path))
    manager.click("Cancel")
    drop(manager, sample_file)
    assert manager.dialog is None


@pytest.fixture
def write_in(newcomer):
    def write(way, title, text):
        way(newcomer.window, newcomer.session)
        newcomer.control(title).setPlainText(text)
        newcomer.click("Continue")

    return write


def test_a_club_without_sheets_pastes_its_fixtures_and_types_its_squad(newcomer, write_in):
    write_in(importing.paste_fixtures, "Paste the fixtures", importing.FIXTURES_EXAMPLE)
    newcomer.click("Import")
    write_in(
        importing.type_squad, "Type the squad", f"{importing.SQUAD_EXAMPLE}\n\nJosh M\n7. Al Back - left back"
    )
    newcomer.click("Import")
    assert newcomer.dialog is None
    club = Club(newcomer.session.desk)
    assert club.stored(MATCHES).home.tolist() == ["Home Town", "Westby Town"]
    assert club.squad[["shirt", "name", "positions"]].fillna(
        {"shirt": 0, "positions": ""}
    ).to_numpy().tolist() == [
        [1, "Tom Ash", "GK"],
        [4, "Kit Oak", "CB"],
        [9, "Sam Okoro", "ST,LW"],
        [0, "Bo Lind", ""],
        [0, "Josh M", ""],
        [7, "Al Back", "LB"],
    ]


def test_typing_is_not_lost_when_the_summary_is_cancelled(newcomer, write_in):
    write_in(importing.type_squad, "Type the squad", "Tom Ash")
    assert "Found 1 player." in newcomer.words
    newcomer.click("Cancel")
    assert newcomer.control("Type the squad").toPlainText() == "Tom Ash"
