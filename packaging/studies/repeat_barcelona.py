"""Repeat the attendance paper's experiment: `python packaging/studies/repeat_barcelona.py FOLDER`.

FOLDER holds spain.csv and grounds.csv. Every method learns from 2011-12 to 2015-16 and is tested on 2016-17.
As in the paper, each match's inputs are those of its own morning, and the opening match is left out.
"""

import sys
from pathlib import Path

import numpy as np
from crowd_study.trials import read_league

from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.forecast import fit_forecaster
from manager_desk.engine.attendance.paper import PaperSettings, fit_anfis, fit_network
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.models.measures import mean_absolute_error, mean_relative_error

CLUB = "Barcelona"
FIRST_YEAR = 2011
TEST_YEAR = 2016
SEEDS = 200


def main(folder: Path) -> None:
    matches, grounds = read_league(folder, "spain")
    tidy = tidy_matches(matches.assign(attendance=matches.attendance.where(matches.home == CLUB)))
    features = match_features(tidy[tidy.year.between(FIRST_YEAR, TEST_YEAR)], CLUB, grounds, "ES").counted
    past = features[features.year < TEST_YEAR]
    test = features[features.year == TEST_YEAR][1:]
    anfis = fit_anfis(past, PaperSettings())
    weekly = [fit_forecaster(features[features.day < day]).crowds(test[test.day == day]) for day in test.day]
    runs = {
        "One network": [fit_network(past, PaperSettings(networks=1), seed)(test) for seed in range(SEEDS)],
        "Five networks averaged": [fit_network(past, PaperSettings(), seed)(test) for seed in range(SEEDS)],
        f"ANFIS, {len(anfis.system.centres)} rules": [anfis(test)],
        "Default": [fit_forecaster(past).crowds(test).forecast],
        "Last season's average": [test.last_season],
        "Default, learning as the season goes": [np.concatenate([crowds.forecast for crowds in weekly])],
        "Last five crowds, as the season goes": [test.last_five],
    }
    print("| Method | MAPE, median | 5th to 95th percentile | MAD, of capacity |\n|---|---|---|---|")
    for name, forecasts in runs.items():
        low, median, high = np.quantile(
            [mean_relative_error(test.crowd, each) for each in forecasts], [0.05, 0.5, 0.95]
        )
        mad = np.median([mean_absolute_error(test.crowd, each) for each in forecasts]) / test.capacity[0]
        print(f"| {name} | {median:.1%} | {f'{low:.1%} to {high:.1%}' if low < high else ''} | {mad:.3f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
