"""Crowd forecasts, the backtest and the tab's answers. SKLEARN_PYTHON names a Python with scikit-learn."""

import os
import subprocess
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from manager_desk.controllers import attendance
from manager_desk.controllers.attendance.what_if import what_if_view
from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.backtest import backtest
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.forecast import fit_forecaster
from manager_desk.engine.attendance.paper import InputScaler, PaperSettings, fit_network
from manager_desk.engine.attendance.scenarios import Run
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.queries.attendance import coming_crowds, crowd_draws
from manager_desk.queries.league.chances import simulated_results
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, once, timed
from tests.invented_crowds import US, before, grounds, league_with_crowds

CLUBS = 20


def measure(scratch):
    for seasons in (2, 6, 60):
        matches = before(league_with_crowds(seasons, CLUBS), 1 - CLUBS)
        size = f"{seasons} seasons of {CLUBS} clubs"
        forecast = partial(forecast_attendance, matches, US, grounds=grounds(CLUBS), country="GB")
        yield Timing(f"A season's forecast from {size}", timed(forecast))
        features = match_features(tidy_matches(matches), US, grounds(CLUBS), "GB")
        yield Timing(
            f"Backtest of all six methods on {size}", timed(partial(backtest, features, PaperSettings()), 1)
        )
    yield from _beside_sklearn(scratch, features.counted[-100:], features[1 - CLUBS :])
    for build in (clubs.sample, clubs.large, clubs.ten_times):
        with closing((desk := open_club(build(scratch / f"{build.__name__}.club"))).file):
            yield from _answers(Club(desk), f"{build.__name__.replace('_', '-')} club")


def _beside_sklearn(scratch, past, coming):
    ours = {
        "Gaussian process": lambda: fit_forecaster(past).crowds(coming).forecast,
        "4-9-9-9-1 network": lambda: fit_network(past, PaperSettings(networks=1))(coming),
    }
    theirs = [None, None]
    if python := os.environ.get("SKLEARN_PYTHON"):
        scaler = InputScaler.of(past)
        np.savez(
            scratch / "rows.npz",
            scaler.inputs(past),
            past.crowd / scaler.capacity(past),
            scaler.inputs(coming),
        )
        command = [python, Path(__file__).with_name("sklearn_probe.py"), scratch / "rows.npz"]
        theirs = map(float, subprocess.run(command, capture_output=True, check=True).stdout.split())
    for (name, work), peer in zip(ours.items(), theirs, strict=True):
        yield Timing(f"{name}: fit 100 crowds and forecast a season", timed(work), "scikit-learn", peer)


def _answers(club, name):
    seasons = simulated_results(club)
    yield Timing(f"Coming matches, {name}", once(partial(attendance.section, club)))
    suppose = partial(what_if_view, club, coming_crowds(club).index[0], {"run": Run(3, 1)})
    yield Timing(f"What if, {name}", timed(suppose))
    draw = partial(crowd_draws, club, len(seasons.home_goals), 0, seasons)
    yield Timing(f"Crowds of 10,000 simulated seasons, {name}", timed(draw))
