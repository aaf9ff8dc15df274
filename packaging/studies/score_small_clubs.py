"""Crowds at small and women's clubs: `python packaging/studies/score_small_clubs.py FOLDER`.

FOLDER holds a CSV file of matches for each league or club, and cases.json, which lists some of their seasons.
Those and the other seasons are scored apart. A club has up to five earlier seasons, and only its own crowds.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from crowd_study.trials import SEASONS_KNOWN

from manager_desk.engine.attendance.backtest import crowd_errors
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.forecast import fit_forecaster, known_before
from manager_desk.engine.attendance.terms import in_pandemic
from manager_desk.engine.attendance.totals import summed_crowds
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.models.measures import mean_relative_error

FEWEST_KNOWN = 7
FEWEST_TESTED = 5
RULES = ("last_five", "last_season")
RESULTS = ["home_goals", "away_goals", "attendance"]


def club_forecasts(matches: pd.DataFrame, club: str, season: str, country: str) -> Iterator[pd.DataFrame]:
    own = matches.assign(attendance=matches.attendance.where(matches.home == club))
    now = own.season == season
    if own.attendance[~now].count() < FEWEST_KNOWN or own.attendance[now].count() < FEWEST_TESTED:
        return
    features = match_features(tidy_matches(own), club, country=country)
    tested = features[np.isin(features.match, own.index[now]) & ~in_pandemic(features.day)].counted
    league = tested.league
    if len(league) < FEWEST_TESTED:
        return
    for row in np.flatnonzero(~tested.friendly):
        match = tested[[int(row)]]
        crowds = fit_forecaster(known_before(features, int(match.match[0]))).crowds(match)
        yield crowds.frame(pd.Index([0])).assign(
            test="cup tie" if match.cup[0] else "next match",
            attendance=match.crowd,
            last_five=features.league.counted.crowd[features.league.counted.day < match.day[0]][-5:].mean(),
            last_season=match.last_season,
        )
    own.loc[now, RESULTS] = np.nan
    summer = match_features(tidy_matches(own), club, country=country)
    crowds = fit_forecaster(summer).crowds(summer.among(league.match.tolist()))
    five = summer.league.counted.crowd[-5:].mean()
    ahead = crowds.frame(pd.RangeIndex(len(league))).assign(attendance=league.crowd)
    yield ahead.assign(test="season ahead", last_five=five, last_season=league.last_season[0])
    total = pd.DataFrame([summed_crowds(crowds)], columns=["forecast", "low", "high"])
    rules = {"last_five": five * len(league), "last_season": league.last_season[0] * len(league)}
    yield total.assign(test="season total", attendance=league.crowd.sum(), **rules)


def forecasts(folder: Path) -> Iterator[pd.DataFrame]:
    for case in json.loads((folder / "cases.json").read_text("utf-8"))["cases"]:
        everything = pd.read_csv(
            folder / f"{case['league']}.csv", parse_dates=["date"], dtype={"season": str}
        )
        seasons = sorted(everything.season.unique())
        for number, season in enumerate(seasons, 1):
            matches = everything[everything.season.isin(seasons[:number][-SEASONS_KNOWN:])]
            clubs = [case["club"]] if "club" in case else matches.home[matches.season == season].unique()
            for club in clubs:
                for rows in club_forecasts(matches, club, season, case["country"]):
                    yield rows.assign(league=case["league"], listed=season in case["seasons"])


def scores(rows: pd.DataFrame) -> pd.Series:
    errors = crowd_errors(rows)
    rule = min(mean_relative_error(rows.attendance, rows[name]) for name in RULES)
    return pd.Series(
        {"forecasts": len(rows), "mape": errors.mape, "rule_of_thumb": rule, "covered": errors.covered}
    )


if __name__ == "__main__":
    table = pd.concat(forecasts(Path(sys.argv[1]))).groupby(["listed", "test", "league"]).apply(scores)
    print(table.round(3).to_string())
