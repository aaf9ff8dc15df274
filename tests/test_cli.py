import csv
import io
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from manager_desk import cli
from manager_desk.records import opening
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.matches import MATCHES
from manager_desk.records.tables import TABLES
from manager_desk.sheets.opening.texts import CODE_PAGES

SAMPLES = Path(__file__).parent / "sheets" / "samples"


@pytest.fixture
def run(capsys):
    def command(*arguments):
        status = cli.main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return command


def exported(run, club_file, table):
    return list(csv.DictReader(io.StringIO(run("export", club_file, table)[1])))


@pytest.mark.parametrize(
    ("sample", "options", "table", "rows", "first"),
    [
        (
            "club_log_a.csv",
            ["--club", "Ashmoor Vale"],
            "matches",
            8,
            {"home": "Ashmoor Vale", "away_goals": "4"},
        ),
        ("continental_a.csv", [], "matches", 10, {"home": "SV Grünwalde 09", "attendance": "6441"}),
        ("date_order_a.csv", ["--dates", "dmy"], "matches", 6, {"date": "2025-03-02"}),
        ("fbref_schedule_a.csv", [], "matches", 13, {"home_goals": "2", "attendance": "19993"}),
        ("fdata_a.csv", [], "matches", 15, {"date": "1999-12-11", "tier": "4"}),
        ("fdata_other_a.csv", [], "matches", 12, {"home": "Drumkellow"}),
        ("score_dates_a.xlsx", [], "matches", 8, {"home_goals": "2", "away_goals": "1"}),
        ("team_names_a.csv", ["--merge", "yes"], "matches", 12, {"away": "Hale & Wexley"}),
        ("coach_a.xls", [], "players", 9, {"name": "Dai Penhollow", "finishing": "60"}),
        ("fbref_players_a.csv", [], "players", 8, {"positions": "GK", "age": "30"}),
        ("fm_a.html", [], "players", 9, {"wage": "1250", "short_passing": "35"}),
        ("sofifa_a.csv", [], "players", 9, {"wage": "4000", "source_id": "900100"}),
        ("quickbooks_a.csv", [], "ledger", 21, {"value": "17351.64", "group": "Ticketing"}),
        ("treasurer_a.xls", [], "ledger", 40, {"period": "2025-07-01", "value": "89300"}),
        ("xero_a.xlsx", [], "ledger", 24, {"value": "41801.17", "side": "income"}),
        ("tally_a.ods", [], "votes", 36, {"mood": "terrible", "votes": "38"}),
    ],
)
def test_a_sample_is_imported_once_and_exported(run, tmp_path, sample, options, table, rows, first):
    command = ("import", tmp_path / "new.club", SAMPLES / sample, *options)
    assert run(*command)[1].startswith(f"Added {rows} ")
    assert run(*command)[:2] == (0, "Nothing was new.\n")
    stored = exported(run, tmp_path / "new.club", table)
    assert len(stored) == rows
    assert first.items() <= stored[0].items()


def test_a_surveys_replies_are_exported_as_votes_by_day_and_mood(run, tmp_path):
    run("import", tmp_path / "new.club", SAMPLES / "forms_a.csv")
    votes = [(row["mood"], row["votes"]) for row in exported(run, tmp_path / "new.club", "votes")]
    assert (len(votes), votes[:3]) == (7, [("good", "1"), ("great", "3"), ("worry", "6")])


@pytest.mark.parametrize(
    ("sample", "message"),
    [
        ("date_order_a.csv", "--dates dmy"),
        ("team_names_a.csv", "--merge yes or no"),
        ("club_log_a.csv", "--club NAME"),
        ("absent.csv", "could not be opened"),
    ],
)
def test_a_question_or_a_refusal_leaves_no_club_file(run, tmp_path, sample, message):
    status, out, error = run("import", tmp_path / "new.club", SAMPLES / sample)
    assert (status, out) == (2, "")
    assert message in error
    assert not list(tmp_path.iterdir())


def test_votes_that_cannot_be_counted_are_refused_with_their_rows(run, tmp_path):
    (sheet := tmp_path / "poll.csv").write_text(
        "Date,Mood,Votes\n2025-09-13,Good,5\n2025-09-13,Meh,2\n2025-09-13,Good,-4"
    )
    status, _, error = run("import", tmp_path / "new.club", sheet)
    assert status == 2
    assert [line.split(":")[0] for line in error.splitlines()[:-1]] == [
        "poll.csv, row 3, Mood, “Meh”",
        "poll.csv, row 4, Votes, “-4”",
    ]
    run("import", tmp_path / "new.club", sheet, "--unreadable", "skip")
    assert [row["votes"] for row in exported(run, tmp_path / "new.club", "votes")] == ["5"]


def test_a_file_that_is_no_club_file_is_never_overwritten(run, tmp_path):
    (books := tmp_path / "books.csv").write_text("precious")
    assert run("import", books, SAMPLES / "fdata_a.csv") == (
        2,
        "",
        "books.csv is not a Manager Desk club file.\n",
    )
    assert run("report", tmp_path / "x.club", books)[0] == 2
    assert books.read_text() == "precious"


def test_the_mapping_and_the_code_page_are_options(run, tmp_path):
    (sheet := tmp_path / "kluby.csv").write_bytes("Klub;Miejsca\nŁęczna Górnicza;7 200\n".encode("cp1250"))
    options = (
        "--table",
        "grounds",
        "--column",
        "A=club",
        "--column",
        "miejsca=capacity",
        "--encoding",
        "cp1250",
    )
    assert run("import", tmp_path / "new.club", sheet, *options)[0] == 0
    ground = exported(run, tmp_path / "new.club", "grounds")[0]
    assert (ground["club"], ground["capacity"]) == ("Łęczna Górnicza", "7200")


def test_the_options_are_those_of_the_importer():
    assert (tuple(TABLES), tuple(CODE_PAGES)) == (cli.TABLE_NAMES, ("", *cli.CODE_PAGES))


def test_the_commands_never_load_qt(sample_file, tmp_path):
    script = (
        "import sys; from manager_desk.cli import main; club, sheet, pack = sys.argv[1:];"
        "commands = ['import', club, sheet], ['export', club, 'votes'], ['report', club, pack];"
        "sys.exit(any(map(main, commands)) or 'PySide6' in sys.modules)"
    )
    arguments = (sample_file, SAMPLES / "forms_a.csv", tmp_path / "pack.pdf")
    private = dict.fromkeys(("HOME", "XDG_DATA_HOME", "LOCALAPPDATA"), str(tmp_path))
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, env=os.environ | private
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "pack.pdf").read_bytes().startswith(b"%PDF")


def test_figures_are_those_of_the_day_asked_for_and_change_nothing(sample_file, capsys):
    before = sample_file.read_bytes()
    assert cli.main(["figures", str(sample_file), "--as-of", "2026-10-31"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert sample_file.read_bytes() == before

    with closing(opening.open_club(sample_file).file) as file, file.reading() as reader:
        matches = reader.read(MATCHES).query(
            "season == '2026-27' and kind == 'league' and date <= '2026-10-31'"
        )
        paid = reader.read(TRANSACTIONS).query("date <= '2026-10-31'")
    own = matches[(matches.home == "Wrenfield Town") | (matches.away == "Wrenfield Town")].dropna(
        subset="home_goals"
    )
    lead = (own.home_goals - own.away_goals).where(
        own.home == "Wrenfield Town", own.away_goals - own.home_goals
    )
    assert (figures["season"]["played"], figures["season"]["points"]) == (
        len(own),
        3 * sum(lead > 0) + sum(lead == 0),
    )
    assert figures["cash"]["balance"] == pytest.approx(paid.groupby("account").balance.last().sum())
    assert list(figures["cash"]["months"])[::11] == ["2026-10", "2027-09"]
    assert figures["next_home_match"]["date"] >= "2026-10-31" >= figures["mood"]["poll"]["date"]
    assert (
        figures["year"]["result"]["low"]
        < figures["year"]["result"]["expected"]
        < figures["year"]["result"]["high"]
    )
    assert len(set(figures["squad"]["xi"])) == 11


def test_the_figures_of_an_empty_club_are_null(empty_file, capsys):
    assert cli.main(["figures", str(empty_file)]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert [figures[key] for key in ("season", "next_home_match", "year", "squad")] == [None] * 4
    assert {*figures["cash"].values(), *figures["mood"].values()} == {None}


def test_a_board_pack_with_a_part_that_failed_is_no_success(sample_file, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("manager_desk.controllers.reports.pack.matches.crowds_chapter", lambda *_: 1 / 0)
    assert cli.main(["report", str(sample_file), str(tmp_path / "pack.pdf")]) == cli.REFUSED
    assert "incomplete. Part of Attendance could not be worked out" in capsys.readouterr().err


def test_a_pattern_that_the_shell_left_is_expanded(run, tmp_path):
    for day in (1, 2):
        (tmp_path / f"[{day}] votes.csv").write_text(f"date,mood,votes\n2026-09-0{day},good,5\n")
    assert run("import", tmp_path / "a.club", tmp_path / "[?] *.csv", "--club", "Town")[0] == 0
    assert len(exported(run, tmp_path / "a.club", "votes")) == 2
    status, _, error = run("import", tmp_path / "a.club", tmp_path / "*.xlsx")
    assert (status, "*.xlsx" in error) == (2, True)


def test_a_name_that_the_system_forbids_is_refused_in_a_sentence(run, tmp_path):
    status, _, error = run("import", tmp_path / f"{'a' * 300}<.club", SAMPLES / "club_log_a.csv")
    assert (status, error.count("\n")) == (2, 1)


def test_redirected_messages_are_utf_8_whatever_the_code_page(tmp_path):
    command = [sys.executable, "-m", "manager_desk", "figures", tmp_path / "Łódź.club"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.stderr.decode("utf-8").startswith("Łódź.club")
