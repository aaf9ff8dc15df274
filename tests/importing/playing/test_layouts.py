"""One short season, as different clubs would keep it. Every way must come to the same record."""

import pandas as pd
import pytest

from manager_desk.queries.squad.record import loose_cards
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from tests.importing.playing.conftest import (
    DAYS,
    EVER_PRESENT,
    GOALS,
    GRID,
    NAMES,
    PLAYED,
    goals,
    grid,
    record,
    said,
)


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


def test_a_grid_of_cards_keeps_its_first_player(season):
    season.take("Discipline\nPlayer,Sutton (H),St Neots (A),Sutton (A)\nTom Ash,Y,,R\nKit Oak,,Y,")
    assert loose_cards(Club(season.desk))[["yellow", "red"]].sum().tolist() == [2, 1]
    assert record(season).empty


def test_a_misdated_row_meets_its_match_and_a_substitute_who_never_came_on_did_not_play(season):
    season.take(
        "Date,Opponent,Player,Start,Sub on\n10/8/25,Sutton,Ash,N,60\n"
        "15/8/25,St Neots,Oak,N,\n16/8/25,St Neots,Ash,Y,"
    )
    assert record(season).index.tolist() == [(DAYS[0], "Tom Ash"), (DAYS[1], "Tom Ash")]
