"""The default crowd forecast against the rules of thumb: `python packaging/studies/score_crowds.py FOLDER`.

FOLDER is as for build_crowd_coefficients.py, which leaves out the seasons tested here. Each forecast comes
from `forecast_attendance`, given no result or crowd from its own day on, and no other club's crowds.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from crowd_study.trials import OWN_LOG, clubs_of, read_cases, read_real_crowds

from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.backtest import crowd_errors
from manager_desk.engine.league.matches import matches_of
from manager_desk.engine.models.measures import mean_relative_error

CLUBS_A_SEASON = 12
EVERY = 4  # the next match is forecast before every fourth home match, from the second
LAST_CROWDS = 5


def forecasts_on(
    day: pd.Timestamp, wanted: pd.DataFrame, loaded: pd.DataFrame, club: str, **context: Any
) -> pd.DataFrame:
    """The forecasts of the `wanted` matches on that morning, beside their crowds and the last five's mean."""
    known = loaded.copy()
    known.loc[known.date >= day, ["home_goals", "away_goals", "attendance"]] = np.nan
    forecasts = wanted[["date", "attendance"]].merge(forecast_attendance(known, club, **context), on="date")
    return forecasts.assign(last_five=known.attendance.dropna().tail(LAST_CROWDS).mean())


def club_forecasts(league: pd.DataFrame, club: str, year: int, **context: Any) -> Iterator[pd.DataFrame]:
    crowds = league.dropna(subset="attendance")
    tested = crowds[crowds.year == year]
    earlier = crowds[crowds.year < year]
    last_season = earlier.attendance[earlier.year == earlier.year.max()].mean()
    opening_day = league.date[league.year == year].min()
    ahead = forecasts_on(opening_day, tested, league, club, **context)
    yield ahead.assign(test="season ahead", last_season=last_season)
    log = matches_of(league, [club])
    for position in range(1, len(tested), EVERY):
        match = tested.iloc[[position]]
        day = match.date.iloc[0]
        yield forecasts_on(day, match, league, club, **context).assign(test="next", last_season=last_season)
        yield forecasts_on(day, match, log[OWN_LOG], club).assign(test="own log", last_season=last_season)
        yield forecasts_on(day, match, log.loc[log.year == year, OWN_LOG], club).assign(test="first season")


def season_scores(folder: Path, league: str, season: str, country: str) -> Iterator[dict[str, Any]]:
    tidy, grounds = read_real_crowds(folder, league)
    year = tidy.year[tidy.season == season].iloc[0]
    last = tidy.home[tidy.year == year].nunique() - 1
    chosen = np.linspace(0, last, CLUBS_A_SEASON).round()
    forecasts = pd.concat(
        rows
        for number, club, known in clubs_of(tidy, year)
        if number in chosen
        for rows in club_forecasts(known, club, year, grounds=grounds, country=country)
    )
    for test, rows in forecasts.groupby("test"):
        errors = crowd_errors(rows)
        rule = np.nanmin(
            [mean_relative_error(rows.attendance, rows[r]) for r in ("last_five", "last_season")]
        )
        yield {
            "test": test,
            "season": f"{league} {season}",
            "forecasts": len(rows),
            "mape": errors.mape,
            "rule_of_thumb": rule,
            "covered": errors.covered,
        }


def with_ratio(scores: pd.DataFrame) -> str:
    return scores.assign(ratio=scores.mape / scores.rule_of_thumb).round(3).to_string()


def main(folder: Path) -> None:
    scores = pd.DataFrame(row for case in read_cases(folder) for row in season_scores(folder, **case))
    print(with_ratio(scores.set_index(["test", "season"]).sort_index()), end="\n\n")
    means = {"forecasts": "sum", "mape": "mean", "rule_of_thumb": "mean", "covered": "mean"}
    print(with_ratio(scores.groupby("test").agg(means)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
