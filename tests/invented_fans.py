"""Invented matches and votes, for the tests and the benchmark of the fans' mood."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.mood.fans import Fans, MoodOptions
from manager_desk.engine.mood.polls import Votes
from manager_desk.engine.tables import MOODS

US = "Home Town"


def run_of(*margins, start="2025-08-02", **columns):
    """Our results at home to a new side each week, in even matches unless `columns` say otherwise."""
    margins = np.array(margins, float)
    goals = {"home_goals": margins.clip(min=0), "away_goals": -margins.clip(max=0)}
    dates = pd.date_range(start, periods=len(margins), freq="7D")
    sides = {"home": US, "away": [f"Side {number}" for number in range(len(margins))]}
    odds = {"odds_home": 2.7, "odds_draw": 3.3, "odds_away": 2.7}
    return pd.DataFrame({"date": dates, **sides, **goals, **odds, **columns})


def league(seasons, clubs=8, rounds=38, seed=0):
    random = np.random.default_rng(seed)
    names = np.array([US, *(f"Side {n}" for n in range(1, clubs))])
    dates = [
        pd.Timestamp(2025 - s, 8, 2) + pd.Timedelta(weeks=r) for s in range(seasons) for r in range(rounds)
    ]
    home, away = names[random.random((len(dates), clubs)).argsort(axis=1)].reshape(-1, 2).T
    matches = pd.DataFrame({"date": np.repeat(sorted(dates), clubs // 2), "home": home, "away": away})
    return matches.assign(
        home_goals=random.poisson(1.5, len(home)), away_goals=random.poisson(1.2, len(home))
    )


def polls(dates, moods, votes=20, **columns):
    return pd.DataFrame({"date": pd.to_datetime(list(dates)), "mood": list(moods), "votes": votes, **columns})


def following(matches, club=US, seed=0, gloom=0):
    """A poll on the day after each of the club's matches, whose mood roughly follows the score."""
    own = matches[(matches.home == club) | (matches.away == club)]
    margin = (own.home_goals - own.away_goals) * np.where(own.home == club, 1, -1)
    steps = np.random.default_rng(seed).normal(2.3 + gloom - margin, 0.6).round().clip(0, 5).astype(int)
    return polls(own.date + pd.Timedelta(days=1), np.array(MOODS)[steps], 20, club=club)


def fans(matches, votes=None, club=US, **settings):
    return Fans(tidy_matches(matches), club, Votes.of(votes, club), MoodOptions(**settings))
