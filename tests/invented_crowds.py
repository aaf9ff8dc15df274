"""Leagues whose crowds follow known causes."""

import numpy as np
import pandas as pd

from tests.invented_league import FIRST_DAY, invented_league

US = "Club 5"
START = FIRST_DAY + pd.Timedelta(weeks=4 * 52)  # a Saturday, well after the pandemic


def league_with_crowds(seasons=4, clubs=12, usual=1500, noise=0.08, seed=0):
    """Strong and near visitors draw more, and one match in six is on a Tuesday and draws fewer."""
    random = np.random.default_rng(seed)
    matches = invented_league(clubs, seasons, seed)
    visitors = matches.away.str[5:].astype(int)
    tuesday = random.random(len(matches)) < 1 / 6
    near = np.exp(-20 * np.abs(visitors - matches.home.str[5:].astype(int)) / 40)
    year = matches.season.str[:4].astype(int) + 4
    interest = random.normal(0, 0.06, seasons).cumsum()[year - year.min()]
    causes = 0.25 * (0.5 - visitors / clubs) + 0.4 * (near - 0.2) - 0.2 * tuesday + interest
    return matches.assign(
        date=matches.date + (START - FIRST_DAY) + pd.to_timedelta(3 * tuesday, "D"),
        season=[f"{y}-{(y + 1) % 100:02}" for y in year],
        kickoff=np.where(tuesday, "19:45", "15:00"),
        attendance=random.poisson(usual * np.exp(causes + noise * random.standard_t(5, len(matches)))) * 1.0,
    )


def grounds(clubs=12, capacity=4000):
    """In a line, 20 km apart."""
    names = [f"Club {number}" for number in range(clubs)]
    return pd.DataFrame(
        {"club": names, "capacity": capacity, "latitude": 50 + np.arange(clubs) * 0.18, "longitude": 0}
    )


def our_homes(matches):
    return matches[matches.home == US].sort_values("date")


def before(matches, home_number):
    """As known on the morning of that home match of ours. Negative numbers count from the end."""
    known = matches.date < our_homes(matches).date.iloc[home_number]
    return matches.assign(
        **{name: matches[name].where(known) for name in ("home_goals", "away_goals", "attendance")}
    )


def own_log(matches):
    ours = (matches.home == US) | (matches.away == US)
    return matches.loc[ours, ["date", "home", "away", "home_goals", "away_goals", "attendance"]]
