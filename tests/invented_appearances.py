"""Invented records of who played. P00 and P01 are the keepers."""

import numpy as np
import pandas as pd

FIRST_ELEVEN = [0, *range(2, 12)]


def names(numbers):
    return [f"P{number:02}" for number in numbers]


def team(day, numbers=FIRST_ELEVEN, club="Town", started=1, minutes=90):
    rows = {"date": pd.Timestamp(day), "club": club, "player": names(numbers)}
    positions = ["GK" if number < 2 else "MF" for number in numbers]
    return pd.DataFrame(rows).assign(position=positions, started=started, minutes=minutes, red=0)


def saturdays(count):
    return pd.date_range("2024-08-03", periods=count, freq="7D")


def settled_side(days, club="Town"):
    return pd.concat([team(day, club=club) for day in days], ignore_index=True)


def rotated_side(days, seed, club="Town"):
    """Either keeper and any ten of sixteen others start, and two substitutes come on."""
    random = np.random.default_rng(seed)
    teams = []
    for day in days:
        outfield = random.permutation(np.arange(2, 18))
        minutes = random.integers(46, 90)
        teams.append(team(day, [random.integers(2), *outfield[:8]], club))
        teams.append(team(day, outfield[8:10], club, minutes=minutes))
        teams.append(team(day, outfield[10:12], club, started=0, minutes=90 - minutes))
    return pd.concat(teams, ignore_index=True)
