"""Lists of injuries, holidays and bans."""

from datetime import date

import pandas as pd
import pytest

from manager_desk.queries.squad.availability import availability, banned_by_hand, open_absences
from manager_desk.records.absence_lists import LISTED_ABSENCES
from manager_desk.records.absences import clear_absence, confirm_ban
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS
from tests.importing.conftest import answering

SQUAD = "Name,Position\nDan Smith,GK\nJosh Smith,CB\nAl Fox,CM\nKit Oak,ST"


def on(days, form="%Y-%m-%d"):
    return f"{pd.Timestamp(date.today()) + pd.Timedelta(days=days):{form}}"


def listed(club):
    """Each absence, with its days counted from today."""
    rows = club.stored(LISTED_ABSENCES)
    for name in ("since", "back"):
        rows = rows.assign(**{name: (rows[name] - pd.Timestamp(date.today())).dt.days})
    return [tuple(None if pd.isna(cell) else cell for cell in row) for row in rows.to_numpy()]


def out_now(club):
    now = Club(club.desk)
    return sorted(open_absences(now).player_id.map(now.squad.name))


@pytest.fixture
def squad(club):
    club.take(SQUAD, "squad.csv")
    return club


DMY = "%d/%m/%Y"
LAYOUTS = {
    "due back": f"Player,Problem,Out since,Due back,Physio\nFox,Dead leg,{on(-13, DMY)},{on(15, DMY)},Ice",
    "no years": f"Name,Injury,Date,Expected return\nA. Fox,Ribs,{on(-13, '%d %b')},{on(15, '%d %b')}",
    "last day": f"Injuries\nPlayer,From,To\nAl Fox,{on(-13)},{on(14)}",
    "length": f"Player,Injury,Date injured,Out for\nAl Fox,Hip,{on(-13)},3-4 weeks",
    "weeks": f"Player,Injury,Date injured,Weeks out\nAl Fox,Hip,{on(-13)},4",
    "any header": f"Injured\nWho,Problem,Since,Expected back\nAl Fox,Groin,{on(-13)},{on(15)}",
    "any start": f"Treatment room\nWho,Problem,Done on,Back\nAl Fox,Groin,{on(-13)},3-4 wks",
    "other days": f"Player,Injury,D.O.B.,Next scan,When,Back\nFox,Hip,2001-02-03,{on(2)},{on(-13)},{on(15)}",
    "returned": f"Player,Injury,From,Due back,Returned\nFox,Hip,{on(-13)},{on(40)},{on(15)}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_injury_however_it_is_written(squad, layout):
    squad.take(LAYOUTS[layout], change=answering(dates="dmy"))
    assert listed(squad) == [("Al Fox", "injured", -13, 15, None)]
    assert out_now(squad) == ["Al Fox"]
    assert squad.take(LAYOUTS[layout], change=answering(dates="dmy")) == [0, 0, 1, 0]


def test_each_row_has_its_own_reason_and_end(squad):
    day = on(3)
    squad.take(
        f"Player,Reason,From,Due back\nFox,Wedding,{day},\nOak,Flu,{day},TBC\n"
        f"Dan Smith,Suspended,{day},3 games\nJosh Smith,Car trouble,{day},{on(9)}\nNo One,Knee,{day},",
        "Unavailable.csv",
    )
    assert listed(squad) == [
        ("Al Fox", "away", 3, 4, None),
        ("Kit Oak", "ill", 3, None, None),
        ("Dan Smith", "suspended", 3, None, 3),
        ("Josh Smith", "out", 3, 9, None),
    ]


@pytest.mark.parametrize(
    ("title", "since", "back", "reason"),
    [
        ("Injured / unavailable", -2, on(9), "out"),
        ("Injured / unavailable", -2, "", "injured"),
        ("Injured", -2, on(9), "injured"),
        ("Injured", 3, on(9), "out"),
    ],
    ids=["mixed list", "no end", "injuries only", "still to come"],
)
def test_an_unknown_reason_is_not_always_an_injury(squad, title, since, back, reason):
    squad.take(f"{title}\nPlayer,Problem,Since,Expected back\nFox,Skiing,{on(since)},{back}")
    assert squad.stored(LISTED_ABSENCES).reason.tolist() == [reason]


@pytest.mark.parametrize(
    "bans",
    [
        f"\nSuspensions\nWho,Offence,From,Games,Notes\nKit Oak,Violent conduct,{on(5)},3,",
        f"Bans\nPlayer,Reason,Starts,Matches\nKit Oak,Dissent,{on(5)},3",
        f"\nSuspended\nKit Oak,Dissent,{on(5)},3 games,",
        f"\nSuspended\nWho,Problem,Done on,Back,Notes\nKit Oak,Dissent,{on(5)},3 games,",
    ],
    ids=["own header", "no gap", "heading alone", "same header"],
)
def test_bans_under_the_injuries(squad, bans):
    sheet = f"Injuries\nWho,Problem,Done on,Back,Notes\nAl Fox,Groin,{on(-13)},{on(15)},Ice\n{bans}"
    both = [("Al Fox", "injured", -13, 15, None), ("Kit Oak", "suspended", 5, None, 3)]
    squad.take(sheet)
    assert listed(squad) == both
    squad.refresh(sheet)
    assert listed(squad) == both


def test_a_physios_invoices_are_no_absences(squad):
    squad.take(f"Physio\nSupplier,Details,Date,Due,Amount\nAl Fox,Tape,{on(-9)},{on(9)},-40")
    assert listed(squad) == []


@pytest.mark.parametrize(("confirmed", "to_serve"), [(1, [3]), (2, [2, 3])])
def test_a_listed_ban_replaces_one_that_was_saved_at_the_suggested_length(squad, confirmed, to_serve):
    day = pd.Timestamp(on(-2))
    row = {"date": day, "player": "Al Fox", "minutes": 30, "yellow": 0, "red": 1}
    squad.edit(lambda change: change.add(APPEARANCES, [row]))
    fox = int(squad.stored(PLAYERS).query("name == 'Al Fox'").index[0])
    squad.desk.apply(confirm_ban(fox, day, confirmed))
    squad.take(f"Player,Reason,From,Due back\nFox,Suspended,{on(0)},3 games", "Unavailable.csv")
    now = Club(squad.desk)
    assert sorted(open_absences(now).still_to_serve) == to_serve
    assert banned_by_hand(now, day) == {fox}


def test_a_ban_dated_by_its_offence_is_not_served_in_that_match(squad):
    row = {"date": pd.Timestamp(on(-2)), "player": "Al Fox", "minutes": 30, "yellow": 0, "red": 1}
    squad.edit(lambda change: change.add(APPEARANCES, [row]))
    squad.take(f"Suspensions\nPlayer,Offence,Date,Games\nFox,Violent conduct,{on(-2)},3")
    assert open_absences(Club(squad.desk)).still_to_serve.tolist() == [3]


def test_the_match_in_which_a_player_was_hurt_was_not_missed(squad):
    row = {"date": pd.Timestamp(on(-2)), "player": "Al Fox", "minutes": 30}
    squad.edit(lambda change: change.add(APPEARANCES, [row]))
    squad.take(f"Player,Injury,Date\nFox,Knee,{on(-2)}")
    assert availability(Club(squad.desk)).rules_out.tolist() == [[False, True]]


def test_namesakes_are_asked_about(squad):
    assert squad.asked("Player,Injury\nSmith,Knee\nOak,Calf") == {"who:Smith": None}


@pytest.mark.parametrize("later", ["Oak,Calf,Out", "Fox,Knee,Fit\nOak,Calf,Out"], ids=["gone", "marked fit"])
def test_the_list_follows_its_sheet(squad, later):
    squad.take("Player,Injury,Status\nFox,Knee,Out\nDan Smith,Back,Out")
    assert out_now(squad) == ["Al Fox", "Dan Smith"]
    squad.refresh(f"Player,Injury,Status\n{later}")
    assert out_now(squad) == ["Kit Oak"]


def test_when_the_last_player_is_marked_fit_nobody_is_out(squad):
    squad.take("Player,Injury,Status\nFox,Knee,Out")
    squad.refresh("Player,Injury,Status\nFox,Knee,Fit")
    assert out_now(squad) == []


def test_a_setback_takes_away_the_day_of_return(squad):
    sheet = f"Player,Injury,From,Due back\nFox,Knee,{on(-20)},"
    squad.take(sheet + on(-1))
    assert out_now(squad) == []
    squad.refresh(sheet + "TBC")
    assert out_now(squad) == ["Al Fox"]


def test_an_absence_that_was_cleared_here_stays_cleared(squad):
    sheet = f"Player,Injury,From\nFox,Knee,{on(-20)}"
    squad.take(sheet)
    squad.desk.apply(clear_absence(squad.stored(LISTED_ABSENCES).index[0], date.today()))
    squad.refresh(f"{sheet}\nOak,Calf,{on(-2)}")
    assert out_now(squad) == ["Kit Oak"]


@pytest.mark.parametrize(("played", "out"), [(-20, ["Al Fox"]), (-6, [])])
def test_a_player_who_has_played_since_is_no_longer_injured(squad, played, out):
    squad.take(f"Player,Injury,From\nFox,Knee,{on(-20)}")
    row = {"date": pd.Timestamp(on(played)), "player": "Al Fox", "minutes": 30}
    squad.edit(lambda change: change.add(APPEARANCES, [row]))
    assert out_now(squad) == out


def test_a_list_of_cards_gives_its_bans_in_place_of_the_suggested_ones(squad):
    day = on(-2)
    squad.take(f"Date,Player,Card,Fine,Ban\n{day},Al Fox,Red,45,3 games\n{day},Kit Oak,Yellow,12,")
    assert open_absences(Club(squad.desk)).still_to_serve.tolist() == [3]


@pytest.mark.parametrize("healthy", ["", "None", "No", "-", "Fit"])
def test_a_squad_list_with_a_column_of_injuries_is_still_a_squad_list(club, healthy):
    rows = [f"{name},CM,2025-07-01,{healthy}" for name in ("Al Fox", "Kit Oak", "Bo Ash")]
    club.take("\n".join(["Name,Position,Start date,Injury", *rows, "Cy Elm,ST,2025-07-01,Knee"]))
    assert len(club.stored(PLAYERS)) == 4


def test_the_squad_and_its_injuries_come_in_together(folder):
    outcome = folder.drop({"injuries.csv": "Player,Injury\nFox,Knee\nOak,Calf", "squad.csv": SQUAD})
    assert folder.stored(LISTED_ABSENCES).player.tolist() == ["Al Fox", "Kit Oak"]
    assert "2 absences" in outcome
