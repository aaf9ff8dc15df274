import pandas as pd

from manager_desk.controllers.overview.agenda import agenda
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from tests.invented_books import US

DAY = pd.Timestamp("2021-01-02")


def test_the_last_result_tells_who_won_a_shoot_out(desk):
    match = {"date": DAY, "home": "Ash", "away": US, "home_goals": 1, "away_goals": 1}
    match |= {"kind": "cup", "decided": "penalties", "advanced": US}
    desk.as_of = DAY.date()
    desk.apply(Edit("Add", lambda change: change.add(MATCHES, [match])))
    (last,) = agenda(Club(desk)).fixtures
    assert (last.value, last.note) == ("D 1–1", f"{US} won on penalties")
