import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import rows_of_season
from manager_desk.records import opening
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from manager_desk.records.seasons.tables import DEDUCTIONS, PASTED_TABLES
from tests.invented_league import CALENDARS, invented_seasons

RULES = {
    "points_for_win": 2,
    "tie_breakers": ["head to head", "difference"],
    "promotion_places": 1,
    "play_off_places": 4,
    "relegation_places": 2,
}


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("formats") / "1.club", tmp_path))


def test_every_seasons_labels_settings_deductions_and_tables_are_kept(format_1):
    with closing(sqlite3.connect(format_1)) as db:
        labels = db.execute("SELECT season, competition, kind, tier FROM matches ORDER BY id").fetchall()
        settings = db.execute("SELECT key, body FROM documents WHERE kind = 'season'").fetchall()
        hung = {
            table: dict(db.execute(f"SELECT season, sum(points) FROM {table.name} GROUP BY season"))
            for table in (DEDUCTIONS, PASTED_TABLES)
        }
    with closing((desk := opening.open_club(format_1)).file):
        club = Club(desk)
        stored = club.stored(MATCHES)[["season", "competition", "kind", "tier"]]
        assert list(stored.itertuples(index=False, name=None)) == labels
        assert settings and all(hung.values())
        for name, body in settings:
            assert (
                season_settings(club, name).rules.play_off_places
                == json.loads(body)["rules"]["play_off_places"]
            )
        for table, points in hung.items():
            assert {name: rows_of_season(club, table, name).points.sum() for name in points} == points


def test_a_league_that_format_1_split_at_new_year_is_mended_and_keeps_what_hung_on_the_halves(format_1):
    league = invented_seasons(CALENDARS["Denmark"], seasons=2)
    started = {"rules": RULES, "division": "Elite", "tier": 1, "home_matches": 15, "begins": "2016-07-20"}
    with closing(sqlite3.connect(format_1, isolation_level=None)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        for table in ("matches", "deductions", "pasted_tables", "documents WHERE kind = 'season'"):
            db.execute(f"DELETE FROM {table}")
        names = dict(zip(league.home.unique(), db.execute("SELECT id FROM clubs").fetchall(), strict=False))
        rows = [(str(day.date()), *names[home], *names[away]) for day, home, away, _ in league.to_numpy()]
        db.executemany("INSERT INTO matches (date, home_id, away_id) VALUES (?, ?, ?)", rows)
        db.execute(
            "INSERT INTO deductions VALUES (1, '2015', 1, 3, '2015-03-01'), (2, '2015', 1, 6, '2015-10-01')"
        )
        for name, body in (("2015", {"rules": RULES}), ("Next", started)):
            db.execute(
                "INSERT INTO documents (kind, key, body) VALUES ('season', ?, ?)", [name, json.dumps(body)]
            )
    with closing((desk := opening.open_club(format_1)).file):
        club = Club(desk)
        assert club.stored(MATCHES).season.tolist() == league.season.tolist()
        for name, points in (("2014-15", 3), ("2015-16", 6)):
            assert rows_of_season(club, DEDUCTIONS, name).points.tolist() == [points]
            assert season_settings(club, name).rules.tie_breakers == ("head to head", "difference")
        following = season_settings(club, current_season(club))
        assert (following.division, following.tier, following.home_matches) == ("Elite", 1, 15)


def test_play_offs_that_format_1_kept_as_cup_ties_become_play_offs(format_1):
    ties = [("League Play-off SF", None), ("Champions League", "Play-off round")]
    with closing(sqlite3.connect(format_1, isolation_level=None)) as db:
        labels = {
            row: names
            for (row,), names in zip(db.execute("SELECT id FROM matches").fetchall(), ties, strict=False)
        }
        for row, names in labels.items():
            db.execute(
                "UPDATE matches SET kind = 'cup', competition = ?, round = ? WHERE id = ?", [*names, row]
            )
    with closing((desk := opening.open_club(format_1)).file):
        assert Club(desk).stored(MATCHES).kind[list(labels)].tolist() == ["play-off", "cup"]
