"""Invented clubs of other sizes than the sample's."""

import shutil
from contextlib import closing

import numpy as np
import pandas as pd

from manager_desk.engine.tables import MARKS, MOODS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.opening import SAMPLE_CLUB
from manager_desk.records.players import PLAYERS
from manager_desk.records.profile import Profile
from manager_desk.storage.club_file import ClubFile

TODAY = pd.Timestamp("2027-01-04")
CLUB = "Club 1-0"
POSITIONS = ["GK", "CB", "LB", "RB", "CDM", "CM", "CAM", "LM", "RM", "LW", "RW", "ST"]


def sample(path):
    return shutil.copyfile(SAMPLE_CLUB, path)


def small(path):
    return _build(path, seasons=2, divisions=1, clubs=12, scouted=0, lines=8, months=18, votes=60)


def large(path):
    return _build(
        path, seasons=30, divisions=4, clubs=24, scouted=20_000, lines=200, months=60, votes=100_000
    )


def ten_times(path):
    """Ten times the sample club's matches, players, lines and votes."""
    return _build(path, seasons=14, divisions=5, clubs=20, scouted=2_000, lines=200, months=60, votes=5_000)


def players(count, random):
    marks = (random.normal(58, 8, (count, 1)) + random.normal(0, 8, (count, len(MARKS)))).clip(1, 99).round()
    return pd.DataFrame(marks, columns=MARKS).assign(
        name=[f"Player {number}" for number in range(count)],
        positions=np.resize(POSITIONS, count),
        age=random.integers(17, 36, count),
        wage=random.integers(100, 900, count),
    )


def _build(path, *, seasons, divisions, clubs, scouted, lines, months, votes):
    random = np.random.default_rng(11)
    league = [
        _season(2026 - back, tier, clubs, random)
        for back in range(seasons)
        for tier in range(1, divisions + 1)
    ]
    with closing(ClubFile.create(path)) as file, file.change("Invent", TODAY.date()) as change:
        change.save(Profile(name=CLUB, country="GB", sample_day=TODAY.date()))
        change.add(MATCHES, pd.concat(league))
        change.add(PLAYERS, players(25, random))
        change.add(PLAYERS, players(scouted, random).assign(pool="scouted"))
        change.add(LEDGER, _books(lines, months, random))
        change.add(VOTES, _votes(votes, clubs, random))
    return path


def _season(year, tier, clubs, random):
    turn, seat = np.divmod(np.arange((clubs - 1) * clubs), clubs // 2)  # the circle method, twice over
    first, second = (turn + seat) % (clubs - 1), np.where(seat, (turn - seat) % (clubs - 1), clubs - 1)
    home, away = np.where((turn % (clubs - 1) + turn // (clubs - 1)) % 2, (first, second), (second, first))
    days = pd.Timestamp(year, 8, 8) + pd.to_timedelta(turn * 280 // (2 * clubs), "D")
    crowd = (9000 / tier * np.exp(0.03 * home + 0.01 * away + random.normal(0, 0.12, len(turn)))).round()
    results = pd.DataFrame(
        {
            "home_goals": random.poisson(1.4, len(turn)),
            "away_goals": random.poisson(1.1, len(turn)),
            "attendance": crowd,
            "revenue": (crowd * random.normal(11, 0.5, len(turn))).round(2),
            "expenses": (20_000 + crowd * random.normal(2, 0.2, len(turn))).round(2),
        }
    )
    names = np.array([f"Club {tier}-{number}" for number in range(clubs)])
    known = results[days < TODAY].reindex(results.index)
    return known.assign(date=days, home=names[home], away=names[away], tier=tier)


def _books(lines, months, random):
    line, month = np.divmod(np.arange(lines * months), months)
    wave = 0.3 * np.sin(month / 12 * 2 * np.pi + line)
    value = random.lognormal(8, 1, lines)[line] * np.exp(wave + random.normal(0, 0.15, len(line)))
    return pd.DataFrame(
        {
            "period": pd.date_range(end="2026-12-01", periods=months, freq="MS")[month],
            "indicator": [f"Line {number}" for number in line],
            "side": np.where(line % 2, "cost", "income"),
            "value": value.round(2),
        }
    )


def _votes(rows, clubs, random):
    poll, mood = np.divmod(np.arange(rows), len(MOODS))
    week, club = np.divmod(poll, clubs if rows > 10_000 else 1)
    return pd.DataFrame(
        {
            "date": TODAY - pd.to_timedelta(7 * week + 1, "D"),
            "mood": np.array(MOODS)[mood],
            "votes": random.poisson(12, rows),
            "club": [f"Club 1-{number}" for number in club],
        }
    )
