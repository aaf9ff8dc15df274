"""Bookings and sendings-off that a log of results lists by name."""

import re

import pandas as pd
import pytest

from manager_desk.queries.squad.availability import open_absences
from manager_desk.queries.squad.match_record import record_draft
from manager_desk.queries.squad.totals import squad_totals
from manager_desk.records.appearances import APPEARANCES, store_record
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.opening import open_club
from manager_desk.sheets.cells.cards import read_carded
from tests.importing.conftest import table

OTHERS = ["Abel", "Bell", "Cole", "Dunn", "Egan", "Frost", "Grant", "Hart", "Ince", "King"]
SQUAD = table("Name,Position", [(name, "CM") for name in ("Dan Smith", "Josh Smith", *OTHERS)])
DAYS = [f"{day:%Y-%m-%d}" for day in pd.date_range("2025-08-09", periods=5, freq="7D")]
MATCHES = [(day, f"{letter}ton", "H", "W 1-0") for day, letter in zip(DAYS, "BCDEF", strict=True)]
SHIRTS = ",".join(map(str, range(1, 12)))
ELEVEN = ("Dan Smith", *OTHERS)


def cards(smith):
    return [(f"{smith} 67'", "-"), (f'"{smith}, Bell (dissent)"', "King"), *[(smith, "None")] * 3]


def log(headers, cells):
    rows = [(*match, *more) for match, more in zip(MATCHES, cells, strict=True)]
    return table(f"Date,Opponent,H/A,Result,{headers}", rows)


MIXED = ["D. Smith (Y)", "D. Smith YC; Bell booked; King sent off", *["Y: D. Smith"] * 3]
LAYOUTS = {
    "one column": {"log.csv": log("Cards", [(cell,) for cell in MIXED])},
    "one column of bookings": {"log.csv": log("Bookings", [(cell,) for cell in MIXED])},
    "no line-ups": {"log.csv": log("Booked,Sent off", cards("D. Smith"))},
    "line-ups apart": {
        "log.csv": log("Yellow cards,Red cards", cards("Smith")),
        "teams.csv": table(f"Date,{SHIRTS}", [(day, *ELEVEN) for day in DAYS]),
    },
    "one sheet": {"log.csv": log(f"{SHIRTS},Bookings,Reds", [(*ELEVEN, *each) for each in cards("Smith")])},
}
CARD_OF = {"Bell": r", Bell \(dissent\)|; Bell booked", "King": r"King$|; King sent off"}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_listed_cards_bring_bans_and_no_appearances_of_their_own(folder, layout):
    folder.drop({"squad.csv": SQUAD, **LAYOUTS[layout]})
    assert folder.drop({}) == "Nothing was new."
    desk = open_club(folder.club_file)
    desk.as_of = pd.Timestamp(DAYS[-1]).date()
    club = Club(desk)
    totals = squad_totals(club, None).set_index("player")
    assert totals.yellow[totals.yellow > 0].to_dict() == {"Dan Smith": 5, "Bell": 1}
    assert totals.red[totals.red > 0].to_dict() == {"King": 1}
    assert (
        totals.starts.sum() == totals.played.sum() == (55 if layout in ("line-ups apart", "one sheet") else 0)
    )
    assert open_absences(club).player_id.map(club.squad.name).tolist() == ["Dan Smith"]
    desk.file.close()


def test_cards_survive_a_match_being_saved_without_its_line_up(folder):
    folder.drop({"squad.csv": SQUAD, **LAYOUTS["no line-ups"]})
    desk = open_club(folder.club_file)
    day = pd.Timestamp(DAYS[1])
    (match,) = Club(desk).matches.loc[lambda matches: matches.date == day].index
    record = record_draft(Club(desk), match).record
    desk.apply(
        Edit("Save", lambda change: store_record(change, match, day, "Cton", record, has_line_up=False))
    )
    desk.file.close()
    rows = folder.stored(APPEARANCES)
    assert (rows.yellow.sum(), rows.red.sum(), rows.started.count()) == (6, 1, 0)


@pytest.mark.parametrize("cell", ["Yes", "Y", 2])
def test_a_column_without_names_gives_no_cards(folder, cell):
    folder.drop({"log.csv": log("Booked", [(cell,)] * 5)})
    assert folder.stored(APPEARANCES).empty


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        ("Smith (Y), Jones (R)", "Smith y, Jones r"),
        ("Smith (Y 45+2') Jones (red card, dissent)", "Smith y, Jones r"),
        ("Smith Y, Jones R", "Smith y, Jones r"),
        ("Y Smith, R Jones", "Smith y, Jones r"),
        ("Smith 🟨 Jones 🟥", "Smith y, Jones r"),
        ("Booked: Smith, Bell. Sent off: Jones and King", "Smith y, Bell y, Jones r, King r"),
        ("R. Smith (Y), R Jones yellow card, Bell R (Y)", "R. Smith y, R Jones y, Bell R y"),
        ("O'Connor (2Y), Hart-Davis Y/R", "O'Connor yyr, Hart-Davis yr"),
        ("Smith, Jones (R)", "Smith , Jones r"),
        ("None", ""),
    ],
)
def test_one_cell_gives_each_name_its_colour(cell, wanted):
    found = (f"{each.name} {''.join(colour[0] for colour in each.colours)}" for each in read_carded(cell))
    assert ", ".join(found) == wanted


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("player", "left"), [("Bell", (5, 1)), ("King", (6, 0))])
def test_a_card_that_is_taken_off_the_sheet_goes(folder, layout, player, left):
    folder.drop({"squad.csv": SQUAD, **LAYOUTS[layout]})
    folder.drop({"log.csv": re.sub(CARD_OF[player], "", LAYOUTS[layout]["log.csv"], flags=re.MULTILINE)})
    rows = folder.stored(APPEARANCES)
    assert (rows.yellow.sum(), rows.red.sum()) == left
    assert folder.drop({}) == "Nothing was new."


def scored_by(*names, header="Goals"):
    rows = [
        (day, name, 90, 1 if name == by else "")
        for day, by in zip(DAYS, names, strict=True)
        for name in ELEVEN
    ]
    return {"apps.csv": table(f"Date,Player,Minutes,{header}", rows)}


def goals(folder):
    return folder.stored(APPEARANCES).groupby("player").goals.sum().loc[lambda sums: sums > 0].to_dict()


def test_a_goal_that_is_moved_to_another_player_counts_once(folder):
    folder.drop({"squad.csv": SQUAD, **scored_by(*["Abel"] * 5)})
    folder.drop(scored_by(*["Abel"] * 4, "Bell"))
    assert goals(folder) == {"Abel": 4, "Bell": 1}
    assert folder.drop({}) == "Nothing was new."


def test_a_column_that_is_taken_off_the_sheet_wipes_nothing(folder):
    folder.drop({"squad.csv": SQUAD, **scored_by(*["Abel"] * 5)})
    folder.drop(scored_by(*[None] * 5, header="Remarks"))
    assert goals(folder) == {"Abel": 5}
