"""Test the default forecast on small invented crowds: `python packaging/studies/score_small_crowds.py`.

Each crowd after a club's first is forecast from its own log. The clubs are those that the tests invent.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.backtest import crowd_errors
from manager_desk.engine.models.measures import mean_relative_error

sys.path.append(str(Path(__file__).parents[2]))
from tests.invented_crowds import US, before, league_with_crowds, our_homes, own_log

USUAL_CROWDS = (50, 150, 500)
CLUBS = 10
SEASONS = 3
NOISE = 0.15  # in logs, with heavy tails. A head count's own Poisson noise comes on top


def forecasts(usual: int) -> Iterator[pd.DataFrame]:
    for seed in range(CLUBS):
        log = own_log(league_with_crowds(SEASONS, usual=usual, noise=NOISE, seed=seed))
        crowds = our_homes(log).attendance.to_numpy()
        for number in range(1, len(crowds)):
            forecast = forecast_attendance(before(log, number), US).head(1)
            yield forecast.assign(attendance=crowds[number], last_five=crowds[:number][-5:].mean())


def main() -> None:
    print("| Usual crowd | MAPE | Last five crowds | 80% range holds |\n|---|---|---|---|")
    for usual in USUAL_CROWDS:
        rows = pd.concat(forecasts(usual))
        errors = crowd_errors(rows)
        rule = mean_relative_error(rows.attendance, rows.last_five)
        print(f"| {usual} | {errors.mape:.1%} | {rule:.1%} | {errors.covered:.0%} |")


if __name__ == "__main__":
    main()
