"""Test the crowd methods on unseen seasons: `python packaging/studies/score_crowd_methods.py FOLDER`.

FOLDER is as for build_crowd_coefficients.py, which leaves out the seasons tested here. Each club has its
league's results and its own crowds. Every third is backtested on each home match by every method.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from crowd_study.trials import clubs_of, read_cases, read_real_crowds

from manager_desk.engine.attendance.backtest import backtest, crowd_errors
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.paper import PaperSettings


def backtests(folder: Path, league: str, season: str, country: str) -> Iterator[pd.DataFrame]:
    tidy, grounds = read_real_crowds(folder, league)
    year = tidy.year[tidy.season == season].iloc[0]
    for number, club, known in clubs_of(tidy, year):
        if number % 3 == 0:
            features = match_features(known, club, grounds, country)
            count = len(features[features.year == year].counted)
            yield backtest(features, PaperSettings(), count=count)
            alone = backtest(features, PaperSettings(networks=1, epochs=1), count=count)
            yield alone[alone.method == "network"].assign(method="one network")


def errors_of(forecasts: pd.DataFrame) -> pd.Series:
    return pd.Series(crowd_errors(forecasts)._asdict())


def main(folder: Path) -> None:
    seasons = [pd.concat(backtests(folder, **case)).groupby("method") for case in read_cases(folder)]
    scores = pd.concat(season.apply(errors_of) for season in seasons).groupby("method").mean()
    scores["forecasts"] = sum(season.size() for season in seasons)
    print(scores[["mape", "covered", "forecasts"]].sort_values("mape").round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
