"""Past forecasts to learn from: what a club knew on some morning, and what then happened."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.features import MatchFeatures, match_features
from manager_desk.engine.attendance.terms import in_pandemic
from manager_desk.engine.league.matches import tidy_matches

# What a club may have loaded, and each one's share of the trials.
SHARES = {
    "league results": 0.38,
    "all crowds": 0.16,
    "own log": 0.17,
    "first season": 0.17,
    "season ahead": 0.12,
}
OWN_LOG = ["date", "home", "away", "home_goals", "away_goals", "attendance"]
SMALLEST_REAL_CROWD = 100  # in professional leagues
SEASONS_KNOWN = 6
SEASONS_TRIED = 6
FEWEST_KNOWN = 12  # earlier crowds, for any forecast but those of a first season
RARE = 4  # a new division and a club's first crowds are so rare that each is drawn this much more often
NOTING_AWAY_CROWDS = 0.2  # the share of own logs that have them


class PastForecast(NamedTuple):
    league: str
    loaded: str
    features: MatchFeatures
    known: int  # how many of them had been played
    ahead: MatchFeatures | None = None  # by default, the next

    @property
    def coming(self) -> MatchFeatures:
        coming = self.ahead or self.features[[self.known]]
        return coming[coming.crowd >= SMALLEST_REAL_CROWD]

    @property
    def past(self) -> MatchFeatures:
        past = self.features[: self.known]
        return past[past.year > self.features.year[self.known] - SEASONS_KNOWN].counted


def read_cases(folder: Path) -> list[dict[str, str]]:
    """The league, season and country of each season that is kept for testing."""
    return json.loads((folder / "cases.json").read_text("utf-8"))["cases"]


def read_league(folder: Path, league: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Its matches and its grounds."""
    grounds = pd.read_csv(folder / "grounds.csv")
    matches = pd.read_csv(folder / f"{league}.csv", parse_dates=["date"], dtype={"season": str})
    return matches, grounds[grounds.league == league]


def read_real_crowds(folder: Path, league: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Its tidy matches, less any crowd too small to be true, and its grounds."""
    matches, grounds = read_league(folder, league)
    real = matches.attendance.where(matches.attendance >= SMALLEST_REAL_CROWD)
    return tidy_matches(matches.assign(attendance=real)), grounds


def clubs_of(tidy: pd.DataFrame, year: int) -> Iterator[tuple[int, str, pd.DataFrame]]:
    """Each club that can be tested in that season: its number, its name, and the matches with its crowds."""
    latest = tidy[tidy.year.between(year - SEASONS_KNOWN + 1, year)]
    for number, club in enumerate(sorted(latest.home[latest.year == year].unique())):
        crowds = latest.attendance.where(latest.home == club)
        if crowds[latest.year == year].count() and crowds[latest.year < year].count() >= FEWEST_KNOWN:
            yield number, club, latest.assign(attendance=crowds)


def in_the_summer(tidy: pd.DataFrame, year: int) -> pd.DataFrame:
    """The latest seasons, as they were known before that one began."""
    known = tidy[tidy.year.between(year - SEASONS_KNOWN + 1, year)].copy()
    known.loc[known.year == year, ["home_goals", "away_goals", "attendance"]] = np.nan
    return known


def all_trials(folder: Path) -> list[PastForecast]:
    """From the leagues in the folder's cases.json, less every crowd of the seasons that it lists."""
    cases = read_cases(folder)
    rng = np.random.default_rng(0)
    trials: list[PastForecast] = []
    for league, country in {case["league"]: case["country"] for case in cases}.items():
        matches, grounds = read_league(folder, league)
        held_out = [case["season"] for case in cases if case["league"] == league]
        tidy = tidy_matches(matches.assign(attendance=matches.attendance.mask(matches.season.isin(held_out))))
        for club in sorted(tidy.home.unique()):
            trials += _club_trials(league, tidy, club, grounds, country, rng)
    return [trial for trial in trials if trial.past and trial.coming]


def drawn(trials: list[PastForecast], count: int, seed: int) -> list[PastForecast]:
    """A sample in which no large league, and no pandemic, drowns the rest."""
    rng = np.random.default_rng(seed)
    chosen = []
    for loaded, share in SHARES.items():
        pool = [trial for trial in trials if trial.loaded == loaded]
        sizes = Counter(trial.league for trial in pool)
        days = np.array([trial.features.day[trial.known] for trial in pool])
        odds = np.array([sizes[trial.league] ** -0.7 for trial in pool])
        odds *= np.where(in_pandemic(days), 0.25, 1)
        odds *= [RARE if trial.features.climb[trial.known] or trial.known < 3 else 1 for trial in pool]
        picks = rng.choice(len(pool), min(len(pool), int(share * count)), replace=False, p=odds / odds.sum())
        chosen += [pool[pick] for pick in picks]
    return chosen


def _club_trials(
    league: str, tidy: pd.DataFrame, club: str, grounds: pd.DataFrame, country: str, rng: np.random.Generator
) -> Iterator[PastForecast]:
    own = tidy.assign(attendance=tidy.attendance.where(tidy.home == club))
    noted = tidy if rng.random() < NOTING_AWAY_CROWDS else own
    log = tidy_matches(noted.loc[(tidy.home == club) | (tidy.away == club), OWN_LOG])
    views = {
        "league results": match_features(own, club, grounds, country),
        "all crowds": match_features(tidy, club, grounds, country),
        "own log": match_features(log, club),
    }
    for loaded, features in views.items():
        rows = np.flatnonzero(features.crowd > 0)[FEWEST_KNOWN:]
        yield from (PastForecast(league, loaded, features, row) for row in rows)
    whole = views["league results"]
    calm = whole.counted[~in_pandemic(whole.counted.day)]
    years = [year for year, crowds in Counter(calm.year).items() if crowds >= 10]
    for year in {*rng.permutation(years)[:SEASONS_TRIED], *np.intersect1d(years, calm.year[calm.climb != 0])}:
        first = match_features(log[log.year == year], club)
        start = int(np.searchsorted(whole.year, year))
        yield from (PastForecast(league, "first season", first, row) for row in range(1, len(first)))
        if len(whole[:start].counted) >= FEWEST_KNOWN:
            ahead = match_features(in_the_summer(own, year), club, grounds, country)
            ahead = replace(ahead[ahead.year == year], crowd=whole.crowd[whole.year == year])
            yield PastForecast(league, "season ahead", whole, start, ahead)
