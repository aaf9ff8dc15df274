from contextlib import closing

import pytest

from manager_desk.cli import main
from manager_desk.controllers.mood.polls import POLL_TEXT, voting
from manager_desk.engine.tables import MOODS
from manager_desk.queries.exports import exported_rows
from manager_desk.records.club import Club
from manager_desk.records.mood import VOTES
from manager_desk.records.opening import open_club
from manager_desk.sheets.writing import save_table

QUESTION, *ANSWERS = POLL_TEXT.splitlines()


def imported(club_file, sheet):
    code = main(["import", str(club_file), str(sheet)])
    desk = open_club(club_file)
    with closing(desk.file):
        return code, exported_rows(Club(desk), VOTES)


def test_the_polls_replies_import_with_no_mapping(empty_file, tmp_path):
    replies = [f"2025/09/16 5:0{n}:00 PM,{answer}" for i, answer in enumerate(ANSWERS) for n in range(i + 1)]
    (tmp_path / "replies.csv").write_text("\n".join([f"Timestamp,{QUESTION}", *replies]))
    _, votes = imported(empty_file, tmp_path / "replies.csv")
    assert votes.set_index("mood").votes.to_dict() == dict(zip(MOODS, range(1, 7), strict=True))


def test_the_exported_table_of_votes_imports_again(sample_desk, empty_file, tmp_path):
    club = Club(sample_desk)
    sheet = voting(club).sheet
    save_table(sheet.table, sheet.rows, tmp_path / "polls.xlsx")
    _, votes = imported(empty_file, tmp_path / "polls.xlsx")
    assert (
        votes.groupby(["date", "mood"]).votes.sum().equals(club.votes.groupby(["date", "mood"]).votes.sum())
    )


@pytest.mark.parametrize("row", ["2025-09-17,Purple,4", "2025-09-17,Sad,-4"])
def test_an_unknown_mood_or_a_negative_count_is_refused_with_its_row(empty_file, tmp_path, capsys, row):
    (tmp_path / "votes.csv").write_text(f"date,mood,votes\n2025-09-16,Good,9\n{row}\n2025-09-18,Bad,2\n")
    _, votes = imported(empty_file, tmp_path / "votes.csv")
    assert "row 3" in capsys.readouterr().err.lower()
    assert 4 not in votes.votes.abs().tolist()
