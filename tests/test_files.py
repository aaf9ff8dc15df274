import sys
import threading

import pytest

from manager_desk.errors import DeskError
from manager_desk.files import extended_path, read_shared, replacing

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")


@pytest.mark.parametrize(
    ("path", "extended"),
    [
        (r"C:\Club\a.club", r"\\?\C:\Club\a.club"),
        (r"\\office\share\a.club", r"\\?\UNC\office\share\a.club"),
        (r"\\?\C:\a.club", r"\\?\C:\a.club"),
    ],
)
def test_a_long_windows_path_takes_the_form_without_a_limit(path, extended):
    assert extended_path(path) == extended


def test_a_failure_leaves_the_earlier_file_and_no_draft(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("earlier")
    with pytest.raises(ZeroDivisionError), replacing(path) as draft:
        draft.write_text(str(1 / 0))
    assert [(each.name, read_shared(each)) for each in tmp_path.iterdir()] == [("table.csv", b"earlier")]


@on_windows
def test_a_scanners_hold_on_a_new_file_is_waited_out(tmp_path):
    with replacing(tmp_path / "table.csv") as draft:
        draft.write_text("new")
        threading.Timer(0.2, draft.open("rb").close).start()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("table.csv", "new")]


@on_windows
def test_an_export_over_an_open_workbook_says_to_close_it(tmp_path):
    path = tmp_path / "table.xlsx"
    with path.open("wb"), pytest.raises(DeskError, match="Close it in Excel"), replacing(path):
        pass
    assert list(tmp_path.iterdir()) == [path]


@on_windows
def test_a_workbook_that_excel_has_open_from_onedrive_is_read(tmp_path):
    import _winapi

    path = tmp_path / "book.xlsx"
    path.write_bytes(b"cells\r\n\x1a.")
    read_write_delete = 0xC0010000
    handle = _winapi.CreateFile(str(path), read_write_delete, 7, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(PermissionError):
            path.read_bytes()
        assert read_shared(path) == b"cells\r\n\x1a."
    finally:
        _winapi.CloseHandle(handle)
