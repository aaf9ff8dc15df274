"""Test season totals, forecast in the summer: `python packaging/studies/score_season_totals.py FOLDER`.

FOLDER is as for build_crowd_coefficients.py. A league's clubs tend to miss together, so the few test seasons
cannot show a bias. The other seasons, outside the pandemic, are scored beside them.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from crowd_study.trials import clubs_of, in_the_summer, read_cases, read_real_crowds

from manager_desk.engine.attendance.backtest import crowd_errors
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.forecast import fit_forecaster
from manager_desk.engine.attendance.terms import in_pandemic
from manager_desk.engine.attendance.totals import summed_crowds


def totals(tidy: pd.DataFrame, year: int, grounds: pd.DataFrame, country: str) -> Iterator[dict[str, float]]:
    for _, club, known in clubs_of(tidy, year):
        summer = match_features(in_the_summer(known, year), club, grounds, country)
        actual = known.attendance[summer.match].to_numpy()
        tested = (summer.year == year) & (actual > 0)
        if not in_pandemic(summer.day[summer.year == year]).any():
            crowds = fit_forecaster(summer).crowds(summer[tested])
            forecast, low, high = summed_crowds(crowds)
            yield {"attendance": actual[tested].sum(), "forecast": forecast, "low": low, "high": high}


def season_scores(folder: Path) -> Iterator[dict[str, float]]:
    cases = read_cases(folder)
    tests = {(case["league"], case["season"]) for case in cases}
    for league, country in {case["league"]: case["country"] for case in cases}.items():
        tidy, grounds = read_real_crowds(folder, league)
        for season, year in tidy.groupby("season").year.first().items():
            if len(rows := pd.DataFrame(totals(tidy, year, grounds, country))):
                bias = (rows.forecast / rows.attendance).median() - 1
                errors = crowd_errors(rows)._asdict()
                yield {"test": (league, season) in tests, "clubs": len(rows), "bias": bias, **errors}


def main(folder: Path) -> None:
    seasons = pd.DataFrame(season_scores(folder)).groupby("test")
    figures = {"mape": "mean", "covered": "mean", "bias": ["mean", "std", "sem"], "clubs": ["sum", "size"]}
    print(seasons.agg(figures).round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
