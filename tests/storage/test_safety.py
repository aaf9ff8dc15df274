"""Other copies, other windows, other people and wrong clocks."""

import os
import shutil
import stat
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from manager_desk import cli
from manager_desk.records import opening
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.players import PLAYERS
from manager_desk.storage import backups
from manager_desk.storage.failures import Replaced

moves_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be replaced")
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows files have no modes")


def sign(desk, name, **options):
    desk.apply(Edit("Sign", lambda change: change.add(PLAYERS, [{"name": name}]), **options))


def squad(desk):
    return Club(desk).squad.name.tolist()


def squad_in(path):
    with closing((desk := opening.open_club(path)).file):
        return squad(desk)


def edited_elsewhere(path, names):
    copy = shutil.copyfile(path, path.with_stem("laptop"))
    with closing((desk := opening.open_club(copy)).file):
        for name in names:
            sign(desk, name)
    return copy


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("put_in_place", [shutil.copyfile, pytest.param(os.replace, marks=moves_open_files)])
@pytest.mark.parametrize(
    "theirs", [[], ["Lew"], ["Lew", "Max"]], ids=["older", "as many saves", "more saves"]
)
def test_a_copy_put_over_the_open_file_loses_neither_side(desk, tmp_path, put_in_place, theirs):
    path = desk.file.path
    copy = edited_elsewhere(path, theirs)
    sign(desk, "Kit")
    put_in_place(copy, path)

    with pytest.raises(Replaced):
        sign(desk, "Ned")

    assert squad_in(path) == theirs
    assert squad(desk) == squad_in(backups.backups_of(path)[0].path) == ["Kit"]
    desk.file.save_copy(tmp_path / "mine.club")
    assert squad_in(tmp_path / "mine.club") == ["Kit"]


def test_a_copy_that_holds_our_changes_is_carried_on_with(desk):
    sign(desk, "Kit")
    shutil.copyfile(edited_elsewhere(desk.file.path, ["Lew"]), desk.file.path)
    assert desk.file.notice_outside_changes()
    sign(desk, "Max")
    assert squad(desk) == squad_in(desk.file.path) == ["Kit", "Lew", "Max"]


def test_a_change_that_a_read_came_upon_is_still_announced(desk):
    with closing((other := opening.open_club(desk.file.path)).file):
        sign(other, "Lew")
    assert squad(desk) == ["Lew"]
    assert desk.file.notice_outside_changes()
    assert not desk.file.notice_outside_changes()


@posix_only
def test_copies_of_a_private_club_are_private(desk, tmp_path):
    desk.file.path.chmod(0o600)
    sign(desk, "Kit", backup="before an import")
    desk.file.save_copy(tmp_path / "copy.club")
    assert cli.main(["report", str(desk.file.path), str(tmp_path / "pack.pdf")]) == 0
    made = [backups.backups_of(desk.file.path)[0].path, tmp_path / "copy.club", tmp_path / "pack.pdf"]
    assert [mode(path) for path in made] == [0o600] * 3


@posix_only
def test_an_export_over_a_private_file_stays_private(empty_file, tmp_path):
    (pack := tmp_path / "pack.pdf").touch(0o600)
    assert cli.main(["report", str(empty_file), str(pack)]) == 0
    assert mode(pack) == 0o600


@pytest.mark.parametrize("clock_error", [timedelta(days=3650), timedelta(days=-3650)])
def test_backups_dated_by_a_wrong_clock_push_out_no_others(tmp_path, clock_error):
    now = datetime(2027, 1, 1)
    true = [backups.Backup(tmp_path, now - timedelta(days=n), "") for n in range(7)]
    wrong = [backups.Backup(tmp_path, now + clock_error - timedelta(days=31 * n), "") for n in range(40)]
    both = sorted(true + wrong, key=lambda backup: backup.made, reverse=True)
    for clock in (now, now + min(clock_error, timedelta(0))):
        assert not set(backups.surplus(both, clock)) & set(true)


def test_a_backup_from_the_future_is_not_taken_for_the_newest(desk):
    sign(desk, "Kit", backup="before an import")
    (real,) = backups.backups_of(desk.file.path)
    shutil.copyfile(real.path, real.path.with_name("2099-01-01 00.00.00.000000 - start of the day.club"))
    assert backups.newest_good_backup(desk.file.path) == real
