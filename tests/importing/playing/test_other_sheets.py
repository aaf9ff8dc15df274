"""Registers, contracts and totals, and sheets that only resemble a playing record."""

import pytest

from manager_desk.records.appearances import APPEARANCES, SCORERS, SEASON_TOTALS
from manager_desk.records.players import PLAYERS
from manager_desk.records.training import TRAINING
from manager_desk.sheets.writing import save_table
from tests.importing.playing.conftest import GRID, grid, said, with_scorers


@pytest.mark.parametrize(
    ("title", "cell"), [("Availability", "Y"), ("Match fees", "5"), ("Season", "£5"), ("", "5")]
)
def test_other_grids_of_players_are_not_appearances(season, title, cell):
    sheet = grid(f"{title}\nPlayer,09/08/2025,16/08/2025,06/09/2025", cell, ",,", ",,", ",,")
    assert not season.look(sheet).plan.readings


@pytest.mark.parametrize(
    "sheet",
    [
        "No,Name,Type,Expires\n1,Pat Day,Adult,31/05/2026\n2,Jo Lee,Youth,31/05/2026\n"
        "3,Al Lee,Adult,31/05/2026",
        "Name,Value,Contract ends\nAcme Ltd,5000,31/05/2026\nBob's Cars,500,31/05/2027",
    ],
)
def test_members_and_sponsors_are_neither_players_nor_accounts(club, sheet):
    assert club.look(sheet).plan.choices.sources[0].found.table is None


@pytest.mark.parametrize(
    ("sheet", "table"),
    [
        ("Date,Opponent,H/A,Result,Poss,Formation\n9 Aug 2025,Eastby,H,W 1-0,44,4-4-2", "matches"),
        ("Player,Pace,Attitude,Work rate,Nous\nAl Fox,70,90,90,90\nBo Lind,55,90,80,90", "players"),
        ("Name,Position,Pace\nAl Fox,CB,55\nBo Lind,ST,70\nCy Day,ST,90", "players"),
    ],
)
def test_figures_that_resemble_minutes_are_no_appearances(club, sheet, table):
    assert [each.table.name for each in club.look(sheet).plan.comparisons] == [table]


@pytest.mark.parametrize(
    "register",
    [
        "Name,05/08/2025,12/08/2025,14/08/2025,%\nTom Ash,Y,Y,Late,100\nSmith,Y,Work,N,33\n",
        "Training 2025/26\nPlayer,5 Aug,12 Aug,14 Aug,Total\nAsh,✓,✓,✓,3\nSmith,✓,W,x,1\n",
        "Player,Tue 5/8/25,Tue 12/8/25,Thu 14/8/25\nAsh,x,x,x\nSmith,x,,\n",
        "Name,8/5/2025,8/12/2025,8/14/2025\nAsh,Y,Y,Y\nSmith,Y,N,N\n",
        "Name,45874,45881,45883\nAsh,Y,Y,Y\nSmith,Y,N,N\n",
        "Player,2025-08-05,2025-08-12,2025-08-14\nAsh,1,1,1\nSmith,1,0,0\n",
        "Date,Name,Present\n"
        + "".join(f"{day} Aug 2025,Ash,P\n{day} Aug 2025,Smith,{'AP'[day == 5]}\n" for day in (5, 12, 14)),
    ],
)
def test_a_training_register(season, register):
    assert "not its total" not in said(season.look(register))
    season.take(register)
    rows = season.stored(TRAINING).sort_values(["player", "date"])
    assert rows.player.tolist() == ["John Smith"] * 3 + ["Tom Ash"] * 3
    assert rows.attended.tolist() == [True, False, False, True, True, True]
    assert set(rows.reason.dropna()) <= {"Work"}


@pytest.mark.parametrize(
    "table", [APPEARANCES, SCORERS, TRAINING, SEASON_TOTALS], ids=lambda table: table.name
)
def test_an_export_imports_again_unchanged(season, table):
    season.take(with_scorers("Smith, og", "Taylor", ""), "site.csv")
    season.take(GRID, "apps.csv")
    season.take("Name,2025-08-05,2025-08-12\nTom Ash,Y,Work\nSmith,Y,N\n", "register.csv")
    season.take("Season,Player,Apps,Goals\n2024/25,Smith,12,3\n", "totals.csv")
    before = season.stored(table)[table.names].reset_index(drop=True)
    save_table(table, before, season.folder / "export.csv")
    text = (season.folder / "export.csv").read_text(encoding="utf-8-sig")
    assert season.take(text) == [0, 0, len(before), 0]
    season.edit(lambda change: change.delete(table, change.read(table).index))
    season.take(text, "other.csv")
    assert season.stored(table)[table.names].reset_index(drop=True).equals(before)


def test_a_register_can_be_corrected_to_a_no(season):
    for mark in "YN":
        season.take(f"Name,2025-08-05,2025-08-12\nTom Ash,Y,{mark}\nSmith,Y,N\n")
    assert season.stored(TRAINING).attended.sum() == 2


def test_contracts_join_their_players_and_ask_nothing_about_the_others(season):
    season.take(
        "Player,No,Foot,Type,Weekly wage,Weeks paid,Appearance £,Goal bonus,Value,Contract ends\n"
        'J. Smith,9,L,Contract,220,40,20,10,"£5,000",May 2027\n'
        "Ash,1,Right,Loan (Eastby) to 16/01/27,0,,,,,\nOak,4,Both,Non-contract,50,38,,,,2026/27\n"
    )
    players = season.stored(PLAYERS).set_index("name")
    terms = ["shirt", "foot", "status", "wage", "weeks_paid", "appearance_money", "goal_money", "value"]
    assert players.loc["John Smith", terms].tolist() == [9, "left", "contract", 220, 40, 20, 10, 5000]
    ends = players.contract_ends.dropna().astype("str").to_dict()
    assert ends == {"Tom Ash": "2027-01-16", "Kit Oak": "2027-06-30", "John Smith": "2027-05-31"}
    assert len(players) == 12


@pytest.mark.parametrize(
    "totals",
    [
        "2024-2025 Stats\n,,,Playing Time,Playing Time,Playing Time,Performance,Per 90 Minutes\n"
        'Player,Pos,Age,MP,Starts,Min,Gls,Gls\nJohn Smith,FW,23-058,15,12,"1,104",7,0.57\n'
        "Squad Total,,,20,220,1800,7,1",
        "Season 2024/25\nName,Apps,Goals\nSmith,12 (3),7\n",
        "Season,Player,Apps,Sub,Goals\n2024/25,J Smith,12,3,7\n",
    ],
)
def test_season_totals(season, totals):
    season.take(totals, answers={"missing": "stay"})
    rows = season.stored(SEASON_TOTALS)[["season", "player", "played", "starts", "goals"]]
    assert rows.to_numpy().tolist() == [["2024-25", "John Smith", 15, 12, 7]]
