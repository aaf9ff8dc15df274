import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from manager_desk.records.attendance import OWN_CROWDS
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from manager_desk.records.team_sheets import TEAM_SHEETS

FORMAT_1 = Path(__file__).parents[1] / "storage" / "formats" / "1.club"
ENTRIES = """
    DELETE FROM own_crowds;
    DELETE FROM team_sheets;
    INSERT INTO own_crowds (match_id, own, reason) SELECT min(id), 500, 'Derby' FROM matches;
    INSERT INTO team_sheets (match_id, formation, place) SELECT min(id), '4-4-2', 'GK' FROM matches;
"""


def test_an_undated_figure_or_sheet_for_a_past_match_is_known_from_that_match(tmp_path):
    path = shutil.copyfile(FORMAT_1, tmp_path / "old.club")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(ENTRIES)
    desk = open_club(path)
    with closing(desk.file):
        club = Club(desk)
        day = club.matches.date[club.stored(OWN_CROWDS).match_id.item()].date()
        for as_of, count in ((day, 1), (day - timedelta(days=1), 0)):
            desk.as_of = as_of
            assert len(club.table(OWN_CROWDS)) == len(club.table(TEAM_SHEETS)) == count
