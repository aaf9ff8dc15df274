"""Which player a name on a sheet stands for."""

from datetime import date, timedelta

import pytest

from manager_desk.controllers.importing.command import Options, import_sheets
from manager_desk.errors import DeskError
from manager_desk.importing.player_names import meant_by
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.players import PLAYERS
from tests.importing.conftest import answering
from tests.importing.playing.conftest import (
    DAYS,
    GOALS,
    GRID,
    NAMES,
    PLAYED,
    RESULTS,
    SCORED,
    SQUAD,
    goals,
    record,
    with_scorers,
)


def test_a_scorer_who_could_be_two_players_is_asked_about_but_holds_nothing_up(season):
    (question,) = season.look(SCORED).plan.comparisons[1].questions
    assert [*question.choices, question.answer] == ["Josh Taylor", "Ryan Taylor", "", ""]
    season.take(SCORED, "site.csv")
    assert goals(season)[DAYS[1], "Taylor"] == 1
    season.take(SCORED, "site.csv", answering(**{question.key: "Ryan Taylor"}))
    assert goals(season) == GOALS


def test_a_surname_from_years_ago_is_not_given_to_todays_player(season):
    season.take(with_scorers("Smith 2", "Oak", "").replace("9 Aug 2025", "9 Aug 2019"))
    assert goals(season) == {("2019-08-09", "Smith"): 2, (DAYS[1], "Kit Oak"): 1}


@pytest.mark.parametrize("header", ["Known as", "Nickname"])
def test_a_nickname_in_the_squad_list_is_known_on_every_other_sheet(club, header):
    nicknames = {"John Smith": "Smudger", "Ryan Taylor": "Big Tails / Tayls"}
    rows = "".join(f"{name},{nicknames.get(name, '')},CM,Works shifts\n" for name in NAMES)
    club.take(f"Player,{header},Position,Notes\n{rows}", "squad.csv")
    club.take(with_scorers("Smudger 2", "Tayls", ""), "results.csv")
    club.take(GRID.replace("Ryan Taylor", "Big Tails"), "apps.csv")
    club.take("Name,Wage\nSmudger,50\nKit Oak,40", "wages.csv", answers={"missing": "stay"})
    players = club.stored(PLAYERS).set_index("name")
    assert players.index.tolist() == NAMES
    assert players.notes["John Smith"] == "Known as Smudger; Works shifts"
    assert players.wage["John Smith"] == 50
    assert goals(club) == GOALS
    assert set(record(club).index) == PLAYED


def test_a_nickname_outlasts_the_notes_of_a_later_list(club):
    club.take("Player,Known as,Position\nJohn Smith,Smudger,CM\nKit Oak,,ST", "squad.csv")
    for note in ("Paid on Fridays", "Paid monthly"):
        club.take(f"Name,Wage,Notes\nJ. Smith,50,{note}\nKit Oak,40,{note}", "wages.csv")
        assert club.stored(PLAYERS).notes.tolist() == [f"Known as Smudger; {note}", note]


def test_one_list_may_have_a_player_by_name_and_by_nickname(club):
    club.take("Name,Position,Notes\nJohn Smith,CM,aka Smudger", "squad.csv")
    club.take(RESULTS, "results.csv")
    club.take(f"Date,Player,Minutes\n{DAYS[0]},Smudger,90\n{DAYS[1]},John Smith,90")
    assert set(record(club).index) == {(day, "John Smith") for day in DAYS[:2]}


TOTALS = "Season,Player,Apps,Goals\n2025-26,Adam Sykes,3,2\n2025-26,Kit Oak,3,1\n"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("has_squad", [True, False])
def test_a_leaver_whom_only_the_totals_name_in_full_is_one_player(club, has_squad, order):
    if has_squad:
        club.take(SQUAD, "squad.csv")
    for sheet in [(TOTALS, "totals.csv"), (with_scorers("Sykes 2", "Oak", ""), "results.csv")][::order]:
        club.take(*sheet)
    assert goals(club) == {(DAYS[0], "Adam Sykes"): 2, (DAYS[1], "Kit Oak"): 1}


def test_a_line_up_takes_a_leavers_name_from_the_totals(season):
    season.take(TOTALS, "totals.csv")
    season.take("Date,Player,Minutes\n2025-08-09,Sykes,90\n2025-08-09,Oak,90")
    assert season.stored(APPEARANCES).player.tolist() == ["Adam Sykes", "Kit Oak"]


@pytest.mark.parametrize(("year", "scorer"), [("2025-26", "Smith"), ("2023-24", "John Smith")])
def test_a_namesake_in_that_seasons_totals_leaves_the_scorer_open(season, year, scorer):
    season.take(TOTALS.replace("Sykes", "Smith").replace("2025-26", year), "totals.csv")
    season.take(with_scorers("Smith 2", "Oak", ""))
    assert goals(season)[DAYS[0], scorer] == 2


def test_one_player_under_two_spellings_of_a_list_is_one_player(club):
    club.take("Date,Player,Minutes\n2025-08-09,John Smith,90\n2025-08-16,J Smith,90\n2025-08-16,Al Fox,90")
    assert club.stored(APPEARANCES).player.tolist() == ["John Smith", "John Smith", "Al Fox"]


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
