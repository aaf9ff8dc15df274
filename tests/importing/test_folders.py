import pytest

from manager_desk.controllers.importing.command import Options, import_sheets
from manager_desk.errors import DeskError
from manager_desk.importing import folders
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from manager_desk.records.tables import TABLES
from tests.importing.playing.conftest import GRID, SCORED, SQUAD

OURS = Options({"club": "Home Town"})


def club_folder(parent):
    folder = parent / "Our sheets"
    (folder / "Team").mkdir(parents=True)
    files = {
        "Team/apps.csv": GRID,
        "Team/list.csv": SQUAD,
        "list.csv": SCORED,
        "read me.txt": "Ask Pat about these.",
        "empty.csv": "",
        "minutes.pdf": "%PDF-1.4",
        "crest.png": "",
        "~$open.xlsx": "",
        ".DS_Store": "",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def contents(path):
    desk = open_club(path)
    tables = {name: Club(desk).stored(table).to_csv() for name, table in TABLES.items()}
    desk.file.close()
    return tables


def test_a_folder_is_imported_whole_and_what_is_no_sheet_is_named(tmp_path):
    arguments = tmp_path / "ours.club", [club_folder(tmp_path)], OURS
    stored, notes = import_sheets(*arguments)
    assert stored == "Added 34 appearances, 12 players, 3 matches and 2 scoring records."
    assert notes[:2] == ["Skipped, as not spreadsheets: crest.png and minutes.pdf.", "empty.csv is empty."]
    assert "read me.txt: Left out: no table was recognised on it." in notes
    assert "Team/list.csv: 12 players." in notes
    assert import_sheets(*arguments)[0] == "Nothing was new."


def test_the_order_of_the_files_does_not_matter(tmp_path):
    sheets = {
        "squad": SQUAD,
        "wages": "Player,Wage\nJ. Smith,90\nAsh,70",
        "apps": GRID,
        "september": SCORED,
        "august": "Date,Opponent,H/A,Result,Att\n9 Aug 2025,Sutton Coldfield Town FC,H,W 1-0,200",
    }
    for name, text in sheets.items():
        (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
    paths = [tmp_path / f"{name}.csv" for name in sheets]
    for name, order in (("a", paths), ("b", paths[::-1])):
        import_sheets(tmp_path / f"{name}.club", order, Options({"club": "Home Town", "merge": "yes"}))
    assert contents(tmp_path / "a.club") == contents(tmp_path / "b.club")
    assert ",2.0,0.0," in contents(tmp_path / "a.club")["matches"]


def test_a_folder_of_too_many_files_is_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MOST_FILES", 3)
    with pytest.raises(DeskError, match="more than 3 files"):
        import_sheets(tmp_path / "ours.club", [club_folder(tmp_path)], OURS)
    assert not (tmp_path / "ours.club").exists()


def test_a_budget_that_comes_with_the_accounts_is_no_repeat_of_them(tmp_path):
    for name in ("Accounts", "Budget"):
        text = f"{name} 2025\nLine,Jan 2025,Feb 2025,Mar 2025\nGate receipts,10,20,{len(name)}\nWages,5,6,7"
        (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
    stored, notes = import_sheets(tmp_path / "a.club", sorted(tmp_path.glob("*.csv")), OURS)
    assert stored == "Added 12 amounts."
    assert not any("stored once" in note for note in notes)
