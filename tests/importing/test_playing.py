"""One short season, as different clubs would keep it. Every way must come to the same record."""

from datetime import date, timedelta
from itertools import permutations

import pandas as pd
import pytest

from manager_desk.controllers.importing.command import Options, import_sheets
from manager_desk.errors import DeskError
from manager_desk.importing.player_names import meant_by
from manager_desk.queries.squad.record import own_appearances, scorer_rows
from manager_desk.records.appearances import APPEARANCES, SCORERS, SEASON_TOTALS
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.records.training import TRAINING
from manager_desk.sheets.writing import save_table
from tests.importing.conftest import answering

EVER_PRESENT = [
    "Tom Ash",
    "Ben Birch",
    "Cal Cedar",
    "Dev Elm",
    "Eli Fir",
    "Gus Hazel",
    "Ian Larch",
    "Kit Oak",
]
NAMES = [*EVER_PRESENT, "Josh Taylor", "Ryan Taylor", "John Smith", "Daniel O'Neill"]
SQUAD = "Name,Position\n" + "".join(f"{name},CM\n" for name in NAMES)
DAYS = ["2025-08-09", "2025-08-16", "2025-09-06"]
RESULTS = """Date,Opponent,H/A,Result
9 Aug 2025,Sutton Coldfield Town,H,W 2-0
16 Aug 2025,St Neots United,A,D 1-1
6 Sep 2025,Sutton Coldfield Town,A,L 0-1
"""
# Smith scores two and gives way to O'Neill after 70 minutes. Then Ryan Taylor scores, and Smith is booked.
GOALS = {("2025-08-09", "John Smith"): 2, ("2025-08-16", "Ryan Taylor"): 1}
PLAYED = {(day, name) for day in DAYS for name in NAMES[:11]} | {(DAYS[0], NAMES[11])}


def grid(top, full, smith, ryan, oneill, name=str):
    cells = {"John Smith": smith, "Ryan Taylor": ryan, "Daniel O'Neill": oneill}
    return top + "\n" + "".join(f"{name(each)},{cells.get(each, ','.join([full] * 3))}\n" for each in NAMES)


def initialled(name):
    return f"{name[0]}. {name.split()[1]}"


def turned(name):
    return '"{1}, {0}"'.format(*name.upper().split())


def listed(header, row):
    rows = []
    for day, name in sorted(PLAYED):
        minutes = {(DAYS[0], "John Smith"): 70, (DAYS[0], NAMES[11]): 20}.get((day, name), 90)
        booked = "Y" if (day, name) == (DAYS[1], "John Smith") else ""
        opponent = dict(zip(DAYS, ["Sutton (H)", "St Neots (A)", "Sutton (A)"], strict=True))[day]
        rows.append(row(day, opponent, name, minutes, GOALS.get((day, name), ""), booked))
    return "\n".join([header, *rows])


SURNAMES = ",".join(name.split()[1] for name in EVER_PRESENT)
ACROSS = f"{','.join(NAMES)}\n"
FULL = "90," * 9
DATED = listed("Date,Name,Mins,Goals,Cards", lambda day, _, *cells: ",".join(map(str, (day, *cells))))
WITH_MINUTES = {
    "minutes under dates without years": grid(
        "Player,09/08 Sutton (H),16/08 St (A),06/09 Sutton (A)", "90", "70 GG,90 Y,90", "90,90 G,90", "20,,"
    ),
    "opponents alone, and initials": grid(
        "Name,Sutton (H),St Neots Utd (A),Sutton (A)",
        "90",
        "70 (2),90 Y,90",
        "90,90 (1),90",
        "20,-,inj",
        initialled,
    ),
    "bare opponents, and surnames first": grid(
        ",Sutton,St Neots,SCT", "90", "70 2G,90 YC,90", "90,90 1G,90", "20,0,0", turned
    ),
    "ticks and substitutions": grid(
        "Player,9 Aug 2025,16 Aug 2025,6 Sep 2025", "X", "X off 70 GG,X Y,X", "X,X G,X", "sub 70,unused,"
    ),
    "symbols": grid("Player,v Sutton,at St Neots,at Sutton", "✓", "✓ ⚽⚽ ↓70,✓ 🟨,✓", "✓,✓ ⚽,✓", "↑70,,"),
    "a heading of four rows": grid(
        "First team 2025/26\nDate,9 Aug,16 Aug,6 Sep\n"
        "Opponent,Sutton,St Neots,Sutton\nH/A,H,A,A\nResult,2-0,1-1,0-1",
        *("90", "70 GG,90 Y,90", "90,90 G,90", "20,,"),
    ),
    "numbered matches": grid("Player,Match 1,Match 2,Match 3", "90", "70 GG,90 Y,90", "90,90 G,90", "20,,"),
    "three columns for each match": grid(
        ",09/08/2025,,,16/08/2025,,,06/09/2025,,\nPlayer,Min,G,YC,Min,G,YC,Min,G,YC",
        *("90,,", "70,2,,90,,1,90,,", "90,,,90,1,,90,,", "20,,,,,,,,"),
    ),
    "a column for each player": f"Date,Opponent,{ACROSS}09/08/2025,Sutton,{FULL}90,70 GG,20\n"
    f"16/08/2025,St Neots,{FULL}90 G,90 Y,\n06/09/2025,Sutton,{FULL}90,90,\nApps,,{'3,' * 11}1\n",
    "results beside a column for each player": f"Date,Opponent,H/A,Score,{ACROSS}"
    f"09/08/2025,Sutton Coldfield Town,H,W 2-0,{FULL}90,70 GG,20\n"
    f"16/08/2025,St Neots United,A,D 1-1,{FULL}90 G,90 Y,\n"
    f"06/09/2025,Sutton Coldfield Town,A,L 0-1,{FULL}90,90,\nGoals,,,,{'0,' * 9}1,2,0\n",
    "a column for each shirt": "Date,Opponent,1,2,3,4,5,6,7,8,9,10,11,Sub 1\n"
    f"09/08/2025,Sutton,{SURNAMES},J Taylor,R Taylor,Smith (2) (O'Neill 70),O'Neill\n"
    f"16/08/2025,St Neots,{SURNAMES},J Taylor,R Taylor (1),Smith (Y),O'Neill\n"
    f"06/09/2025,Sutton,{SURNAMES},J Taylor,R Taylor,Smith,\n",
    "the side in one cell": "Date,Opponent,Team,Subs\n"
    f'09/08/2025,Sutton,"{SURNAMES},J Taylor,R Taylor,Smith (2) (O\'Neill 70)",\n'
    f'16/08/2025,St Neots,"{SURNAMES},J Taylor,R Taylor (1),Smith (Y)",O\'Neill\n'
    f'06/09/2025,Sutton,"{SURNAMES},J Taylor,R Taylor,Smith",\n',
    "a list under each match's title": "\n\n".join(
        f"{title}\nPlayer,Mins,Goals,Yellow\n"
        + "\n".join(row[11:] for row in DATED.splitlines() if row.startswith(day))
        for day, title in zip(DAYS, ["Sutton (H)", "16 Aug 2025 at St Neots", "6/9/25"], strict=True)
    ),
    "a row for each appearance": DATED,
    "rows with opponents and no dates": listed(
        "Match,First name,Surname,Minutes,G,Yellow card",
        lambda _, opponent, name, *cells: ",".join(map(str, (opponent, *name.split(), *cells))),
    ),
    "rows in German": listed(
        "Datum;Spieler;Minuten;Tore;Gelb",
        lambda day, _, name, *cells: ";".join(map(str, (f"{pd.Timestamp(day):%d.%m.%Y}", name, *cells))),
    ),
}
WITHOUT_MINUTES = {
    "S for a start": grid("Player,Sutton (H),St Neots (A),Sutton (A)", "S", "S GG,S Y,S", "S,S G,S", "Sub,,"),
    "S for a substitute": grid("Player,Sutton (H),St Neots (A),Sutton (A)", "X", "XGG,XY,X", "X,XG,X", "S,,"),
    "ones": grid("Player,Sutton (H),St Neots (A),Sutton (A)", "1", "1 GG,1 Y,1", "1,1 G,1", "1,0,0"),
    "yes and no": grid("Player,Sutton (H),St Neots (A),Sutton (A)", "Y", "Y GG,Y,Y", "Y,Y G,Y", "Y,N,N"),
}


@pytest.fixture
def season(club):
    club.take(SQUAD, "squad.csv")
    club.take(RESULTS, "results.csv")
    return club


def record(club):
    rows = own_appearances(Club(club.desk))
    return rows[rows.played].assign(day=rows.date.astype("str")).set_index(["day", "player"])


def goals(club):
    rows = scorer_rows(Club(club.desk)).fillna({"player": "og"})
    return dict(zip(zip(rows.date.astype("str"), rows.player, strict=True), rows.goals, strict=True))


def with_scorers(*cells):
    return "".join(
        f'{line},"{cell}"\n' for line, cell in zip(RESULTS.splitlines(), ["Scorers", *cells], strict=True)
    )


def said(preview):
    return " ".join(line.text for summary in preview.summaries for line in summary.lines)


@pytest.mark.parametrize("layout", [*WITH_MINUTES, *WITHOUT_MINUTES])
def test_every_layout_gives_the_same_record(season, layout):
    sheet = (WITH_MINUTES | WITHOUT_MINUTES)[layout]
    summary = season.look(sheet).summaries[0]
    assert [line.text for line in summary.lines if line.tone in ("warning", "bad")] == []
    season.take(sheet)
    found = record(season)
    assert set(found.index) == PLAYED
    assert found.player_id.notna().all()
    assert goals(season) == GOALS
    if layout in WITH_MINUTES:
        assert found.minutes[found.minutes != 90].to_dict() == {
            (DAYS[0], NAMES[10]): 70,
            (DAYS[0], NAMES[11]): 20,
        }
        assert found.yellow[found.yellow > 0].to_dict() == {(DAYS[1], "John Smith"): 1}
    assert season.take(sheet)[:2] == season.take(sheet, "copy.csv")[:2] == [0, 0]
    assert [len(season.stored(table)) for table in (PLAYERS, MATCHES)] == [12, 3]


def test_shirt_numbers_say_who_started(season):
    rows = [f"{name},{n},{n},{n}" for n, name in enumerate(NAMES[:11], 1)]
    season.take("\n".join(["Player,Sutton (H),St Neots (A),Sutton (A)", *rows, f"{NAMES[11]},14,,"]))
    found = record(season)
    assert found.minutes.isna().all()
    assert found.index[found.started != 1].tolist() == [(DAYS[0], NAMES[11])]


def test_grids_of_ticks_goals_and_marks_make_one_record(season):
    top = "Player,Sutton (H),St Neots (A),Sutton (A)"
    season.take(grid(top, "x", "x,x,x", "x,x,x", "x,,"), "a.csv")
    season.take(grid(top, "", "2,,", ",1,", ",,"), "b.csv")
    season.take(grid(top, "6.5", "9,6,5", "7,8,6", "6,,"), "c.csv")
    assert set(record(season).index) == PLAYED
    assert goals(season) == GOALS
    assert record(season).rating[DAYS[0], "John Smith"] == 9


SCORED = with_scorers("Smith 2", "Taylor", "")
GRID = WITH_MINUTES["minutes under dates without years"].replace("/08", "/08/25").replace("/09", "/09/25")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_goals_from_scorers_and_from_a_grid_count_once_in_any_order(club, order):
    for at in (*order, *order):
        club.take((SQUAD, SCORED, GRID)[at], f"{at}.csv")
    assert goals(club) == GOALS
    assert club.stored(SCORERS).player.tolist() == ["John Smith", "Ryan Taylor"]
    assert sorted(club.stored(PLAYERS).name) == sorted(NAMES)


def test_a_scorer_who_could_be_two_players_is_asked_about_but_holds_nothing_up(season):
    (question,) = season.look(SCORED).plan.comparisons[1].questions
    assert [*question.choices, question.answer] == ["Josh Taylor", "Ryan Taylor", "", ""]
    season.take(SCORED, "site.csv")
    assert goals(season)[DAYS[1], "Taylor"] == 1
    season.take(SCORED, "site.csv", answering(**{question.key: "Ryan Taylor"}))
    assert goals(season) == GOALS


def test_corrected_scorers_replace_those_of_any_sheet(season):
    season.take(with_scorers("Ash, og", "Oak", ""), "site.csv")
    season.take(with_scorers("Smith 2, 88", "R. Taylor 4", ""), "log.csv")
    assert goals(season) == GOALS


def test_more_scorers_than_goals_are_refused_and_the_result_is_kept(season):
    assert "more scorers than" in said(season.look(with_scorers("Ash, Oak, Elm", "Oak", "")))
    season.take(with_scorers("Ash, Oak, Elm", "Oak", ""))
    assert goals(season) == {(DAYS[1], "Kit Oak"): 1}


def test_a_surname_from_years_ago_is_not_given_to_todays_player(season):
    season.take(with_scorers("Smith 2", "Oak", "").replace("9 Aug 2025", "9 Aug 2019"))
    assert goals(season) == {("2019-08-09", "Smith"): 2, (DAYS[1], "Kit Oak"): 1}


def test_one_player_under_two_spellings_of_a_list_is_one_player(club):
    club.take("Date,Player,Minutes\n2025-08-09,John Smith,90\n2025-08-16,J Smith,90\n2025-08-16,Al Fox,90")
    assert club.stored(APPEARANCES).player.tolist() == ["John Smith", "John Smith", "Al Fox"]


def test_a_list_of_goals(season):
    season.take(
        "Date,Opponent,Scorer,Minute\n9/8/25,Sutton,Smith,12\n"
        "9/8/25,Sutton,Smith,60\n16/8/25,St Neots,Ryan T,3"
    )
    assert goals(season) == GOALS


def test_a_corrected_grid_moves_a_goal_and_withdraws_an_appearance(season):
    season.take(GRID)
    season.take(GRID.replace("70 GG", "90 G").replace("Tom Ash,90", "Tom Ash,90 G").replace(",20,,", ",,,"))
    assert len(record(season)) == 33
    assert goals(season) == GOALS | {(DAYS[0], "John Smith"): 1, (DAYS[0], "Tom Ash"): 1}


def test_a_grid_is_proved_by_its_totals_and_by_the_scores(season):
    sheet = "Player,Sutton (H),St Neots (A),Apps,Goals\nTom Ash,90 G,90,2,1\nKit Oak,90 G,90 G,2,2\n"
    assert "Every player's appearances and goals agree" in said(season.look(sheet))
    assert "The goals agree with the scores of 2 matches." in said(season.look(sheet))
    wrong = said(season.look(sheet.replace("90 G,90,", "90 GG,90,")))
    assert "Tom Ash's goals add up to 2, but the sheet's total is 1." in wrong
    assert "the players have 3 goals, but the club scored 2." in wrong


def test_a_column_that_fits_no_match_is_named_and_left_out(season):
    sheet = "Player,Sutton (H),Nowhere (A)\nTom Ash,90,90\nKit Oak,90,90\n"
    assert "“Nowhere (A)”. No match of your club's fits" in said(season.look(sheet))
    assert season.take(sheet)[0] == 2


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


def test_a_grid_of_cards_keeps_its_first_player(season):
    season.take("Discipline\nPlayer,Sutton (H),St Neots (A),Sutton (A)\nTom Ash,Y,,R\nKit Oak,,Y,")
    assert record(season)[["yellow", "red"]].sum().tolist() == [2, 1]


def test_a_misdated_row_meets_its_match_and_a_substitute_who_never_came_on_did_not_play(season):
    season.take(
        "Date,Opponent,Player,Start,Sub on\n10/8/25,Sutton,Ash,N,60\n"
        "15/8/25,St Neots,Oak,N,\n16/8/25,St Neots,Ash,Y,"
    )
    assert record(season).index.tolist() == [(DAYS[0], "Tom Ash"), (DAYS[1], "Tom Ash")]


def test_a_column_for_each_scorer(season):
    season.take(
        "Date,Opponent,H/A,Score,Scorer 1,Scorer 2\n9/8/25,Eastby,H,2-0,Smith,Smith\n"
        "16/8/25,Westby,A,1-1,Ryan Taylor,"
    )
    assert goals(season) == GOALS


def test_a_namesake_is_told_by_the_other_rows_or_else_asked_about(season, tmp_path):
    top = "Player,Sutton (H),St Neots (A)\nTaylor,90,90\n"
    assert not season.look(top + "R. Taylor,90,\n").plan.open_questions
    (tmp_path / "apps.csv").write_text(top + "Oak,90,90\n")
    arguments = season.desk.file.path, [tmp_path / "apps.csv"]
    with pytest.raises(DeskError, match='--same "Taylor=Josh Taylor" or --same "Taylor=Ryan Taylor"'):
        import_sheets(*arguments, Options())
    assert import_sheets(*arguments, Options(same=[("Taylor", "Ryan Taylor")]))[0] == "Added 4 appearances."


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(
            (each, ["John Smith"])
            for each in ("J. Smith", "Smith", "SMITH, John", "John S", "Smith J", "JS", "John")
        ),
        *(
            (each, ["Daniel O'Neill"])
            for each in ("Daniel O Neill", "Dan O’Neill", "ONeill", "Daniel O'Neil")
        ),
        ("Taylor", ["Josh Taylor", "Ryan Taylor"]),
        *((each, []) for each in ("Joe Taylor", "K. Smith", "John Smithson", "Tom Nash")),
    ],
)
def test_whom_a_name_means(written, meant):
    assert meant_by(written, NAMES) == meant


def test_a_club_without_a_list_of_players_gains_one_and_a_later_list_fills_it_in(club):
    last, before = (date.today() - timedelta(days) for days in (7, 14))
    club.take(f"Player,{before},{last}\nAsh,90,90\nJ. Smith,90,64 G\n")
    club.take("Name,Position\nTom Ash,GK\nJohn Smith,ST\n", "squad.csv")
    assert club.stored(PLAYERS).name.tolist() == ["Tom Ash", "John Smith"]
    assert set(club.stored(APPEARANCES).player) == {"Tom Ash", "John Smith"}


def test_other_clubs_players_stay_out_of_the_squad(season):
    season.take("date,club,player,minutes\n2025-08-09,Home Town FC,Smith,90\n2025-08-09,Eastby,Smith,90\n")
    assert season.stored(APPEARANCES).player.tolist() == ["John Smith", "Smith"]
    assert len(record(season)) == 1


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
