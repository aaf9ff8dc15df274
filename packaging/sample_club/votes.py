"""The sample club's polls and the manager's notes. The fans follow rules of their own, not the model's."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import club_log, tidy_matches
from manager_desk.engine.tables import MOODS
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import NOTES, VOTES
from manager_desk.storage.change import Change
from sample_club.league import CLUB, TODAY

FIRST_POLL = pd.Timestamp("2024-08-01")
BETWEEN_MOODS = (1.25, 0.3, -0.3, -0.85, -1.5)  # where one fan's answer changes, from great downwards
EVENTS = (  # the day, the manager's note, and what it does to the fans
    ("2024-11-12", "Head coach sacked", 0.35),
    ("2025-09-02", "Top scorer sold", -0.5),
    ("2026-02-17", "New stand announced", 0.4),
    ("2026-10-20", "Gate prices up by £2", -0.45),
)
EVENT_DAYS = 45  # how long the fans take to lose interest


def invent(change: Change, random: np.random.Generator) -> None:
    log = club_log(tidy_matches(change.read(MATCHES)), CLUB).query("played")
    margin = log.goals_for - log.goals_against
    delight = 0.55 * np.sign(margin) + 0.2 * margin - np.where(log.at_home, 0.15, -0.15)
    feeling = 0.1 + 0.6 * delight + 0.9 * delight.ewm(halflife=4).mean() + random.normal(0, 0.27, len(log))
    polled = (log.date >= FIRST_POLL) & (random.random(len(log)) < 0.75)  # some weeks nobody posts the poll
    rows = []
    for day, level, result in zip(log.date[polled], feeling[polled], np.sign(margin[polled]), strict=True):
        day += pd.Timedelta(days=random.choice(3, p=(0.45, 0.4, 0.15)))
        level += sum(size * _fading(day, pd.Timestamp(began)) for began, _, size in EVENTS)
        fans = random.normal(level, 0.65, random.poisson(random.lognormal(4 + 0.3 * result, 0.35)))
        counts = np.bincount(np.digitize(fans, BETWEEN_MOODS), minlength=len(MOODS))
        rows += [
            (day, mood, count) for mood, count in zip(MOODS, counts, strict=True) if count and day <= TODAY
        ]
    change.add(VOTES, pd.DataFrame(rows, columns=["date", "mood", "votes"]))
    change.add(NOTES, [{"date": day, "note": note} for day, note, _ in EVENTS])


def _fading(day: pd.Timestamp, began: pd.Timestamp) -> float:
    return float(np.exp(-(day - began).days / EVENT_DAYS)) if day >= began else 0
