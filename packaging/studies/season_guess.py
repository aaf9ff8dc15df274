"""Check the guess of seasons and divisions on real results, with the columns that name them removed.

python packaging/studies/season_guess.py MATCHES.csv ...

Each file has date, home, away, season and competition. It is tried whole, as some clubs' own logs, as
their home matches alone, and as stretches of it that begin and end on any day. A trial is right if every
league match falls in the right season.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import matches_of, tidy_matches

CLUBS = 8
STRETCHES = 30
STRETCH_DAYS = (60, 700)


def views(matches: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    random = np.random.default_rng(0)
    counts = matches.home.value_counts()
    clubs = random.permutation(counts.index[counts >= counts.max() / 3].to_numpy())[:CLUBS]
    yield "whole", matches
    for club in clubs:
        yield "log", matches_of(matches, [club])
        yield "home log", matches[matches.home == club]
    for number in range(STRETCHES):
        first = matches.date.iloc[random.integers(len(matches))]
        stretch = matches[
            matches.date.between(first, first + pd.Timedelta(days=random.integers(*STRETCH_DAYS)))
        ]
        yield "part", stretch
        if len(log := matches_of(stretch, [clubs[number % len(clubs)]])):
            yield "part of a log", log


def is_same_grouping(first: pd.Series, second: pd.Series) -> bool:
    return len(set(zip(first, second, strict=True))) == first.nunique() == second.nunique()


def trials(path: Path) -> Iterator[tuple[str, bool]]:
    matches = pd.read_csv(path, parse_dates=["date"], dtype={"season": str})
    for view, rows in views(matches):
        guessed = tidy_matches(rows.filter(["date", "home", "away", "kind"]))
        league = guessed[guessed.kind == "league"]
        truth = rows.loc[league.index]
        yield view, is_same_grouping(league.season, truth.season)
        if view in ("whole", "part") and matches.home.value_counts().max() < len(matches) / 4:
            yield "divisions", is_same_grouping(league.competition_id, truth.season + truth.competition)


def main() -> None:
    found = pd.DataFrame(
        [(Path(name).stem, view, right) for name in sys.argv[1:] for view, right in trials(Path(name))],
        columns=["file", "view", "right"],
    )
    print(found.pivot_table("right", "file", "view", sort=False).round(2).to_string())
    print(found.groupby("view", sort=False).right.agg(["sum", "count"]).T.to_string())


if __name__ == "__main__":
    main()
