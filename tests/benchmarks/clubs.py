"""Invented clubs of other sizes than the sample's."""

import shutil
from contextlib import closing

import numpy as np
import pandas as pd
from sample_club.surveys import ASKED, FEELINGS, GRUMBLES, PLACES, PRAISE, PRICES

from manager_desk.engine.plans.changes import Prices, Sign, Sponsor
from manager_desk.engine.tables import MARKS, MOODS
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.opening import SAMPLE_CLUB
from manager_desk.records.plans import Plan
from manager_desk.records.players import PLAYERS
from manager_desk.records.profile import Profile
from manager_desk.records.surveys import QUESTIONS, REPLIES, SURVEYS, encode_answers
from manager_desk.records.training import TRAINING
from manager_desk.storage.club_file import ClubFile

TODAY = pd.Timestamp("2027-01-04")
CLUB = "Club 1-0"
POSITIONS = ["GK", "CB", "LB", "RB", "CDM", "CM", "CAM", "LM", "RM", "LW", "RW", "ST"]


def sample(path):
    return shutil.copyfile(SAMPLE_CLUB, path)


def small(path):
    return _build(path, seasons=2, divisions=1, clubs=12, scouted=0, lines=8, months=18, votes=60)


def large(path):
    """Its line-ups, registers, contracts, replies and plans are ten times what a real large club holds."""
    _build(path, seasons=30, divisions=4, clubs=24, scouted=20_000, lines=200, months=60, votes=100_000)
    random = np.random.default_rng(12)
    with closing(ClubFile(path, undoable=False)) as file, file.change("Invent", TODAY.date()) as change:
        everyone = change.read(PLAYERS)
        squad = everyone[everyone.pool != "scouted"]
        change.update(PLAYERS, _contracts(everyone.index, random))
        change.add(APPEARANCES, _line_ups(change.read(MATCHES), squad, random))
        change.add(TRAINING, _registers(squad, 4000, random))
        for years_ago in range(10):
            _hold_survey(change, TODAY - pd.Timedelta(days=30 + 365 * years_ago), 5000, random)
        for number in range(50):
            sponsors = (Sponsor(name=f"Sponsor {each}", amount=1000) for each in range(8))
            signing = Sign(player=int(everyone.index[-1 - number]), fee=5000, wage=400)
            change.save(Plan(changes=(signing, Prices(rise=0.05), *sponsors)), f"Plan {number}")
    return path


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


def _contracts(ids, random):
    summers = pd.date_range("2027-06-30", periods=4, freq="12ME")
    return pd.DataFrame(
        {"contract_ends": random.choice(summers, len(ids)), "weeks_paid": 44, "appearance_money": 50}, ids
    )


def _line_ups(matches, squad, random):
    """Sixteen a side: the club's in every season, and its whole division's in the last five."""
    played = matches[matches.home_goals.notna() & (matches.tier == 1)]
    sides = pd.concat(
        pd.DataFrame(
            {"date": played.date, "club": played[side], "opponent": played[other], "for": played[goals]}
        )
        for side, other, goals in (("home", "away", "home_goals"), ("away", "home", "away_goals"))
    )
    sides = sides[(sides.club == CLUB) | (sides.date > "2022-07-01")].reset_index(drop=True)
    chosen = (np.arange(len(squad)) + random.normal(0, 4, (len(sides), len(squad)))).argsort()[:, :16].ravel()
    rows = sides.loc[sides.index.repeat(16)].reset_index(drop=True)
    place = rows.index % 16
    names = squad.name.to_numpy()[chosen]
    return rows.assign(
        player=np.where(rows.club == CLUB, names, names + " of " + rows.club),
        started=(place < 11).astype(int),
        minutes=np.select([place < 8, place < 11, place < 14], [90, 70, 20], 0),
        goals=rows["for"].where(place == 10, 0),
        yellow=(random.random(len(rows)) < 0.1) * (place < 14) * 1,
    )


def _registers(squad, sessions, random):
    session, player = np.divmod(np.arange(sessions * len(squad)), len(squad))
    return pd.DataFrame(
        {
            "date": TODAY - pd.to_timedelta(1 + session * 7 // 3, "D"),
            "player": squad.name.to_numpy()[player],
            "attended": random.random(len(player)) < 0.85,
        }
    )


def _hold_survey(change, day, replies, random):
    (survey_id,) = change.add(SURVEYS, [{"name": f"Survey of {day.year}"}])
    change.add(
        QUESTIONS, [{"survey_id": survey_id, "text": text, "kind": kind} for text, kind in ASKED.items()]
    )
    answers = zip(
        random.choice(FEELINGS, replies).tolist(),
        map(str, random.integers(1, 6, replies)),
        map(str, random.integers(0, 11, replies)),
        random.choice(["Yes", "No", "Not sure"], replies).tolist(),
        random.choice(list(PLACES), replies).tolist(),
        map(" ".join, random.choice([*PRICES, *GRUMBLES, *PRAISE], (replies, 3))),
        strict=True,
    )
    days = day + pd.to_timedelta(random.integers(0, 10, replies), "D")
    rows = {"survey_id": survey_id, "date": days, "answers": encode_answers(list(answers))}
    change.add(REPLIES, pd.DataFrame(rows))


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
