import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from manager_desk.controllers.importing.preview import preview
from manager_desk.errors import DeskError
from manager_desk.importing.plan import Choices
from manager_desk.importing.sources import open_files
from manager_desk.importing.spellings import likeness
from manager_desk.importing.storing import to_edit
from manager_desk.progress import Cancelled
from manager_desk.queries.imports import origins
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.opening import open_club
from manager_desk.records.players import PLAYERS
from manager_desk.records.seasons.tables import PASTED_TABLES
from manager_desk.records.squad import Judging
from tests.importing.conftest import Importer, answering

HEADER = "Date,Home,Away,Score,Crowd\n"


def test_an_import_is_one_step_and_a_second_adds_nothing(club):
    text = (
        HEADER + "2025-08-16,Home Town,Eastby,2-1,900\n2025-08-23,Westby,HOME  TÖWN,,\n2025-08-30,Upby,upby,,"
    )
    assert club.take(text) == [2, 0, 0, 1]
    assert club.stored(MATCHES).away.tolist() == ["Eastby", "Home Town"]
    assert club.take(text) == club.take(text, "copy.csv") == [0, 0, 2, 1]
    club.desk.file.undo()
    assert club.desk.file.undo_label == "Import sheet.csv"
    club.desk.file.undo()
    assert club.stored(MATCHES).empty


def test_a_newer_version_fills_in_results_and_a_blank_wipes_nothing(club):
    club.take(HEADER + "2025-08-16,Home Town,Eastby,2-1,900\n2025-08-23,Westby,Home Town,,")
    assert club.take(HEADER + "2025-08-16,Home Town,Eastby,,\n2025-08-23,Westby,Home Town,0-0,450") == [
        0,
        1,
        1,
        0,
    ]
    assert club.stored(MATCHES)[["home_goals", "attendance"]].to_numpy().tolist() == [[2, 900], [0, 450]]


def test_a_rescheduled_match_moves_and_is_no_longer_postponed(club):
    club.take(HEADER + "2025-08-16,Home Town,Eastby,P-P,\n2025-08-23,Westby,Home Town,,")
    before = club.stored(MATCHES).index
    club.take(HEADER + "2025-10-07,Home Town,Eastby,1-0,300\n2025-08-24,Westby,Home Town,,")
    matches = club.stored(MATCHES)
    assert matches.index.equals(before)
    assert matches.date.dt.strftime("%m-%d").tolist() == ["10-07", "08-24"]
    assert matches.status.isna().all()


def test_a_second_meeting_next_season_or_in_the_cup_is_another_match(club):
    club.take(HEADER + "2095-09-16,Home Town,Eastby,,")
    assert club.take(HEADER + "2096-03-16,Home Town,Eastby,,", "spring.csv")[0] == 1
    assert club.take(HEADER + "2096-09-15,Home Town,Eastby,,", "next.csv")[0] == 1
    assert club.take("Date,Home,Away,Comp\n2095-09-19,Home Town,Eastby,County Cup", "cup.csv")[0] == 1


def test_a_match_with_a_crowd_was_played_and_stays(club):
    club.take(HEADER + "2025-08-16,Home Town,Eastby,,900")
    assert club.take(HEADER + "2025-08-26,Home Town,Eastby,,500", "later.csv")[0] == 1


def test_refresh_keeps_corrections_and_deletions_and_shows_conflicts(club):
    def sheet(*crowds):
        return HEADER + "\n".join(
            f"2025-08-{13 + n},Home Town,Side {n},1-0,{crowd}" for n, crowd in enumerate(crowds)
        )

    club.take(sheet(100, 200, 300, 400))
    first, second, _, last = club.stored(MATCHES).index
    club.edit(
        lambda c: c.update(
            MATCHES, {first: {"attendance": 101, "date": "2025-08-01"}, second: {"attendance": 201}}
        )
    )
    club.edit(lambda c: c.delete(MATCHES, [last]))
    found = club.refresh(sheet(100, 222, 333, 400))
    assert club.stored(MATCHES).attendance.tolist() == [101, 201, 333]
    changes = found.sources[0].changes[["stored", "sheet", "outcome"]].to_numpy().tolist()
    assert changes == [["201", "222", "Conflict: yours is kept"], ["300", "333", "Updated"]]
    club.refresh(sheet(100, 223, 333, 400), conflicts="sheet")
    assert club.stored(MATCHES).attendance.tolist() == [101, 223, 333]


def test_the_club_file_does_not_hold_where_a_sheet_was(club):
    club.take(HEADER + "2025-08-16,Home Town,Eastby,2-1,900")
    assert str(club.folder).encode() not in club.desk.file.path.read_bytes()


def test_a_cancelled_import_stores_nothing(club):
    def give_up(done):
        if done == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        club.desk.apply(to_edit(club.look(HEADER + "2025-08-16,Home Town,Eastby,2-1,900").plan, give_up))
    assert club.stored(MATCHES).empty


def test_nothing_is_stored_while_a_question_is_open_and_its_answer_is_remembered(club):
    text = HEADER + "03/04/2025,Home Town,Eastby,2-1,900"
    with pytest.raises(DeskError, match="day or the month"):
        club.take(text)
    club.take(text, change=lambda source: source.answered("dates", "mdy"))
    club.take(text.replace("03/04", "05/06"), "later.csv")
    assert club.stored(MATCHES).date.dt.month.tolist() == [3, 5]


def test_a_mapping_is_remembered_for_its_layout(club):
    def mapped(source):
        return source.as_table("matches").with_role(1, "home").with_role(2, "away").with_role(3, "attendance")

    text = "When,Us lot,Them lot,Heads\n2025-08-16,Home Town,Eastby,900"
    assert "was recognised" in club.look(text).plan.refusals[0]
    club.take(text, change=mapped)
    club.take(text.replace("-16", "-30").replace("Eastby", "Upby"), "later.csv")
    assert club.stored(MATCHES).attendance.tolist() == [900, 900]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Eastby Utd", "Eastby United F.C.", 2),
        ("Nott'm Forest", "Nottingham Forest", 2),
        ("Man City", "Manchester City", 1),
        ("Man Utd", "Man City", 0),
        ("Eastby United", "Eastby United Women", 0),
        ("Barcelona", "Barcelona B", 0),
        ("Eastby U-18", "Eastby U21", 0),
        ("Ajax", "Jong Ajax", 0),
    ],
)
def test_which_names_are_alike(first, second, expected):
    assert likeness(first, second) == likeness(second, first) == expected


@pytest.mark.parametrize(
    ("listed", "logged", "shared", "is_one"),
    [
        ("Eastby United Women Reserves", "Eastby Res", 1, True),
        ("Eastby Park Rangers Ladies", "Eastby Rangers", 1, True),
        ("Eastby Women Development", "Eastby Dev", 2, True),
        ("Eastby Belles", "Eastby Ladies", 1, True),
        ("Eastby Town", "Eastby Rovers", 1, False),
        ("Eastby Reserves", "Eastby U18", 2, False),
        ("Eastby United Women Reserves", "Eastby Res", 0, False),
    ],
)
def test_a_log_may_shorten_the_opponent_of_a_listed_match(club, listed, logged, shared, is_one):
    def meetings(opponent, count):
        rows = [f"2025-08-16,Home Town,{opponent},2-1,", f"2025-08-23,{opponent},Home Town,0-0,"]
        return HEADER + "\n".join([*rows[:count], ""])

    club.take(meetings(listed, 2))
    log = meetings(logged, shared) + f"2025-09-06,Home Town,{logged},1-1,"
    assert any(each.is_likely for each in club.look(log, "log.csv").plan.lookalikes) == is_one


def test_the_choice_to_merge_or_not_is_kept(club):
    club.take(HEADER + "2025-08-16,Home Town,Eastby United,2-1,\n2025-08-23,Home Town,Upby,0-0,")
    text = HEADER + "2025-08-16,Home Town,Eastby Utd,2-1,900\n2025-09-06,Home Town,Upby FC,1-1,"
    eastby, upby = club.look(text, "gates.csv").plan.lookalikes
    assert club.take(text, "gates.csv", merges={eastby: True, upby: False}) == [1, 1, 0, 0]
    assert club.stored(MATCHES).away.tolist() == ["Eastby United", "Upby", "Upby FC"]
    assert not club.look(text, "again.csv").plan.lookalikes


def test_clubs_that_met_are_never_offered(club):
    assert not club.look(
        HEADER + "2025-08-16,Dundee,Dundee FC,2-1,\n2025-08-16,Home Town,Upby,,"
    ).plan.lookalikes


def test_the_users_club_is_found_under_another_name(club):
    text = HEADER + "2025-08-16,Hometon Rovers,Eastby,2-1,900"
    assert [question.key for question in club.look(text).plan.open_questions] == ["own"]
    club.take(text, answers={"own": "Hometon Rovers"})
    assert club.stored(MATCHES).home.tolist() == ["Home Town"]


def test_a_new_squad_list_updates_namesakes_and_asks_about_the_missing(club):
    club.take("Name,Position,Pace\nJ. Williams,ST,70\nJ. Williams,CB,50\nAl Gone,GK,40")
    text = "Name,Position,Pace\nJ. Williams,CB,55\nJ. Williams,ST,70\nNew Boy,LW,80"
    assert "Al Gone" in club.look(text).plan.open_questions[0].text
    assert club.take(text, answers={"missing": "left"}) == [1, 1, 1, 0]
    players = club.stored(PLAYERS)
    assert players.pace.tolist() == [70, 55, 40, 80]
    assert players.name[players.left.notna()].tolist() == ["Al Gone"]


def test_the_same_squad_list_does_not_ask_twice(club):
    club.take("Name,Pace\nAna,70\nBo,60")
    club.take("Name,Pace\nAna,70", answers={"missing": "stay"})
    assert not club.look("Name,Pace\nAna,71").plan.open_questions


def test_a_list_to_scout_leaves_the_squad_alone(club):
    club.take("ID,Name,Pace\n7,Ana,70")
    club.take("ID,Name,Club,Pace\n7,Ana,Aby,72\n8,Bo,Bby,60", "market.csv")
    assert club.stored(PLAYERS)[["pool", "pace"]].to_numpy().tolist() == [["squad", 72], ["scouted", 60]]


def test_a_renamed_line_is_offered_and_keeps_its_history(club):
    club.take("Line,Jun 2025,Jul 2025,Aug 2025\nGate money,5,6,7\nWages,1,2,3")
    assert club.take("Line,Jul 2025,Aug 2025,Sep 2025\nTicket sales,6,7,8\nWages,2,3,4") == [2, 0, 4, 0]
    assert club.stored(LEDGER).groupby("indicator").value.sum().to_dict() == {"Ticket sales": 26, "Wages": 10}


def test_the_first_squad_list_sets_the_scale_and_the_summary_names_what_is_lost(club):
    text = "Name,Plays,Wage,Pace,Mobile\nAna,Up front,€300,7,none yet"
    assert [line.text for line in club.look(text).summaries[0].lines] == [
        "1 player.",
        "Not imported: the column “Mobile”.",
        "Amounts in € are stored as GBP, without being converted.",
    ]
    club.take(text)
    assert (Club(club.desk).document(Judging).scale, club.stored(PLAYERS).positions.iloc[0]) == (10, "ST")


def test_votes_with_and_without_the_clubs_name_are_the_same(club):
    club.take("Date,Mood,Votes\n2025-09-13,Good,3")
    text = "Date,Club,Mood,Votes\n2025-09-13,Home Town,Good,4\n2025-09-13,Eastby,Good,9"
    assert club.take(text, "b.csv", lambda source: source.answered("second_poll", "same")) == [1, 1, 0, 0]
    assert club.stored(VOTES).votes.tolist() == [4, 9]


def test_every_sheet_of_a_workbook_is_read_and_notes_are_passed_over(club):
    with pd.ExcelWriter(club.folder / "club.xlsx") as book:
        pd.DataFrame({"Read me": ["Kept by the secretary"]}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame({"Club": ["Eastby"], "Capacity": [900]}).to_excel(
            book, sheet_name="Grounds", startrow=30, startcol=9
        )
        pd.DataFrame({"Line": ["Gate"], "Jul": [5], "Aug": [6]}).to_excel(
            book, sheet_name="2024-25", index=False
        )
        pd.DataFrame({"Line": ["Gate"], "Jul": [7], "Aug": [8]}).to_excel(
            book, sheet_name="Budget 2024-25", index=False
        )
    opened = open_files(
        Club(club.desk), dict.fromkeys([club.folder / "club.xlsx", club.folder / "gone.csv"], "")
    )
    assert "gone.csv could not be opened" in opened.refusals[0]
    club.desk.apply(to_edit(preview(Club(club.desk), Choices(opened.sources)).plan))
    assert club.stored(GROUNDS).capacity.tolist() == [900]
    assert club.stored(LEDGER)[["value", "budget"]].to_numpy().tolist() == [[5, 7], [6, 8]]


def test_a_header_picked_by_hand_is_remembered(club):
    text = "Name,Age,Position\nPlayer,Shirt,Pace\nAna,9,70\nBo,10,60"
    club.take(text, change=lambda source: source.with_header(1))
    club.refresh(text + "\nCy,11,50")
    assert club.stored(PLAYERS).pace.tolist() == [70, 60, 50]
    club.take(text, change=lambda source: source.with_header(0), answers={"missing": "stay"})
    assert club.look(text).plan.choices.sources[0].found.layout.at == 0


@pytest.mark.parametrize(("name", "count"), [("Natasha Green", 1), ("Tash Cole", 1), ("Amy Green", 2)])
def test_a_corrected_name_is_the_same_player_but_a_twin_is_not(club, name, count):
    text = "Name,Pos,DOB\n{},ST,2001-03-14"
    club.take(text.format("Tash Green"))
    club.take(text.format(name), answers={"missing": "stay"})
    assert club.stored(PLAYERS).name.tolist() == ["Tash Green", name][-count:]


def test_one_player_on_two_sheets_of_a_workbook_is_one_player(club):
    with pd.ExcelWriter(club.folder / "team.xlsx") as book:
        squad = {
            "Name": ["Ana Cole (c)", "Bo Lind", "Al Day", "Amy Day"],
            "Position": ["ST", "GK", "CB", "CM"],
        }
        pd.DataFrame(squad).to_excel(book, sheet_name="Squad", index=False)
        wages = {"Player": ["Ana Cole", "B. Lind", "A. Day"], "Weekly wage": [90, 70, 50]}
        pd.DataFrame(wages).to_excel(book, sheet_name="Wages", index=False)
    found = preview(
        Club(club.desk), Choices(open_files(Club(club.desk), {club.folder / "team.xlsx": ""}).sources)
    )
    assert [question.text for question in found.plan.open_questions] == ["Who is “A. Day”?"]
    squad, wages = found.plan.choices.sources
    found = preview(Club(club.desk), Choices((squad, wages.answered("who:A. Day", "Amy Day"))))
    assert [found.sources[number].tally.added for number in (0, 1)] == [4, 0]
    club.desk.apply(to_edit(found.plan))
    wages = club.stored(PLAYERS).set_index("name").wage.dropna()
    assert wages.to_dict() == {"Ana Cole": 90, "Bo Lind": 70, "Amy Day": 50}


def test_a_league_table_is_stored_under_the_names_of_the_fixtures(club):
    club.take(HEADER + "2025-08-16,Home Town,Manchester City,2-1,900")
    club.take(
        "Pos,Team,P,W,D,L,Pts\n1,Home Town FC,2,2,0,0,6\n2,Man City,2,1,0,1,3\n3,Upby,2,0,0,2,0", "table.csv"
    )
    assert club.stored(PASTED_TABLES).club.tolist() == ["Home Town", "Manchester City", "Upby"]


def test_a_division_that_two_sheets_name_differently_stays_one(club):
    header = "Date,Home,Away,Competition\n"
    club.take(header + "2025-08-16,Home Town,Eastby,North One\n2025-08-23,Westby,Home Town,North One")
    club.take(header + "2025-08-16,Home Town,Eastby,League\n2025-08-30,Home Town,Upby,League", "gates.csv")
    assert club.stored(MATCHES).competition.tolist() == ["North One"] * 3


def test_an_initial_does_not_replace_a_first_name(club):
    club.take("Name,Pos,DOB\nTash Green,ST,2001-03-14")
    assert club.take("Name,Pos,DOB\nT. Green,ST,2001-03-14") == [0, 0, 1, 0]


def test_a_match_from_format_1_knows_its_sheet_and_moves_when_that_is_corrected(tmp_path):
    path = shutil.copyfile(
        Path(__file__).parents[1] / "storage" / "formats" / "1.club", tmp_path / "old.club"
    )
    with closing(sqlite3.connect(path)) as db, db:
        query = """SELECT matches.id, date, h.name, a.name, home_goals, away_goals FROM matches
            JOIN clubs h ON h.id = home_id JOIN clubs a ON a.id = away_id ORDER BY date LIMIT 4"""
        rows = pd.DataFrame(db.execute(query), columns=["id", *MATCHES.names[:5]]).set_index("id")
        said = {"document": "import rows", "ids": rows.index.tolist(), "columns": rows.to_dict("list")}
        db.execute(
            "INSERT INTO documents (kind, key, body) VALUES ('import rows', 'matches: sheet.csv', ?)",
            [json.dumps(said)],
        )
    with closing((desk := open_club(path)).file):
        assert origins(Club(desk), MATCHES).sheet[rows.index].tolist() == ["sheet.csv"] * 4
        rows.loc[rows.index[0], "date"] = f"{pd.Timestamp(rows.date.iloc[0]) - pd.Timedelta(days=7):%Y-%m-%d}"
        assert Importer(desk, tmp_path).take(rows.to_csv(index=False)) == [0, 1, 3, 0]


def test_a_league_table_imported_again_is_already_there(club):
    table = "Team,P,W,D,L,Pts\nHome Town,2,2,0,0,6\nEastby,2,1,0,1,3\nUpby,2,0,0,2,0"
    assert club.take(table) == [3, 0, 0, 0]
    assert club.take(table, "copy.csv") == [0, 0, 3, 0]
    assert club.take(table.replace("2,2,0,0,6", "3,3,0,0,9")) == [3, 0, 0, 0]
    assert club.stored(PASTED_TABLES).points.tolist() == [9, 3, 0]


def test_last_seasons_table_is_not_stored_as_todays(club):
    days = [pd.Timestamp.today().date() + pd.Timedelta(days=n) for n in (-14, -7, 7, 14)]
    games = ["Home Town,Aby,1-0", "Bby,Home Town,0-0", "Aby,Home Town,", "Home Town,Bby,"]
    club.take(
        "Date,Home,Away,Score,Type\n" + "".join(f"{d},{g},League\n" for d, g in zip(days, games, strict=True))
    )
    table = "Pos,Team,P,W,D,L,Pts\n1,Home Town,4,4,0,0,12\n2,Aby,4,2,0,2,6\n3,Bby,4,0,0,4,0"
    assert club.asked(table, "table.csv") == {"finished": "leave"}
    assert club.take(table, "table.csv")[0] == 0
    assert club.take(table, "table.csv", answering(finished="keep"))[0] == 3
