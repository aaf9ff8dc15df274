import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.errors import BadValue, DeskError
from manager_desk.progress import Cancelled
from manager_desk.records import opening
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PAST_MARKS, PLAYERS
from manager_desk.records.profile import Profile
from manager_desk.records.tables import TABLES
from manager_desk.storage import backups, database
from manager_desk.storage.club_file import ClubFile
from manager_desk.storage.failures import CannotSave, Damaged, NotAClubFile, Replaced
from manager_desk.storage.identities import CLUB_NAMES, LINE_NAMES

MATCH = {"date": "2026-08-01", "home": "Home Town", "away": "Eastby"}
_SAVED = (Path(__file__).parent / "formats" / f"{database.FORMAT}.club").read_bytes()
_USED_BYTES = [place for place, byte in enumerate(_SAVED) if byte]


def do(desk, action, **options):
    return desk.apply(Edit("Step", action, **options))


def add(desk, table, *rows, **options):
    return do(desk, lambda change: change.add(table, rows), **options)


def read(desk, table):
    return Club(desk).table(table)


def tamper(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def test_spellings_that_differ_in_case_accents_or_spacing_are_one_club(desk):
    add(desk, MATCHES, MATCH | {"away": "Málaga CF"}, MATCH | {"date": "2026-08-08", "away": "MALAGA  cf"})
    assert read(desk, MATCHES).away.tolist() == ["Málaga CF"] * 2


def test_text_stays_text(desk):
    names = ["NA", "007", "'); DROP TABLE players; --", "=1+1", "浦和", "1e6"]
    add(desk, PLAYERS, *({"name": name, "source_id": name} for name in names))
    assert read(desk, PLAYERS).name.tolist() == read(desk, PLAYERS).source_id.tolist() == names


def test_money_is_kept_in_whole_pennies_and_a_ratio_keeps_its_decimals(desk):
    month = {"period": "2026-01-01", "indicator": "Bar"}
    add(desk, LEDGER, month | {"side": "income", "value": 1.005}, month | {"side": "other", "value": 0.4567})
    assert read(desk, LEDGER).value.tolist() == [1.01, pytest.approx(0.4567)]
    with closing(sqlite3.connect(desk.file.path)) as db:
        assert db.execute("SELECT value, typeof(value) FROM amounts").fetchone() == (101, "integer")


def test_one_bad_value_changes_nothing(desk):
    with pytest.raises(BadValue, match="Crowd cannot be less than 0"):
        do(desk, lambda c: (c.add(PLAYERS, [{"name": "Kit"}]), c.add(MATCHES, [MATCH | {"attendance": -1}])))
    assert read(desk, PLAYERS).empty
    assert desk.file.undo_label is None


@pytest.mark.parametrize(("row", "reason"), [(MATCH, "already"), (MATCH | {"away": "home town"}, "itself")])
def test_an_impossible_match_is_refused(desk, row, reason):
    add(desk, MATCHES, MATCH)
    with pytest.raises(DeskError, match=reason):
        add(desk, MATCHES, row)


def test_new_marks_keep_the_earlier_ones_and_undoing_a_deletion_brings_both_back(desk):
    (kit,) = add(desk, PLAYERS, {"name": "Kit", "finishing": 50, "marked_on": "2020-01-01"})
    do(desk, lambda change: change.update(PLAYERS, {kit: {"finishing": 60}}))
    do(desk, lambda change: change.update(PLAYERS, {kit: {"finishing": 61}}))
    do(desk, lambda change: change.delete(PLAYERS, [kit]))
    assert read(desk, PAST_MARKS).empty
    desk.file.undo()
    assert read(desk, PAST_MARKS).finishing.tolist() == [50]
    assert read(desk, PLAYERS).marked_on.tolist() == [pd.Timestamp(date.today())]


def test_merging_clubs_folds_a_match_listed_under_both_names(desk):
    add(desk, MATCHES, MATCH | {"attendance": 900}, MATCH | {"away": "Eastby FC", "home_goals": 2})
    do(desk, lambda change: change.merge(CLUB_NAMES, ("Eastby",), ("Eastby FC",)))
    add(desk, MATCHES, MATCH | {"date": "2026-09-01", "away": "eastby fc"})
    merged = read(desk, MATCHES)
    assert merged.away.tolist() == ["Eastby"] * 2
    assert (merged.attendance.iloc[0], merged.home_goals.iloc[0]) == (900, 2)


def test_a_merge_that_would_lose_a_figure_is_refused(desk):
    month = {"period": "2026-01-01", "side": "cost"}
    add(desk, LEDGER, month | {"indicator": "Kit", "value": 1}, month | {"indicator": "Strip", "value": 2})
    with pytest.raises(DeskError, match="differ in value for 2026-01-01"):
        do(desk, lambda change: change.merge(LINE_NAMES, ("cost", None, "Kit"), ("cost", None, "Strip")))
    assert len(read(desk, LEDGER)) == 2


def test_clubs_that_played_each_other_cannot_be_merged(desk):
    add(desk, MATCHES, MATCH)
    with pytest.raises(DeskError, match="played each other"):
        do(desk, lambda change: change.merge(CLUB_NAMES, ("Eastby",), ("Home Town",)))


def test_two_writers_keep_each_others_changes(desk):
    other = opening.open_club(desk.file.path)
    (match,) = add(desk, MATCHES, MATCH)
    do(other, lambda change: change.update(MATCHES, {match: {"attendance": 500}}))
    do(other, lambda change: change.amend(Profile, currency="EUR"))
    with pytest.raises(DeskError, match="another window"):
        desk.file.undo()
    do(desk, lambda change: change.update(MATCHES, {match: {"home_goals": 1}}))
    do(desk, lambda change: change.amend(Profile, country="IE"))
    assert other.file.notice_outside_changes()
    assert read(other, MATCHES).loc[match, ["attendance", "home_goals"]].tolist() == [500, 1]
    assert (Club(other).profile.currency, Club(other).profile.country) == ("EUR", "IE")
    other.file.close()


def test_a_long_read_gives_way_to_a_change_and_then_sees_it(desk):
    started, seen = threading.Event(), []

    def read_until_there_is_a_match(reader):
        started.set()
        while not len(matches := reader.read(MATCHES)):
            reader._db.execute("WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
        return matches

    reading = threading.Thread(
        target=lambda: seen.append(desk.file.read_patiently(read_until_there_is_a_match))
    )
    reading.start()
    started.wait()
    add(desk, MATCHES, MATCH)
    reading.join()
    assert seen[0].away.tolist() == ["Eastby"]


def test_a_long_read_that_is_no_longer_wanted_stops(desk):
    def read_for_ever(reader):
        reader._db.execute("WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")

    def give_up(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        desk.file.read_patiently(read_for_ever, give_up)
    add(desk, MATCHES, MATCH)
    assert len(read(desk, MATCHES)) == 1


def stranger(path):
    path.unlink()
    tamper(path, "PRAGMA journal_mode = WAL")


def overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "refusal"),
    [
        (lambda path: path.write_text("Date,Home,Away"), NotAClubFile),
        (lambda path: path.write_bytes(b""), NotAClubFile),
        (stranger, NotAClubFile),
        (lambda path: tamper(path, "PRAGMA user_version = 999"), NotAClubFile),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), Damaged),
        (overwritten, Damaged),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Home Town", b"Home \xffown")), Damaged),
        (lambda path: tamper(path, "UPDATE documents SET body = '{]'"), Damaged),
        (lambda path: tamper(path, "CREATE VIEW sqliteish AS SELECT 1"), Damaged),
        (lambda path: tamper(path, "CREATE TRIGGER t AFTER INSERT ON clubs BEGIN SELECT 1; END"), Damaged),
    ],
)
def test_a_file_that_is_not_a_sound_club_file_is_refused_and_untouched(empty_file, spoil, refusal):
    spoil(empty_file)
    before = {path: path.read_bytes() for path in empty_file.parent.iterdir()}
    with pytest.raises(refusal):
        opening.open_club(empty_file)
    assert {path: path.read_bytes() for path in empty_file.parent.iterdir()} == before


@given(st.dictionaries(st.integers(0, len(_USED_BYTES) - 1), st.integers(0, 255), min_size=1, max_size=4))
def test_a_file_with_spoilt_bytes_is_read_or_refused_by_name(tmp_path_factory, spoilt):
    data, path = bytearray(_SAVED), tmp_path_factory.mktemp("spoilt") / "a.club"
    for number, byte in spoilt.items():
        data[_USED_BYTES[number]] = byte
    path.write_bytes(data)
    with suppress(DeskError), closing((desk := opening.open_club(path)).file):
        assert all(read(desk, table).columns.size for table in TABLES.values())
    assert path.read_bytes() == data


def test_a_file_damaged_while_open_is_never_written_to_again(desk):
    add(desk, MATCHES, MATCH)
    with desk.file.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 1_000_000)
    assert read(desk, MATCHES).away.tolist() == ["Eastby"]
    before = desk.file.path.read_bytes()
    with pytest.raises(Replaced):
        add(desk, PLAYERS, {"name": "Kit"})
    assert desk.file.path.read_bytes() == before


@pytest.mark.parametrize(
    ("pragma", "why"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")]
)
def test_a_file_that_will_not_take_a_change_says_why_and_a_copy_takes_it(desk, tmp_path, pragma, why):
    desk.file._db.execute(f"PRAGMA {pragma}")
    edit = Edit("Add", lambda change: change.add(PLAYERS, [{"name": "x" * 1000}] * 50))
    with pytest.raises(CannotSave, match=why):
        desk.apply(edit)
    copy = opening.move_to_copy(desk, tmp_path / "copy.club", [edit])
    assert (len(read(desk, PLAYERS)), len(read(copy, PLAYERS))) == (0, 50)
    copy.file.close()


def test_a_backup_gives_up_on_a_file_that_another_program_keeps_locked(desk):
    desk.file._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(desk.file.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(CannotSave, match="another program"):
            desk.file.save_copy(desk.file.path.with_stem("copy"))


def test_a_copy_is_not_spoilt_by_the_journal_of_the_file_that_it_replaces(desk, sample_file, tmp_path):
    with closing(sqlite3.connect(sample_file, isolation_level=None)) as crashing:
        crashing.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM matches;")
        shutil.copyfile(f"{sample_file}-journal", tmp_path / "copy.club-journal")
    desk.file.save_copy(tmp_path / "copy.club")
    with closing((copy := opening.open_club(tmp_path / "copy.club")).file):
        assert Club(copy).name == "Home Town"


def test_backups_are_made_once_a_day_and_before_an_import(desk):
    add(desk, MATCHES, MATCH)
    add(desk, PLAYERS, {"name": "Kit"})
    add(desk, PLAYERS, {"name": "Lew"}, backup="before an import")
    latest, daily = backups.backups_of(desk.file.path)
    assert (latest.reason, daily.reason) == ("before an import", "start of the day")
    assert (latest.contents()["players"], daily.contents()["matches"]) == (1, 0)


def test_restoring_backs_up_the_present_and_can_be_undone(desk):
    add(desk, MATCHES, MATCH)
    add(desk, PLAYERS, {"name": "Kit"}, backup="before an import")
    desk.file.restore(backups.backups_of(desk.file.path)[0])
    assert (len(read(desk, MATCHES)), len(read(desk, PLAYERS))) == (1, 0)
    assert backups.backups_of(desk.file.path)[0].contents()["players"] == 1
    desk.file.undo()
    assert read(desk, PLAYERS).name.tolist() == ["Kit"]


def test_backups_thin_to_days_weeks_and_months(tmp_path):
    now = datetime(2027, 1, 1, 23)
    made = [backups.Backup(tmp_path / str(n), now - timedelta(hours=6 * n), "") for n in range(4000)]
    kept = sorted(set(made) - set(backups.surplus(made, now)), key=lambda backup: backup.made)
    assert set(made[:10]) <= set(kept)
    assert len({backup.made.date() for backup in kept if now - backup.made < timedelta(days=7)}) == 7
    assert len({f"{backup.made:%Y-%m}" for backup in kept}) == 24
    assert len(kept) < 50


def test_an_older_file_is_backed_up_and_migrated_and_a_failed_migration_changes_nothing(
    empty_file, tmp_path, monkeypatch
):
    schema = shutil.copytree(database.SCHEMA, tmp_path / "schema")
    script = schema / str(database.FORMAT + 1) / "next.sql"
    script.parent.mkdir()
    monkeypatch.setattr(database, "SCHEMA", schema)
    monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)
    before = empty_file.read_bytes()

    script.write_text("UPDATE clubs SET name = upper(name);\nNONSENSE;\n")
    with pytest.raises(sqlite3.OperationalError):
        ClubFile(empty_file)
    assert empty_file.read_bytes() == before

    script.write_text("UPDATE clubs SET name = upper(name);\n")
    desk = opening.open_club(empty_file)
    assert Club(desk).name == "HOME TOWN"
    assert backups.backups_of(empty_file)[0].reason == "before an upgrade"
    desk.file.close()


def test_new_clubs_leave_answers_standing_and_new_names_for_known_ones_do_not(desk):
    def is_outdated_by(act):
        club = Club(desk)
        assert club.name
        assert len(club.stored(MATCHES))
        act()
        return not desk.is_current(club.stamps)

    def merge(change):
        change.merge(CLUB_NAMES, (Club(desk).name,), ("The Townies",))

    add(desk, MATCHES, MATCH | {"home": Club(desk).name})
    assert not is_outdated_by(
        lambda: add(desk, PLAYERS, {"name": "Kit", "club": "Faraway", "pool": "scouted"})
    )
    assert is_outdated_by(lambda: desk.apply(Edit("Merge", merge)))
    assert is_outdated_by(desk.file.undo)
    assert is_outdated_by(desk.file.redo)
